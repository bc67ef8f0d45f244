"""A player's career, in answers."""

from qwixx.players.schemas import ExtendedPlayerSchema, PlayerNameSchema
from qwixx.rest.schemas import fields
from qwixx.rest.schemas.base import AnswerSchema
from qwixx.tournaments.schemas import layout_field

_PROVISIONAL = "Whether it rests on fewer than ten games."


class TournamentNameSchema(AnswerSchema):
    id = fields.Id(kind="t")
    name = fields.Name(example="Spring Open")
    date = fields.Date()


class PlayerSheetSchema(AnswerSchema):
    """Where one of a player's sheets is, and how it did."""

    tournament = fields.Nested(TournamentNameSchema)
    played_on = fields.Date("The day of the game.")
    result_id = fields.Id(kind="r")
    seat = fields.Integer("Its index in the result's `sheets`.", 0)
    round = fields.Integer()
    table = fields.Integer(example=3)
    layout = layout_field()
    score = fields.Integer(example=78)
    place = fields.Integer()


class LayoutTotalsSchema(AnswerSchema):
    """A player's public games on one layout. On `other`, only wins are compared."""

    layout = layout_field()
    games = fields.Integer(example=24)
    wins = fields.Integer("A shared first place counts.", 9)
    wins_rank = fields.Integer(example=12)
    win_rate = fields.Points("Wins over games.", 0.375)
    win_rate_rank = fields.Integer("Null below the minimum of games.", 9, allow_none=True)
    average_score = fields.Points(example=71.25, allow_none=True)
    average_score_rank = fields.Integer("Null below the minimum of games.", 7, allow_none=True)
    best_score = fields.Integer(example=104, allow_none=True)
    best_score_rank = fields.Integer(example=3, allow_none=True)
    best_sheet = fields.Nested(PlayerSheetSchema, "The first with that score.", allow_none=True)


class RatingSchema(AnswerSchema):
    value = fields.Integer(example=1312)
    rank = fields.Integer(example=5)
    games = fields.Integer("How many games it rests on.", 24)
    provisional = fields.Boolean(_PROVISIONAL)


class ProfileSchema(ExtendedPlayerSchema):
    """A player, and where they stand on the leaderboards."""

    rating = fields.Nested(RatingSchema, "Null before a rated game.", allow_none=True)
    layouts = fields.List(fields.Nested(LayoutTotalsSchema), "Those played, most games first.")


class PlayerEventSchema(AnswerSchema):
    """A tournament that a player is entered in."""

    tournament = fields.Nested(TournamentNameSchema)
    state = fields.Choice("The tournament's.", ("closed", "open"))
    rank = fields.Integer(
        "The final rank. Null while it is open, without a game, or if disqualified.",
        3,
        allow_none=True,
    )
    tied = fields.Boolean("Whether another player has that rank.")
    disqualified = fields.Boolean()
    entrants = fields.Integer("How many are entered.", 24)
    games = fields.Integer(example=4)
    wins = fields.Integer(example=2)


class OpponentSchema(AnswerSchema):
    player = fields.Nested(PlayerNameSchema)
    score = fields.Integer(example=61)
    place = fields.Integer(example=2)


class PlayerGameSchema(PlayerSheetSchema):
    """One of a player's games."""

    opponents = fields.List(fields.Nested(OpponentSchema))


class RatingStepSchema(AnswerSchema):
    """A player's rating after one tournament or, in a ladder, after one game."""

    tournament = fields.Nested(TournamentNameSchema)
    played_on = fields.Date("The day of the ladder's game, or else the tournament's date.")
    value = fields.Integer(example=1312)
    change = fields.Integer("From the rating before, or from a newcomer's 1000.", 18)
    games = fields.Integer("How many games it rests on.", 24)
    provisional = fields.Boolean(_PROVISIONAL)


class HeadToHeadSchema(AnswerSchema):
    """How two players have fared at the same table, on any layout."""

    player = fields.Nested(PlayerNameSchema)
    other = fields.Nested(PlayerNameSchema)
    games = fields.Integer(example=7)
    wins = fields.Integer("Games in which `player` placed ahead of `other`.", 4)
    losses = fields.Integer(example=2)
    draws = fields.Integer()
