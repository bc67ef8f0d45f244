"""The shapes that a worksheet of results can have, and which one a file has."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from qwixx.spreadsheets.formats import player_columns, result_headers, result_rows, round_columns
from qwixx.spreadsheets.formats.grid import Worksheet
from qwixx.spreadsheets.formats.problems import FileProblem
from qwixx.spreadsheets.formats.records import Target
from qwixx.spreadsheets.formats.result_rows import Line


class Shape(NamedTuple):
    """How to find a worksheet's header, and to read the rows from there down."""

    find_header: Callable[[Worksheet], int | None]
    read_lines: Callable[[Worksheet, Target, list[FileProblem]], Iterator[Line]]


def shape_of(worksheets: list[Worksheet], *, dated: bool) -> Shape | None:
    """Find the one shape to read a file in.

    A workbook with a row for each player's game often shows the same games again in a grid.
    """
    rows = Shape(partial(result_headers.find_header, dated=dated), result_rows.read_lines)
    if any(result_headers.has_names(sheet, dated=dated) for sheet in worksheets):
        return rows
    grids = (Shape(each.find_header, each.read_lines) for each in (player_columns, round_columns))
    for shape in (*grids, rows):
        if any(shape.find_header(worksheet) is not None for worksheet in worksheets):
            return shape
    return None
