"""Layouts and rule sets, described for a program that does not know the game."""

from typing import Any, get_args

from marshmallow import fields as plain

from qwixx.languages import translate
from qwixx.rest.schemas import fields
from qwixx.rest.schemas.base import AnswerSchema
from qwixx.rules import LAYOUTS, RULE_SETS, Layout
from qwixx.rules.printing import Printing, Shape

_FOR_PEOPLE = ("name", "description")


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


class CellMarkSchema(AnswerSchema):
    """Something printed on a cell."""

    row = fields.Text(example="red")
    number = fields.Integer(example=7)
    name = fields.Text("What it belongs to. A crossed box is listed in this field.", "steps")
    label = fields.Text("Its name for people.", "Step")
    shape = fields.Choice(
        "A frame round the cell, a link to the cell above or below, a symbol, or a box that can be"
        " crossed. More may be added.",
        get_args(Shape),
    )
    text = fields.Text("What a symbol shows.", "+13", allow_none=True)
    variant = fields.Text("The one variant that has it, if not all do.", "a", allow_none=True)


class StripCellSchema(AnswerSchema):
    """One field of a strip, which shows a text or a color."""

    text = fields.Text(example="8/5", allow_none=True)
    color = fields.Text(example="red", allow_none=True)


class StripSchema(AnswerSchema):
    """A line of fields beside the rows."""

    name = fields.Text("The sheet's field that lists those crossed, counted from 1.", "swaps")
    label = fields.Text("Its name for people.", "Swaps")
    cells = fields.List(fields.Nested(StripCellSchema), "From left to right.")


class SettingSchema(AnswerSchema):
    """What differs from sheet to sheet before play."""

    name = fields.Text("The sheet's field that holds it.", "variant")
    label = fields.Text("Its name for people.", "Variant")
    options = fields.List(plain.Raw(), "The words or numbers that it can be.", ["a", "b"])
    how_many = fields.Integer("The field is a list of so many, or if null one.", 2, allow_none=True)


class ScoreLineSchema(AnswerSchema):
    """A line of the score besides the rows and the penalties."""

    name = fields.Text("Its key in `extras`.", "steps")
    label = fields.Text("Its name for people.", "Steps")


class LayoutSchema(AnswerSchema):
    """A layout: the rows, cells and scoring of a printed pad.

    A sheet's total is `penalty_points` for each penalty, plus `scoring[n]` for each color row.
    There n counts the row's crosses, its lock, and the crosses of the bonus rows that name it as a
    neighbor and its crossed boxes, up to any `score_cap`. Any `score_lines` come on top.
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
    cell_marks = fields.List(fields.Nested(CellMarkSchema), "What is printed on the cells.")
    strips = fields.List(fields.Nested(StripSchema), "What can be crossed beside the rows.")
    settings = fields.List(fields.Nested(SettingSchema), "What differs from sheet to sheet.")
    score_lines = fields.List(fields.Nested(ScoreLineSchema), "What scores besides the rows.")
    free_penalties = fields.Boolean("Whether a sheet can earn that its penalties cost nothing.")

    def get_attribute(self, layout: Any, name: str, default: Any) -> Any:
        if name == "dice":
            return ["white", "white", *(row.name for row in layout.rows)]
        if name == "free_penalties":
            return name in layout.fields
        if name in Printing._fields:
            printed = getattr(layout.printing, name)
            return [each._asdict() | {"label": translate(each.label)} for each in printed]
        if name in _FOR_PEOPLE:
            return translate(getattr(layout, name))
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

    def get_attribute(self, rules: Any, name: str, default: Any) -> Any:
        return translate(getattr(rules, name)) if name in _FOR_PEOPLE else getattr(rules, name)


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
