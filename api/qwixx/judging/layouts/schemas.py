"""Layouts and rule sets, described for a program that does not know the game."""

from typing import Any

from qwixx.rest.schemas import fields
from qwixx.rest.schemas.base import AnswerSchema
from qwixx.rules import LAYOUTS, RULE_SETS, Layout


class CellSchema(AnswerSchema):
    """One printed number."""

    number = fields.Integer(example=12)
    die = fields.Text(
        "The cell's color, which is the die that can cross it. Null in a bonus row, where that is"
        " the die of a neighbor in which the same number is crossed.",
        allow_none=True,
    )
    locks = fields.Boolean("Whether crossing it locks the row. The lock scores as one more cross.")


class RowSchema(AnswerSchema):
    """A row of cells, which are crossed from left to right."""

    name = fields.Text("Its key in sheets and moves. A lock removes the die of this name.", "red")
    kind = fields.Choice(
        "A color row scores and locks. A bonus row does neither by itself.", ("color", "bonus")
    )
    neighbors = fields.List(
        fields.Text(example="red"),
        "The rows that a bonus row's crosses score for. A bonus cell needs its number crossed in"
        " one of them first. Empty for a color row.",
    )
    cells = fields.List(fields.Nested(CellSchema), "From left to right.")


class LayoutSchema(AnswerSchema):
    """A layout: the rows, cells and scoring of a printed pad.

    A sheet's total is `penalty_points` for each penalty, plus `scoring[n]` for each color row.
    There n counts the row's crosses, its lock, and the crosses of the bonus rows that name it as a
    neighbor, up to any `score_cap`.
    """

    id = fields.Choice("What a request names as its `layout`.", LAYOUTS)
    name = fields.Text(example="Classic")
    description = fields.Text("One sentence for people.")
    dice = fields.List(fields.Text(example="white"), "The color of each die.")
    die_faces = fields.Integer("Each die shows 1 up to this number.", 6)
    rows = fields.List(fields.Nested(RowSchema), "From top to bottom.")
    crosses_to_lock = fields.Integer("How many crosses a row needs before a cell that locks.", 5)
    scoring = fields.List(fields.Integer(), "A color's points for 0, 1, 2, ... crosses.")
    score_cap = fields.Integer("The most crosses that a color scores on.", allow_none=True)
    lucky_numbers = fields.Integer("How many lucky numbers a sheet has.", 0)
    penalty_points = fields.Integer("What one penalty is worth.", -5)
    penalties_to_end = fields.Integer("This many on one sheet end the game.", 4)
    locks_to_end = fields.Integer("This many locked rows at the table end the game.", 2)

    def get_attribute(self, layout: Any, name: str, default: Any) -> Any:
        if name == "dice":
            return ["white", "white", *(row.name for row in layout.rows)]
        return _rows(layout) if name == "rows" else getattr(layout, name)


class RuleSetSchema(AnswerSchema):
    """One reading of the rules."""

    id = fields.Choice("What a request names as its `rules`.", RULE_SETS)
    name = fields.Text(example="Relaxed")
    description = fields.Text("One sentence for people.")
    either_order = fields.Boolean("Whether the color action may come before the white one.")
    plays_out_last_turn = fields.Boolean(
        "Whether a color action or a penalty still follows a white action that ends the game."
    )


def _rows(layout: Layout) -> list[dict[str, Any]]:
    """List the rows in printed order: a bonus row lies under its first neighbor."""
    rows = []
    for name, cells in layout.rows:
        locking = cells[-layout.locking_cells :]
        drawn = [{**cell._asdict(), "locks": cell in locking} for cell in cells]
        rows.append({"name": name, "kind": "color", "neighbors": (), "cells": drawn})
        for bonus in layout.bonus_rows:
            if bonus.neighbors[0] == name:
                drawn = [{"number": each, "die": None, "locks": False} for each in bonus.numbers]
                rows.append({**bonus._asdict(), "kind": "bonus", "cells": drawn})
    return rows
