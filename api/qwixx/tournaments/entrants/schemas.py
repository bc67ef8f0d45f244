"""Entrants."""

from typing import Any

from marshmallow import ValidationError, post_load

from qwixx import limits
from qwixx.languages import gettext
from qwixx.players.model import PlayerRef
from qwixx.rest.schemas import fields
from qwixx.rest.schemas.base import AnswerSchema, RequestSchema
from qwixx.rest.schemas.pagination import PageQuery
from qwixx.tournaments.entrants.model import NewEntrant

_NUMBERS = (1, limits.ENTRANT_NUMBER)
_ROUNDS = (1, limits.ROUNDS)


def status_field() -> fields.Choice:
    return fields.Choice("Whether they still play.", ("active", "withdrawn", "disqualified"))


class _Particulars:
    category = fields.Name(
        "A group with ranks of its own. It is public, and letter case does not matter.",
        "Youth",
        allow_none=True,
    )
    fixed_table = fields.Integer(
        "The table at which to seat them in every round. Only the staff are shown it.",
        within=(1, limits.TABLES),
        allow_none=True,
    )


class NewEntrantSchema(_Particulars, RequestSchema):
    """One of `name` and `player_id`. A name means the organizer's player of that name, if any."""

    name = fields.Name()
    player_id = fields.Id("One of the organizer's players, or another whom they may enter.")
    namesake = fields.Boolean("Makes a new player even though another has this name.")
    public_name = fields.Name("For a new player: the only name that the public sees.", "Ana K.")
    number = fields.Integer("By default the lowest that is free.", 7, within=_NUMBERS)
    first_round = fields.Integer("For a late entry.", 2, within=_ROUNDS)

    @post_load
    def _build(self, entrant: dict[str, Any], **_: Any) -> NewEntrant:
        name, player_id = entrant.pop("name", None), entrant.pop("player_id", None)
        if bool(name) == bool(player_id):
            raise ValidationError(gettext("Give either name or player_id."))
        if player_id and entrant.get("namesake"):
            raise ValidationError(gettext("Goes with a name, not with player_id."), "namesake")
        return NewEntrant(PlayerRef(name, player_id, ("name" if name else "player_id",)), **entrant)


class EntrantChangeSchema(_Particulars, RequestSchema):
    """Fields left out stay as they are. None of these alters a seating or a result."""

    number = fields.Integer("The entrant's short number.", 7, within=_NUMBERS)
    first_round = fields.Integer("The first round to seat them in.", 2, within=_ROUNDS)
    sits_out = fields.List(
        fields.Integer(within=_ROUNDS), "Rounds that they skip.", [3], length=(0, limits.ROUNDS)
    )
    withdrawn_after = fields.Integer(
        "Their last round, or 0 for none. They keep their rank. Null takes them back in.",
        3,
        within=(0, limits.ROUNDS),
        allow_none=True,
    )
    disqualified = fields.Boolean("Takes their rank away. Needs a `reason`.")
    reason = fields.Text("For the audit log.", "Had to catch a train")

    @post_load
    def _in_order(self, change: dict[str, Any], **_: Any) -> dict[str, Any]:
        return (
            change | {"sits_out": sorted({*change["sits_out"]})} if "sits_out" in change else change
        )


class EntrantQuery(PageQuery):
    q = fields.Name("Parts of a name, in any case and without accents, or a number.", "jerome")


class EntrantSchema(_Particulars, AnswerSchema):
    """A player in one tournament."""

    id = fields.Id("The player's id, the same in every tournament.")
    name = fields.Name()
    number = fields.Integer("Short, and unique in the tournament.", 7)
    status = status_field()
    first_round = fields.Integer("Above 1 for a late entry.")
    sits_out = fields.List(fields.Integer(), "Rounds that they skip.", [3])
    withdrawn_after = fields.Integer("Their last round, if they left.", allow_none=True)
