"""Reads and writes the cells of a layout's own columns."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from qwixx.languages import gettext
from qwixx.rules import FinalSheet, Layout, Sheet
from qwixx.rules.layout_fields import ON_A_SHEET, ON_A_TALLY
from qwixx.spreadsheets.formats import cells
from qwixx.spreadsheets.formats.cells import CellError, RowReader
from qwixx.spreadsheets.formats.grid import Value
from qwixx.spreadsheets.formats.layout_columns import LAYOUT_COLUMNS, LayoutColumn, columns_of
from qwixx.spreadsheets.formats.problems import quoted
from qwixx.spreadsheets.formats.records import Cells

LayoutValue = str | int | tuple[int, ...]
LayoutValues = Mapping[LayoutColumn, LayoutValue]
Crosses = Mapping[str, Sequence[int]]

_NAMES = frozenset(column.name for column in LAYOUT_COLUMNS)
_NO_NUMBERS = "-"


def read(reader: RowReader, layout: Layout | None) -> LayoutValues:
    """Read those of a row's cells that are filled and are its layout's."""
    return {
        column: value
        for column in columns_of(layout)
        if (value := reader.read(column.name, partial(_parse, column))) is not None
    }


def _parse(column: LayoutColumn, text: str) -> LayoutValue | None:
    if column.holds == "yes_or_no":
        return cells.yes_or_no(text)
    if column.holds == "points":
        return 0 if cells.is_nothing(text) else cells.score(cells.whole_number(text))
    if column.holds != "choice":
        return () if cells.is_nothing(text) else cells.numbers(text)
    if cells.is_nothing(text):
        return None
    choice = re.sub(r"[\W_]+", "-", text.casefold())
    if choice not in column.options:
        message = gettext(
            "%(text)s is not one of the choices here: %(choices)s.",
            text=quoted(text),
            choices=", ".join(column.options),
        )
        raise CellError("invalid_value", message)
    return choice


def foreign(reader: RowReader, layout: Layout | None) -> set[str]:
    """Name the columns of other layouts in which a row says something."""
    filled = {
        name
        for name in _NAMES.intersection(reader.header.columns)
        if not cells.is_nothing(reader.cell(name)) and not cells.is_no(reader.cell(name))
    }
    return filled and filled.difference(column.name for column in columns_of(layout))


def misfits(
    values: LayoutValues, layout: Layout | None, reading: Cells | None
) -> Iterator[tuple[str, str, str]]:
    """Give the column, code and message of each cell that this reading cannot take, or lacks.

    Without a `reading`, the row has only a total.
    """
    for column in columns_of(layout):
        if column.holds == "points" and reading in ("counts", "points") and column not in values:
            message = gettext(
                'Beside counts or points, the column "%(heading)s" needs the points of that score'
                " line. Write 0 if it has none.",
                heading=column.title,
            )
            yield column.name, "missing_score", message
        elif values.get(column) and not _takes(reading, column):
            yield column.name, "mixed_cells", _why_not(reading, column)


def _takes(reading: Cells | None, column: LayoutColumn) -> bool:
    if reading == "numbers":
        return column.field in ON_A_SHEET or column.holds == "points"
    return column.field in ON_A_TALLY and (reading is not None or column.field in ON_A_SHEET)


def _why_not(reading: Cells | None, column: LayoutColumn) -> str:
    if reading == "numbers":
        return gettext("Leave this blank beside crossed numbers, which show it already.")
    if column.field in ON_A_TALLY:
        return gettext(
            "Leave this blank or fill in the colors, as a total alone includes it already."
        )
    return gettext("Leave this blank, or give the colors as crossed numbers.")


def enough_to_score(values: LayoutValues, layout: Layout) -> LayoutValues:
    """Give values with which a row can be scored, whatever its cells lack or have wrong."""
    stand_ins: dict[LayoutColumn, LayoutValue] = {
        column: column.options[0] if column.options else 0
        for column in columns_of(layout)
        if column.holds in ("choice", "points")
    }
    return stand_ins | {
        column: each for column, each in values.items() if column.holds != "numbers"
    }


def tally_fields(values: LayoutValues, reading: Cells | None) -> dict[str, Any]:
    """Give the fields of a `Tally` that these cells fill."""
    return _fields({column: value for column, value in values.items() if _takes(reading, column)})


def sheet_of(crosses: Crosses, values: LayoutValues, layout: Layout | None) -> Sheet:
    """Make a sheet of a row's crossed numbers. Score lines beside them are the player's own sums.

    Unless the boxes have their own cells, a number that is written twice has its box crossed.
    """
    given = {column: value for column, value in values.items() if _takes("numbers", column)}
    boxes = [column for column in columns_of(layout) if column.holds == "boxes"]
    repeats_are_boxes = given.keys().isdisjoint(boxes)
    rows = dict(crosses)
    for column in boxes:
        given.setdefault(column, ())
        if repeats_are_boxes and column.key:
            rows[column.key], given[column] = _first_and_again(crosses[column.key])
    fields = _fields(given)
    return Sheet(rows, claimed=fields.pop("extras", None), **fields)


def _fields(values: LayoutValues) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for column, value in values.items():
        if column.key:
            fields.setdefault(column.field, {})[column.key] = value
        elif value:
            fields[column.field] = value
    return fields


def _first_and_again(numbers: Sequence[int]) -> tuple[tuple[int, ...], tuple[int, ...]]:
    again = tuple(number for at, number in enumerate(numbers) if number in numbers[:at])
    return tuple(dict.fromkeys(numbers)), again


def written(sheet: FinalSheet, layout: Layout | None) -> dict[str, Value]:
    """Give a sheet's cells by heading: in its layout's own columns, and in colors with boxes."""
    found: dict[str, Value] = {}
    boxes = {}
    for column in columns_of(layout):
        value = getattr(sheet, column.field, None)
        if column.key:
            value = (value or {}).get(column.key)
        if column.holds == "boxes":
            boxes[column] = tuple(value or ())
        elif column.holds == "points" and getattr(sheet, column.field, None) is not None:
            found[column.heading] = value or 0
        elif value and column.holds == "numbers":
            found[column.heading] = spaced(value)
        elif value:
            found[column.heading] = "yes" if column.holds == "yes_or_no" else value
    return found | _boxes(sheet.rows, boxes) if isinstance(sheet, Sheet) else found


def _boxes(rows: Crosses, boxes: Mapping[LayoutColumn, tuple[int, ...]]) -> dict[str, Value]:
    """Write each number with a crossed box twice, unless that would be read as another sheet.

    It would where a ruling let an illegal sheet stand, such as one with a box but not its cell.
    """
    found: dict[str, Value] = {}
    for column, again in boxes.items():
        row = column.key or ""
        first = tuple(rows.get(row, ()))
        both = [each for number in first for each in [number] * (1 + again.count(number))]
        if _first_and_again(both) != (first, again):
            return {each.heading: spaced(own) or _NO_NUMBERS for each, own in boxes.items()}
        found[row] = spaced(both)
    return found


def spaced(items: Collection[int] | Collection[str]) -> str | None:
    return " ".join(map(str, items)) or None
