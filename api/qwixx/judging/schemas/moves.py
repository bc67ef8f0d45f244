"""Dice and moves."""

from typing import Any

from qwixx import limits
from qwixx.judging.schemas.sheets import row_names
from qwixx.rest.schemas import fields
from qwixx.rest.schemas.one_pass import Number, OnePassSchema, RowName
from qwixx.rules import Cross, Dice, LockedByOthers, Move
from qwixx.rules.values import cross_of

_IGNORED = "Ignored."


class DiceSchema(OnePassSchema):
    """One roll. A colored die may be left out unless a move uses it. A removed die is ignored."""

    build = Dice

    white = fields.List(Number(), "The two white dice.", [4, 1], length=(2, 2), required=True)
    red = Number(example=2)
    yellow = Number(example=6)
    green = Number(example=1)
    blue = Number(example=6)


class ForcedCrossSchema(OnePassSchema):
    """A cross that the layout's rules add to a player's own."""

    row = RowName(required=True)
    number = Number(example=4, required=True)


def forced_crosses(description: str = "", **options: Any) -> fields.List:
    """A list of forced crosses."""
    length = (0, limits.NUMBERS_IN_ROW)
    return fields.List(fields.Nested(ForcedCrossSchema), description, [], length=length, **options)


def _cross(
    row: str, number: int, swap: int | None = None, forced_row: str | None = None, **_: object
) -> Cross:
    return cross_of(row, number, swap, forced_row)


class CrossSchema(OnePassSchema):
    """One number in one row. An option can be sent as it is: its other fields are ignored."""

    build = _cross

    row = RowName("`red`, `yellow`, `green`, `blue` or a bonus row of the layout.", required=True)
    number = Number("The number printed in the cell.", 5, required=True)
    swap = Number(
        "On `x-change`, the field that turns the white sum into this number, counted from 1.",
        4,
        optional=True,
    )
    forced_row = RowName(
        "On `bonus-b`, the row for two forced crosses, where rows tie. Left out, it is the first.",
        optional=True,
    )
    forced = forced_crosses(_IGNORED, optional=True)
    skipped = Number(_IGNORED, 0, optional=True)
    total = Number(_IGNORED, optional=True)
    locks = fields.Boolean(_IGNORED, optional=True)
    ends_game = fields.Boolean(_IGNORED, optional=True)
    lucky = fields.Boolean(_IGNORED, optional=True)


class MoveSchema(OnePassSchema):
    """All that one player does in a turn. `{}` is a pass."""

    build = Move

    white = fields.Nested(CrossSchema, "The white action: the sum of the white dice.")
    color = fields.Nested(
        CrossSchema, "The active player's color action: one white die plus one colored die."
    )
    color_first = fields.Boolean(
        "Puts the color action before the whole table's white action, which the `official` rules"
        " forbid. Without a color cross it is ignored."
    )


class LockedByOthersSchema(OnePassSchema):
    """The rows that other players lock during this turn."""

    build = LockedByOthers

    before_white = row_names("Locked by an active player who took the color action first.")
    in_white = row_names("Locked in the white action, and so closed only once that is over.")
