"""How answers show a player, and how players are searched."""

from typing import Any

from qwixx.rest.schemas import fields
from qwixx.rest.schemas.base import AnswerSchema
from qwixx.rest.schemas.pagination import PageQuery


class PlayerNameSchema(AnswerSchema):
    """A player. The public sees the public name of anyone who has one."""

    id = fields.Id()
    name = fields.Name()


_FOR_STAFF = "Null unless the key may enter this player."


class PlayerQuery(PageQuery):
    q = fields.Name("Parts of a name, in any case and without accents.", "jerome")
    mine = fields.QueryBoolean(
        "Lists the players that the key may enter, public or not, and searches full names too."
    )


class PlayerSchema(PlayerNameSchema):
    """A player, in any tournament."""

    erased = fields.Boolean("If so, `name` is a placeholder.")
    public_name = fields.Name(f"If they have one. {_FOR_STAFF}", "Ana K.", allow_none=True)
    account_id = fields.Id(f"Their organizer. {_FOR_STAFF}", "a", allow_none=True)
    shared = fields.Boolean(f"Whether every organizer may. {_FOR_STAFF}", allow_none=True)


class ExtendedPlayerSchema(PlayerSchema):
    """The base of answers that add fields to a player's, from a value that has a `player`."""

    def get_attribute(self, value: Any, name: str, default: Any) -> Any:
        return getattr(value.player if name in PlayerSchema._declared_fields else value, name)
