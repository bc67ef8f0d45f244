"""One worksheet's rows of results, each read as far as it can be without seeing the others."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from qwixx import limits
from qwixx.rules import CLASSIC, Layout
from qwixx.spreadsheets.formats import cells
from qwixx.spreadsheets.formats.cells import CellError, RowReader
from qwixx.spreadsheets.formats.grid import Worksheet, WorksheetRow
from qwixx.spreadsheets.formats.headers import (
    BONUS_ROWS,
    COLORS,
    SCORE_COLUMNS,
    Header,
    column_named,
)
from qwixx.spreadsheets.formats.problems import FileProblem, quoted
from qwixx.spreadsheets.formats.records import Cells, LayoutOf
from qwixx.spreadsheets.formats.result_headers import as_header, header_problems

_EVIDENCE: Mapping[str, Cells | None] = {
    "log": "numbers",
    "rows": "numbers",
    "numbers": "numbers",
    "counts": "counts",
    "points": "points",
    "total": None,
}
_HIGHEST = {"round": limits.ROUNDS, "table": limits.TABLES}
_WORD = re.compile(r"[^\W\d]{2}")
NO_LOCKS = "none"


@dataclass(frozen=True, slots=True)
class Line:
    """One player's row. `reader.problems` has what is wrong with it."""

    reader: RowReader
    round: int | None
    table: int | None
    layout: Layout | None
    player: str | None
    number: int | None
    colors: Mapping[str, tuple[int, ...]] | None
    """None where the total is all that counts."""
    evidence: Cells | None
    penalties: int | None
    total: int | None
    lucky_numbers: tuple[int, ...] | None
    locks: tuple[str, ...] | None
    ended_early: bool
    ruling: str | None


def read_lines(rows: Worksheet, layout_of: LayoutOf, problems: list[FileProblem]) -> Iterator[Line]:
    """Read from a header down. A later header, as above each round, takes its place."""
    header = None
    position = _Position()
    totals: dict[tuple[int | None, int | None], list[int]] = defaultdict(list)
    for row in rows:
        if not _has_figures(row, header) and (found := as_header(row)):
            faults = header_problems(found)
            problems += faults
            header = None if faults else found
        elif header:
            reader = RowReader(header, row, [])
            if not reader.filled(*header.name_columns, *SCORE_COLUMNS) or _is_empty_seat(reader):
                position.read_banner(reader)
            elif not _is_summary(reader):
                position.read(reader)
                line = _line(reader, position, layout_of)
                above = totals[line.round, line.table]
                if not _adds_up(line, above):
                    above.append(line.total or 0)
                    yield line


def _has_figures(row: WorksheetRow, header: Header | None) -> bool:
    """Whether a row holds figures. If so it is no header, even if its player is called Red."""
    columns = header.columns if header else {}
    return any(
        str(row.cell(columns.get(c))).isdecimal() for c in ("round", "table", *SCORE_COLUMNS)
    )


class _Position:
    """The round and table, which people write only where they change."""

    def __init__(self) -> None:
        self.known: dict[str, int | None] = {}
        """None after a cell that was reported, so that the rows below are not reported too."""

    def read(self, reader: RowReader) -> None:
        for column in _HIGHEST:
            if reader.filled(column):
                self._move(column, _ordinal(reader, column))
            elif column not in self.known:
                reader.report(column, f"missing_{column}", f"This row has no {column} number.")
                self.known[column] = None

    def read_banner(self, reader: RowReader) -> None:
        """Take the round or table from a row without a player, such as "Round 2".

        After any other note, they are no longer assumed.
        """
        if any(isinstance(cell, str) and _WORD.search(cell) for cell in reader.row.cells):
            self.known.pop("table", None)
        for column in filter(reader.filled, _HIGHEST):
            number = _ordinal(reader, column)
            self._move(column, number)
            if number is None:
                del self.known[column]

    def _move(self, column: str, number: int | None) -> None:
        if column == "round" and number != self.known.get("round"):
            self.known.pop("table", None)
        self.known[column] = number


def _ordinal(reader: RowReader, column: str) -> int | None:
    return reader.read(column, lambda text: cells.ordinal(text, column, _HIGHEST[column]))


def _is_summary(reader: RowReader) -> bool:
    """Whether this is a row of sums or averages: such a word, and no round, table or name."""
    labels = ("round", "table", *reader.header.name_columns)
    filled = list(filter(None, map(reader.cell, labels))) or reader.row.cells[:1]
    return all(map(cells.is_summary, filled))


def _adds_up(line: Line, above: list[int]) -> bool:
    """Whether this is a table's row of sums that repeats the round and table."""
    labelled = line.number is None and cells.is_summary(line.player or "")
    return labelled and len(above) > 1 and line.total == sum(above)


def _is_empty_seat(reader: RowReader) -> bool:
    """Whether a row is an unused seat.

    A prepared worksheet has more rows than players, and formulas in all of them.
    """
    name_columns = reader.header.name_columns
    # Where there are only totals, a lone 0 may be the score of someone whose name was forgotten.
    if reader.filled("number") or not (reader.header.has(*COLORS) or reader.filled(*name_columns)):
        return False
    return all(cells.is_nothing(reader.cell(c)) for c in (*name_columns, *SCORE_COLUMNS))


def _line(reader: RowReader, position: _Position, layout_of: LayoutOf) -> Line:
    round_number = position.known["round"]
    layout = layout_of(round_number) if round_number else None
    reader.check_width()
    evidence = reader.read("evidence", _evidence)
    by_color = _by_color(reader, evidence)
    colors = _colors(reader, layout) if layout and by_color else None
    if colors is None and round_number and not reader.problems:
        _check_total_alone(reader, by_color)
    return Line(
        reader=reader,
        round=round_number,
        table=position.known["table"],
        layout=layout,
        player=reader.player(),
        number=reader.read("number", cells.entrant_number),
        colors=colors,
        evidence=evidence,
        penalties=reader.read("penalties", lambda text: _penalties(text, layout or CLASSIC)),
        total=reader.read("total", lambda text: cells.score(cells.whole_number(text))),
        lucky_numbers=reader.read("lucky_numbers", cells.numbers) or None,
        locks=reader.read("locks", _locks),
        ended_early=bool(reader.read("ended_early", cells.yes_or_no)),
        ruling=reader.read("ruling", lambda text: cells.free_text(text, limits.REASON_LENGTH)),
    )


def _by_color(reader: RowReader, evidence: Cells | None) -> bool:
    if not reader.filled("evidence"):
        return reader.filled(*COLORS)
    # A sheet without a single cross has blank colors, but counts and points are written as 0.
    blank_sheet = evidence == "numbers" and reader.header.has(*COLORS)
    if evidence and not reader.filled(*COLORS) and not blank_sheet:
        message = 'This evidence needs the four colors. For a total alone, write "total".'
        reader.report("evidence", "missing_score", message)
        return False
    return evidence is not None


def _check_total_alone(reader: RowReader, by_color: bool) -> None:
    unplayed = reader.header.has(*COLORS) and not reader.filled(*COLORS, "penalties", "evidence")
    if unplayed and reader.cell("total") == "0":
        message = (
            "This row has only a total of 0, as a formula gives for a game that was not played. "
            "Delete the row or, if 0 is the score, fill in the penalties."
        )
    elif reader.filled("total"):
        return
    elif by_color:
        message = "This round is played on a layout that takes totals only. Give the total."
    else:
        message = "This row has neither colors nor a total. Write 0 for a color without crosses."
    reader.report("total", "missing_score", message)


def _colors(reader: RowReader, layout: Layout) -> dict[str, tuple[int, ...]]:
    if max(reader.header.columns[color] for color in COLORS) >= len(reader.row.cells):
        reader.report(None, "missing_cells", "This row ends before its last color.")
    colors = {}
    for row in (*COLORS, *BONUS_ROWS):
        found = reader.read(row, cells.numbers) or ()
        crossed = () if found == (0,) else found
        if row in layout.row_names:
            colors[row] = crossed
        elif crossed:
            reader.report(row, "not_on_layout", f"The {layout.name} layout has no bonus rows.")
    return colors


def _evidence(text: str) -> Cells | None:
    if text.lower() not in _EVIDENCE:
        message = f"The evidence is rows, counts, points or total, not {quoted(text)}."
        raise CellError("invalid_value", message)
    return _EVIDENCE[text.lower()]


def _penalties(text: str, layout: Layout) -> int:
    """The count, from a count, negative points or one x for each."""
    marks = cells.plain(text).lower().replace(" ", "")
    if marks == "-" or set(marks) == {"x"}:
        return marks.count("x")
    number = cells.score(cells.whole_number(text))
    if number >= 0:
        return number
    if number % layout.penalty_points:
        raise CellError(
            "invalid_penalties",
            f"Penalties are a count such as 2, or points such as {2 * layout.penalty_points}. "
            f"{number} is neither.",
        )
    return number // layout.penalty_points


def _locks(text: str) -> tuple[str, ...]:
    if text.lower() == NO_LOCKS:
        return ()
    rows = tuple(column_named(word) or "" for word in re.split(r"[\s,;]+", cells.plain(text)))
    if not set(rows) <= set(COLORS):
        raise CellError("invalid_value", f"{quoted(text)} is not a list of colors.")
    return rows
