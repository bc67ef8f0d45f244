"""How answers show what tells players apart."""

from qwixx.players.schemas import PlayerNameSchema
from qwixx.rest.schemas import fields
from qwixx.rest.schemas.base import AnswerSchema


class LastEventSchema(AnswerSchema):
    """The latest tournament that a player is entered in, of those that the caller may see."""

    id = fields.Id(kind="t")
    name = fields.Name(example="Spring Open")
    date = fields.Date("The day of their last game in it, or else its own date.")
    number = fields.Integer("Their entrant number in it.", 7)


class CandidateSchema(PlayerNameSchema):
    """A player who may have been meant. Namesakes have `last_event` and `games`."""

    number = fields.Integer("Null if they are not entered.", 7, allow_none=True)
    last_event = fields.Nested(
        LastEventSchema, "Not counting this tournament.", allow_none=True, optional=True
    )
    games = fields.Integer("In the other tournaments that the caller may see.", 12, optional=True)
