"""Standings, in requests and answers."""

from qwixx import competition, limits
from qwixx.players.schemas import PlayerNameSchema
from qwixx.rest.schemas import fields
from qwixx.rest.schemas.base import AnswerSchema
from qwixx.rest.schemas.pagination import PageQuery
from qwixx.tournaments.entrants.schemas import status_field

_ROUNDS = (1, limits.ROUNDS)


class StandingsQuery(PageQuery):
    after_round = fields.QueryInteger("As they stood after this round.", within=_ROUNDS)


class RoundResultSchema(AnswerSchema):
    """What became of a player in one round. Only a played round has figures."""

    round = fields.Integer()
    status = fields.Choice(
        "`pending` awaits a result, and `eliminated` follows a missed cut.",
        ("played", "pending", "absent", "eliminated"),
    )
    table = fields.Integer(example=3, allow_none=True)
    score = fields.Integer(example=78, allow_none=True)
    place = fields.Integer(allow_none=True)
    points = fields.Points("What the place earned.", allow_none=True)


class StandingSchema(AnswerSchema):
    """One player's row. After a cut, the figures cover the last stage that the player reached."""

    rank = fields.Integer(
        "Shared by those level on everything; null if disqualified.", allow_none=True
    )
    tied = fields.Boolean("Whether another row has this rank.")
    player = fields.Nested(PlayerNameSchema)
    number = fields.Integer("The entrant's number.", 7)
    status = status_field()
    stage = fields.Integer("How many cuts the player has made.", 0)
    games = fields.Integer(example=1)
    wins = fields.Integer("A shared first place counts.")
    total_score = fields.Points(example=78)
    best_score = fields.Integer("Null before the first game.", 78, allow_none=True)
    average_score = fields.Points("Null before the first game.", 78, allow_none=True)
    points = fields.Points("The sum of what the player's places earned.")
    share = fields.Points("The sum of score over table total, times seats over four.", 0.3012)
    opponents_points = fields.Points("Opponents' average points a game.", 2, allow_none=True)
    adjustment = fields.Points("Already included in the metric that ranks first.", 0)
    decided_by = fields.Choice(
        "What puts the row above ahead; null for the first row and for a tie. Besides a metric, it"
        " is `stage` (a later stage, or the order of the one before), `roll_off`, or `games` (this"
        " player has not played).",
        (*competition.METRICS, "stage", "roll_off", "games"),
        allow_none=True,
    )
    results = fields.List(fields.Prepared(RoundResultSchema), "One for each round that has begun.")
