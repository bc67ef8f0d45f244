"""Series of tournaments."""

from typing import Any

from marshmallow import ValidationError, validates
from marshmallow import fields as plain

from qwixx import limits
from qwixx.competition.scoring import check_points
from qwixx.competition.series import DEFAULT_SERIES_POINTS
from qwixx.leaderboards.careers.schemas import TournamentNameSchema
from qwixx.leaderboards.series.model import TIE_BREAKS
from qwixx.players.schemas import PlayerNameSchema
from qwixx.rest.schemas import fields
from qwixx.rest.schemas.base import AnswerSchema, RequestSchema
from qwixx.rest.schemas.pagination import PageQuery

_DEFAULTS = {
    "points": list(DEFAULT_SERIES_POINTS),
    "tie_break": "none",
    "visibility": "public",
    "tournament_ids": list,
}


class _SeriesSettingFields:
    name = fields.Name(example="Winter League")
    points = fields.List(
        fields.Points(bounded=True),
        "What each final rank earns, from the first. Later ranks earn none.",
        [10, 6, 4, 2, 1],
        length=(1, limits.SERIES_RANKS),
    )
    best = fields.Integer(
        "How many of a player's events count; null counts all.",
        5,
        within=(1, limits.SERIES_TOURNAMENTS),
        allow_none=True,
    )
    tie_break = fields.Choice(
        "With `none`, equal points share a rank. With `best-results`, the better best final rank is"
        " ahead, then the better second best, and so on.",
        TIE_BREAKS,
    )
    visibility = fields.Choice("Only its organizer sees a private one.", ("public", "private"))


class SeriesChangeSchema(_SeriesSettingFields, RequestSchema):
    """Fields left out stay as they are."""

    tournament_ids = fields.List(
        fields.Id(kind="t"),
        "All of its organizer's own tournaments that it has. Those with which other organizers have"
        " joined stay, whether they are listed or not.",
        length=(0, limits.SERIES_TOURNAMENTS),
    )

    @validates("points")
    def _never_rising(self, points: list[Any], **_: Any) -> None:
        try:
            check_points(points)
        except ValueError as error:
            raise ValidationError(str(error)) from None


class NewSeriesSchema(SeriesChangeSchema):
    """Only `name` is needed."""

    name = fields.Name(example="Winter League", required=True)

    def on_bind_field(self, field_name: str, field_obj: plain.Field[Any]) -> None:
        if field_name in _DEFAULTS:
            field_obj.load_default = _DEFAULTS[field_name]


class SeriesQuery(PageQuery):
    mine = fields.QueryBoolean("Lists the key's own series, private ones too; an admin's, all.")


class SeriesEventSchema(TournamentNameSchema):
    counted = fields.Boolean("Whether it is closed, and its scores are the reader's to see.")
    guest_organizer = fields.Name(
        "Who has joined with it, if it is another organizer's. Only the series' own is told.",
        "Corner Game Shop",
        allow_none=True,
    )


class SeriesSchema(_SeriesSettingFields, AnswerSchema):
    id = fields.Id(kind="s")
    account_id = fields.Id("Its organizer.", "a")
    tournaments = fields.List(
        fields.Nested(SeriesEventSchema), "Those the reader may see, by date."
    )
    created_at = fields.Timestamp()


class SeriesResultSchema(AnswerSchema):
    tournament_id = fields.Id(kind="t", attribute="event")
    rank = fields.Integer("The final rank there.")
    tied = fields.Boolean("Whether another player has that rank.")
    points = fields.Points("Those who share a rank split the points of the places they cover.", 25)
    counted = fields.Boolean("Whether it is among the player's best.", True)


class SeriesStandingSchema(AnswerSchema):
    rank = fields.Integer("Shared by those whom points and the `tie_break` leave level.")
    tied = fields.Boolean("Whether another row has this rank.")
    player = fields.Nested(PlayerNameSchema)
    points = fields.Points("The sum of the results that count.", 25)
    results = fields.List(fields.Nested(SeriesResultSchema), "In order of date.")
