"""Leaderboards across tournaments."""

from typing import Any

from qwixx.leaderboards.model import LeaderboardRow
from qwixx.players.schemas import PlayerNameSchema
from qwixx.rest.schemas import fields
from qwixx.rest.schemas.base import AnswerSchema
from qwixx.rest.schemas.pagination import PageQuery, PageSchema
from qwixx.tournaments.leaderboard_updates.metrics import METRICS
from qwixx.tournaments.schemas import layout_field


class LeaderboardQuery(PageQuery):
    layout = layout_field(load_default="classic")
    around = fields.Id(
        "A player to put in the middle of the page. With `limit=1`, only their row. A `cursor`"
        " counts before it."
    )


class LeaderboardRowSchema(AnswerSchema):
    """One player's row, under the name that the public sees."""

    rank = fields.Integer("Shared by those whose values are exactly equal.")
    tied = fields.Boolean("Whether another row has this rank.")
    player = fields.Nested(PlayerNameSchema)
    value = fields.Points("The metric. An average is rounded to four decimals.", 1312)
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
    minimum_games = fields.Integer(
        "How many games it takes to be listed.", attribute="metric.minimum_games"
    )
    items = fields.List(_RowField(LeaderboardRowSchema))
