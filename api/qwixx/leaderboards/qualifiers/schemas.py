"""Invitations, memberships, and the order and report for entering qualifiers."""

from typing import get_args

from qwixx import limits
from qwixx.leaderboards.careers.schemas import TournamentNameSchema
from qwixx.leaderboards.qualifiers.model import QualifyingStatus
from qwixx.players.schemas import PlayerNameSchema
from qwixx.rest.schemas import fields
from qwixx.rest.schemas.base import AnswerSchema, QuerySchema, RequestSchema
from qwixx.rest.schemas.pagination import PageQuery
from qwixx.tournaments.standings.schemas import StandingsQuery


class PreviewQuery(QuerySchema):
    dry_run = fields.QueryBoolean("Checks everything and answers, but stores nothing.")


class NewInvitationSchema(RequestSchema):
    uses = fields.Integer(
        "How many tournaments can join with it.",
        1,
        within=(1, limits.SERIES_TOURNAMENTS),
        load_default=1,
    )


class InvitationSchema(AnswerSchema):
    id = fields.Id(kind="i")
    series_id = fields.Id(kind="s")
    uses_left = fields.Integer("How many more tournaments can join with it.", 1)
    expires_at = fields.Timestamp()
    created_at = fields.Timestamp()


class IssuedInvitationSchema(InvitationSchema):
    """A new invitation. Only its hash is stored, so the secret cannot be shown again."""

    secret = fields.Text("The invited organizer sends it as `invitation`.", "qwi_5b0c…e91f")


class JoiningSchema(RequestSchema):
    invitation = fields.Text("An invitation's `secret`.", "qwi_5b0c…e91f", required=True)


class MembershipQuery(PageQuery):
    tournament_id = fields.Id("Lists only this tournament's.", "t")


class MembershipSchema(AnswerSchema):
    """A tournament's place in a series."""

    tournament_id = fields.Id(kind="t")
    series_id = fields.Id(kind="s")
    series_name = fields.Name(example="Winter League")
    series_organizer = fields.Name("The name of the series' account.", "Danish Dice Federation")


class FinalStandingsQuery(StandingsQuery):
    # Joining a series shows its organizer the final standings, and no other ranking.
    class Meta(StandingsQuery.Meta):
        exclude = ("category", "after_round")


class QualifyingOrderSchema(RequestSchema):
    series_id = fields.Id("A series of this tournament's organizer.", "s", required=True)
    top = fields.Integer(
        "How many go on from each of its tournaments.",
        2,
        within=(1, limits.ENTRANTS),
        required=True,
    )
    player_ids = fields.List(
        fields.Id(),
        "Settles ties across the line: those of the tied players who get the places.",
        length=(0, limits.ENTRANTS),
        load_default=list,
    )


class ContenderSchema(AnswerSchema):
    player = fields.Nested(PlayerNameSchema)
    rank = fields.Integer("The final rank in the qualifier.")
    status = fields.Choice(
        "`new` is entered by this request, and `entered` was before. `tied` waits for a decision."
        " The other two pass the place on: `unavailable` was erased, or is no longer a player whom"
        " the qualifier's organizer may enter.",
        get_args(QualifyingStatus),
    )


class QualifierOutcomeSchema(TournamentNameSchema):
    counted = fields.Boolean("False while it is open, or if an admin has excluded it.", True)
    players = fields.List(fields.Nested(ContenderSchema), "Those down to the line, best first.")
    places_tied = fields.Integer("How many places the `tied` players are level for.", 0)


class QualifyingReportSchema(AnswerSchema):
    """Who was entered or, in a dry run, would be."""

    dry_run = fields.Boolean()
    added = fields.Integer("How many players are `new`.", 1)
    tournaments = fields.List(
        fields.Nested(QualifierOutcomeSchema), "The series' tournaments by date, without the final."
    )
