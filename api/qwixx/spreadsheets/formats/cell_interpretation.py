"""Whether a file's color cells hold crossed numbers, counts or points."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import get_args

from qwixx.rules import CLASSIC, Code, FinalSheet, MalformedError, Sheet, Tally, score_sheet
from qwixx.spreadsheets.formats.headers import BONUS_ROWS, COLORS
from qwixx.spreadsheets.formats.problems import FileProblem
from qwixx.spreadsheets.formats.records import Cells
from qwixx.spreadsheets.formats.result_rows import Line

_WORDS = {"numbers": "crossed numbers", "counts": "counts of crosses", "points": "points"}
_HOW_TO_SETTLE = (
    'Say whether the color cells hold numbers, counts or points (option "cells"), and import again.'
)


def counted_penalties(lines: Sequence[Line]) -> list[Line]:
    """Turn penalties of 5, 10 and 15 into counts: the pad prints the minus, so people omit it.

    A file whose only figure is 5 stays as it is, since that may be one penalty too many.
    """
    worth = -CLASSIC.penalty_points
    unsettled = [line for line in lines if not line.reader.filled("evidence")]
    figures = {line.penalties for line in unsettled if line.penalties}
    if figures <= {worth} or any(figure % worth for figure in figures):
        return list(lines)
    return [
        replace(line, penalties=line.penalties // worth)
        if line.penalties and not line.reader.filled("evidence")
        else line
        for line in lines
    ]


def as_sheet(line: Line, cells: Cells | None) -> FinalSheet:
    """The sheet that a row stands for. `misfits` says whether it can be read this way."""
    if line.colors is None:
        return Tally(total=line.total, penalties=line.penalties)
    penalties = line.penalties or 0
    claimed = None if line.total is None else {"total": line.total}
    if cells == "numbers":
        return Sheet(line.colors, penalties, None, line.locks, claimed, line.lucky_numbers)
    figures = {color: sum(line.colors[color]) for color in COLORS}
    if cells == "counts":
        return Tally(counts=figures, penalties=penalties, claimed=claimed)
    return Tally(points=figures, penalties=penalties, claimed=claimed)


def misfits(line: Line, cells: Cells) -> list[tuple[str, str, str]]:
    """The column, code and message for each cell that cannot be read this way."""
    if cells == "numbers":
        return _lucky_misfits(line)
    bonus = f"Leave this blank: as {cells}, each color includes its bonus crosses."
    several = (
        f"This cell holds several numbers, but the colors are read as {_WORDS[cells]}. "
        f"If that is wrong: {_HOW_TO_SETTLE}"
    )
    return [
        (row, "mixed_cells", bonus if row in BONUS_ROWS else several) for row in _only_numbers(line)
    ]


def _lucky_misfits(line: Line) -> list[tuple[str, str, str]]:
    if line.lucky_numbers and line.layout:
        try:
            score_sheet(Sheet(lucky_numbers=line.lucky_numbers), layout=line.layout)
        except MalformedError as error:
            return [("lucky_numbers", "not_on_layout", flaw.detail) for flaw in error.errors]
    return []


def _only_numbers(line: Line) -> list[str]:
    """The columns that make sense as crossed numbers alone."""
    colors = line.colors or {}
    return [row for row, found in colors.items() if len(found) > (row not in BONUS_ROWS)]


def _total(line: Line, cells: Cells) -> int | None:
    """What the row scores when read this way; None if its cells cannot mean that."""
    if line.layout is None or (cells != "numbers" and _only_numbers(line)):
        return None
    colors_alone = replace(line, penalties=0, total=None, locks=None, lucky_numbers=None)
    verdict = score_sheet(as_sheet(colors_alone, cells), layout=line.layout)
    if verdict.score is None or any(v.code == Code.NUMBER_NOT_IN_ROW for v in verdict.violations):
        return None
    return verdict.score.total + (line.penalties or 0) * line.layout.penalty_points


@dataclass(frozen=True, slots=True)
class _Reading:
    cells: Cells
    totals: list[int | None]
    confirmed: frozenset[int]
    """The rows whose written total agrees."""
    doubt: int

    @classmethod
    def of(cls, lines: Sequence[Line], cells: Cells) -> "_Reading":
        totals = [_total(line, cells) for line in lines]
        pairs = list(zip(lines, totals, strict=True))
        confirmed = frozenset(
            index for index, (line, total) in enumerate(pairs) if line.total == total is not None
        )
        return cls(cells, totals, confirmed, sum(_doubt(*pair, cells) for pair in pairs))


def _doubt(line: Line, total: int | None, cells: Cells) -> int:
    """Rate how badly a row fits a reading of its cells.

    An impossible cell weighs more than a wrong sum, which is a common mistake.
    """
    if total is None:
        # A list with a wrong number in it is still more like a list than like anything else.
        return 1 if cells == "numbers" and _only_numbers(line) else 2
    if line.total is not None:
        return int(line.total != total)
    # Hardly a real sheet has just one cross in most of its rows.
    singles = sum(map(len, (line.colors or {}).values()))
    return int(cells == "numbers" and not _only_numbers(line) and singles > 2)


def best_reading(lines: Sequence[Line]) -> Cells | FileProblem:
    """The reading that suits the whole file best, if no other suits it about as well."""
    readings = {cells: _Reading.of(lines, cells) for cells in get_args(Cells)}
    totals = sum(line.total is not None for line in lines)
    numbers = readings.pop("numbers")
    candidates = list(readings.values())
    if any(map(_only_numbers, lines)) or len(numbers.confirmed) * 2 > totals:
        candidates.append(numbers)
    best, *others = sorted(candidates, key=lambda reading: reading.doubt)
    for rival in others:
        if rival.totals != best.totals and not _beats(best, rival, totals):
            return _ambiguous(lines, best, rival)
    if best is numbers:
        _report_tallies(lines, best, others)
    return best.cells


def _beats(best: _Reading, rival: _Reading, totals: int) -> bool:
    if best.doubt == rival.doubt:
        return False
    if None in rival.totals or rival.cells == "numbers":
        return True
    # The rival suits every cell, so the totals alone must decide, and clearly.
    for_best, for_rival = best.confirmed - rival.confirmed, rival.confirmed - best.confirmed
    return len(best.confirmed) * 2 >= totals and len(for_best) > 2 * len(for_rival)


def _ambiguous(lines: Sequence[Line], best: _Reading, rival: _Reading) -> FileProblem:
    pairs = zip(lines, best.totals, rival.totals, strict=True)
    line = next(line for line, one, other in pairs if one != other)
    message = (
        f"The color cells could be {_WORDS[best.cells]} or {_WORDS[rival.cells]}, and no totals "
        f"settle it. {_HOW_TO_SETTLE}"
    )
    return FileProblem("ambiguous_cells", message, line.reader.place(COLORS[0]))


def _report_tallies(lines: Sequence[Line], numbers: _Reading, others: list[_Reading]) -> None:
    """Report rows of counts in a file of crossed numbers.

    Each would otherwise pass for a sheet with four crosses.
    """
    for index, line in enumerate(lines):
        other = next((other for other in others if index in other.confirmed), None)
        if other and index not in numbers.confirmed:
            message = (
                f"By its total this row holds {_WORDS[other.cells]}, unlike the other rows. "
                f'Add a column "Evidence", and write {other.cells} in it for this row.'
            )
            line.reader.report(COLORS[0], "mixed_cells", message)
