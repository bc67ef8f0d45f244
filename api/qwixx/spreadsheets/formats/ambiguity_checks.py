"""Checks for files whose cells can all be read, but which may be misunderstood as a whole."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from qwixx import names
from qwixx.spreadsheets.formats import cells
from qwixx.spreadsheets.formats.cells import CellError
from qwixx.spreadsheets.formats.problems import FileProblem, quoted
from qwixx.spreadsheets.formats.result_rows import Line

_PLACEMENT_POINTS = range(26)


def second_total(lines: Sequence[Line]) -> list[FileProblem]:
    """Report two columns that could each be the score, in rows with no colors to decide by.

    Beside "Score", "Total" may be a running sum, or lack the penalties.
    """
    for line in lines:
        if line.colors is not None or line.total is None:
            continue
        header, row = line.reader.header, line.reader.row
        for index in header.other_totals:
            with suppress(CellError):
                other = cells.whole_number(str(row.cell(index)))
                if other != line.total and other not in _PLACEMENT_POINTS:
                    total = header.row.cells[header.columns["total"]]
                    message = (
                        f"Both {quoted(str(total))} and {quoted(str(header.row.cells[index]))} "
                        "could be the score of one game. Rename or delete the one that is not."
                    )
                    return [FileProblem("duplicate_column", message, header.row.place.at(index))]
    return []


def row_counter(lines: Sequence[Line]) -> list[FileProblem]:
    """Report a number column that seems to count rows.

    Read as entrant numbers, it would make a new player for every game.
    """
    # A download has evidence, and its numbers are entrants' whatever they look like.
    numbered = [line for line in lines if line.number and not line.reader.filled("evidence")]
    if len({line.number for line in numbered}) < len(numbered):
        return []
    first: dict[str, Line] = {}
    for line in numbered:
        earlier = first.setdefault(names.match_key(line.player or ""), line)
        if line.player and earlier.round != line.round:
            message = (
                f"{quoted(line.player)} has number {earlier.number} above and {line.number} here, "
                "and no number comes twice. If this column counts rows, rename or delete it."
            )
            return [FileProblem("number_mismatch", message, line.reader.place("number"))]
    return []


def check_one_list(table: Sequence[Line]) -> None:
    """Report a table whose rows come from two lists.

    Two groups or evenings, each under its own header, may both have a table 1 in round 1.
    """
    for above, line in pairwise(table):
        start, header = above.reader.row.place, line.reader.header
        # A header that is repeated on every printed page may fall within a table.
        follows = header.row.place == replace(start, row=(start.row or 0) + 1)
        if header is not above.reader.header and not follows:
            message = (
                f"Table {line.table} of round {line.round} is also under another header, at "
                f"{start}. Give each table its own number, or put its rows together."
            )
            line.reader.report("table", "split_table", message)
