"""Leaderboards across tournaments."""

import dataclasses
from typing import Any

from marshmallow import ValidationError, post_load, validates_schema

from qwixx import limits
from qwixx.languages import gettext
from qwixx.leaderboards.model import LeaderboardRow
from qwixx.leaderboards.scopes.model import Scope, Selection
from qwixx.players.schemas import PlayerNameSchema
from qwixx.rest.schemas import fields
from qwixx.rest.schemas.base import AnswerSchema, QuerySchema
from qwixx.rest.schemas.pagination import PageQuery, PageSchema
from qwixx.tournaments.leaderboard_updates.metrics import METRICS
from qwixx.tournaments.schemas import layout_field


class DaysQuery(QuerySchema):
    first_day = fields.Date("Only the games of this day and later.", data_key="from")
    last_day = fields.Date("Only the games of this day and earlier.", data_key="to")

    @validates_schema
    def _in_order(self, query: dict[str, Any], **_: Any) -> None:
        first, last = query.get("first_day"), query.get("last_day")
        if first and last and last < first:
            detail = gettext("Must not be before the first day, %(date)s.", date=first)
            raise ValidationError(detail, "to")


class BoardQuery(DaysQuery):
    """Loads all that narrows a board as one `selection`."""

    layout = layout_field(load_default="classic")
    account_id = fields.Id("Only the games of this organizer's tournaments.", "a")
    series_id = fields.Id("Only the games of this public series' tournaments.", "s")
    tournament_id = fields.Id("Only the games of this tournament, whose scores are public.", "t")
    minimum_games = fields.QueryInteger(
        "How many of those games it takes to be listed. By default 5 for `average-score` and"
        " `win-rate`, and otherwise 1.",
        10,
        within=(1, limits.MINIMUM_GAMES),
    )
    provisional = fields.QueryBoolean(
        "With `false`, `rating` leaves out the provisional ratings, and ranks the rest.",
        load_default=True,
    )

    @post_load
    def _selection(self, query: dict[str, Any], **_: Any) -> dict[str, Any]:
        scope = Scope(*(query.pop(part.name, None) for part in dataclasses.fields(Scope)))
        selection = Selection(scope, query.pop("minimum_games", None), query.pop("provisional"))
        return {**query, "selection": selection}


class LeaderboardQuery(PageQuery, BoardQuery):
    around = fields.Id(
        "A player to put in the middle of the page. With `limit=1`, only their row. A `cursor`"
        " counts before it."
    )


class LeaderboardRowSchema(AnswerSchema):
    """One player's row, under the name that the public sees."""

    rank = fields.Integer("Shared by those whose values are exactly equal.")
    tied = fields.Boolean("Whether another row has this rank.")
    player = fields.Nested(PlayerNameSchema)
    value = fields.Points(
        "The metric. An average, or a win rate from 0 to 1, is rounded to four decimals.", 1312
    )
    games = fields.Integer("How many games it rests on.", 24)
    provisional = fields.Boolean("Marks a rating that rests on fewer than ten games.")


class _RowField(fields.Prepared):
    """Writes a row directly, because a nested schema is too slow for pages of 200."""

    def _serialize(self, *args: Any, **_: Any) -> dict[str, Any]:
        row: LeaderboardRow = args[0]
        return {
            "rank": row.rank,
            "tied": row.tied,
            "player": {"id": row.player.id, "name": row.player.name},
            "value": fields.rounded(row.value),
            "games": row.games,
            "provisional": row.provisional,
        }


class LeaderboardSchema(PageSchema):
    metric = fields.Choice("What ranks the players.", METRICS, attribute="metric.id")
    layout = fields.Text("Null for `rating`, which spans them all.", "classic", allow_none=True)
    minimum_games = fields.Integer("How many games it takes to be listed.")
    items = fields.List(_RowField(LeaderboardRowSchema))
