"""Dice and moves."""

from qwixx.judging.schemas.sheets import row_names
from qwixx.rest.schemas import fields
from qwixx.rest.schemas.one_pass import Number, OnePassSchema, RowName
from qwixx.rules import Cross, Dice, LockedByOthers, Move

_IGNORED = "Ignored."


class DiceSchema(OnePassSchema):
    """One roll. A colored die may be left out unless a move uses it. A removed die is ignored."""

    build = Dice

    white = fields.List(Number(), "The two white dice.", [4, 1], length=(2, 2), required=True)
    red = Number(example=2)
    yellow = Number(example=6)
    green = Number(example=1)
    blue = Number(example=6)


def _cross(row: str, number: int, **_: object) -> Cross:
    return Cross(row, number)


class CrossSchema(OnePassSchema):
    """One number in one row. An option can be sent as it is: its other fields are ignored."""

    build = _cross

    row = RowName("`red`, `yellow`, `green`, `blue` or a bonus row of the layout.", required=True)
    number = Number("The number printed in the cell.", 5, required=True)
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
