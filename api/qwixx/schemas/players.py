"""How requests and answers refer to a player."""

from typing import NamedTuple

from qwixx.schemas import fields
from qwixx.schemas.base import AnswerSchema


class Who(NamedTuple):
    """A player as a request names them, and where it does. An id counts before a name."""

    name: str | None
    player_id: str | None
    pointer: str


class PlayerNameSchema(AnswerSchema):
    """A player. The public sees the public name of anyone who has one."""

    id = fields.Id()
    name = fields.Name()
