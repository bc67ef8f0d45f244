"""Rounds and their progress, in requests and answers."""

from typing import get_args

from qwixx.rest.schemas import fields
from qwixx.rest.schemas.base import AnswerSchema, RequestSchema
from qwixx.tournaments.results.schemas import DisputedPointSchema
from qwixx.tournaments.rounds.model import RoundStatus
from qwixx.tournaments.schemas import layout_field, rules_field


class RoundChangeSchema(RequestSchema):
    """Null goes back to the tournament's default."""

    layout = layout_field(allow_none=True)
    rules = rules_field(allow_none=True)


class RoundSchema(AnswerSchema):
    round = fields.Integer()
    layout = layout_field()
    rules = rules_field()
    stage = fields.Integer("0 for the opening rounds, and one more after each cut.", 0)
    tables_seated = fields.Integer("Null until the round is seated.", 6, allow_none=True)
    tables_in = fields.Integer("How many tables have a current result.", 5)
    tables_awaited = fields.List(
        fields.Integer(),
        "The seated tables that are still to play. A table with fewer than two players left is"
        " not awaited, nor is any in a closed tournament.",
        [4],
    )
    tables_expected = fields.Integer(
        "How many tables are in or awaited. Null until the round is seated.", 6, allow_none=True
    )
    status = fields.Choice(
        "A round with awaited tables is `seated` until its first result, and then `playing`."
        " `free_seating` is the latest round with results, if it has no seating to say whether"
        " more will come.",
        get_args(RoundStatus),
        example="playing",
    )
    current = fields.Boolean(
        "True for one round: the first with awaited tables, counting from the latest round with"
        " a result. If there is none, it is that latest round, or round 1.",
        True,
    )
    next_to_seat = fields.Boolean(
        "True for the first `not_seated` round after the latest result, in an open tournament."
    )


class OpenDisputeSchema(AnswerSchema):
    """A dispute as scorekeepers see it. It has no figure, as the scores may be hidden."""

    id = fields.Id(kind="d")
    differences = fields.List(fields.Nested(DisputedPointSchema))


class TableProgressSchema(AnswerSchema):
    table = fields.Integer()
    status = fields.Choice(
        "A table is confirmed when a second key has posted the same result, and disputed while a"
        " different one awaits the organizer.",
        ("unconfirmed", "confirmed", "disputed", "missing"),
    )
    result_id = fields.Id("Null while the table is missing.", "r", allow_none=True)
    warnings = fields.List(fields.Text(), "Their codes.", ["claimed_score_mismatch"])
    ruled = fields.Boolean("Whether the result carries a ruling.")
    totals_checked = fields.Boolean(
        "Whether the result was checked against the players' own totals."
    )
    version = fields.Integer("The result's. Null while the table is missing.", allow_none=True)
    player_ids = fields.List(fields.Id(), "The result's players, in the order of their ids.")
    disputes = fields.List(fields.Nested(OpenDisputeSchema), "Those that await the organizer.", [])


class ProgressSchema(RoundSchema):
    tables = fields.List(
        fields.Nested(TableProgressSchema), "Those with a result or still to play."
    )
