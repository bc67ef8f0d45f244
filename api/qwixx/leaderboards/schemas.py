"""Leaderboards across tournaments."""

from qwixx.leaderboards.model import METRICS
from qwixx.players.schemas import PlayerNameSchema
from qwixx.rest.schemas import fields
from qwixx.rest.schemas.base import AnswerSchema
from qwixx.rest.schemas.pagination import PageQuery, PageSchema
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


class LeaderboardSchema(PageSchema):
    metric = fields.Choice("What ranks the players.", METRICS)
    layout = fields.Text("Null for `rating`, which spans them all.", "classic", allow_none=True)
    minimum_games = fields.Integer("How many games it takes to be listed.")
    items = fields.List(fields.Prepared(LeaderboardRowSchema))
