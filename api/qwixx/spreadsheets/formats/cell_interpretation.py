"""Whether a file's color cells hold crossed numbers, counts or points."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import get_args

from qwixx.judging.findings import in_readers_language
from qwixx.languages import gettext, gettext_noop, translate
from qwixx.rules import CLASSIC, Code, FinalSheet, Tally, score_sheet
from qwixx.rules.shape import sheet_flaws
from qwixx.spreadsheets.formats import layout_cells
from qwixx.spreadsheets.formats.headers import BONUS_ROWS, COLORS
from qwixx.spreadsheets.formats.layout_columns import columns_of
from qwixx.spreadsheets.formats.problems import FileProblem
from qwixx.spreadsheets.formats.records import Cells
from qwixx.spreadsheets.formats.result_rows import Line

# By what the colors are read as.
_SEVERAL_NUMBERS = {
    "counts": gettext_noop(
        "This cell holds several numbers, but the colors are read as counts of crosses."
    ),
    "points": gettext_noop("This cell holds several numbers, but the colors are read as points."),
}
# By what the row holds.
_UNLIKE_THE_OTHERS = {
    "counts": gettext_noop("By its total this row holds counts of crosses, unlike the other rows."),
    "points": gettext_noop("By its total this row holds points, unlike the other rows."),
}
# By the two readings, in alphabetical order.
_COULD_BE_EITHER = {
    ("counts", "numbers"): gettext_noop(
        "The color cells could be crossed numbers or counts of crosses, and no totals settle it."
    ),
    ("counts", "points"): gettext_noop(
        "The color cells could be counts of crosses or points, and no totals settle it."
    ),
    ("numbers", "points"): gettext_noop(
        "The color cells could be crossed numbers or points, and no totals settle it."
    ),
}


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
        fields = layout_cells.tally_fields(line.layout_values, None)
        locks = line.locks if line.layout else None
        return Tally(total=line.total, penalties=line.penalties, locks=locks, **fields)
    penalties = line.penalties or 0
    claimed = {} if line.total is None else {"total": line.total}
    if cells == "numbers":
        sheet = layout_cells.sheet_of(line.colors, line.layout_values, line.layout)
        claimed |= sheet.claimed or {}
        return sheet._replace(penalties=penalties, locks=line.locks, claimed=claimed or None)
    figures = {color: sum(line.colors[color]) for color in COLORS}
    return Tally(
        counts=figures if cells == "counts" else None,
        points=None if cells == "counts" else figures,
        penalties=penalties,
        claimed=claimed or None,
        locks=line.locks,
        **layout_cells.tally_fields(line.layout_values, cells),
    )


def misfits(line: Line, cells: Cells | None) -> list[tuple[str, str, str]]:
    """The column, code and message for each cell that cannot be read this way.

    Without `cells`, the row has only a total.
    """
    if cells in ("counts", "points") and (columns := _only_numbers(line)):
        bonus = gettext(
            "Leave this blank: as counts or points, each color includes its bonus crosses."
        )
        remedy = gettext(
            "If that is wrong, say whether the color cells hold numbers, counts or points (option"
            ' "%(option)s"), and import again.',
            option="cells",
        )
        several = f"{translate(_SEVERAL_NUMBERS[cells])} {remedy}"
        return [(row, "mixed_cells", bonus if row in BONUS_ROWS else several) for row in columns]
    found = layout_cells.misfits(line.layout_values, line.layout, cells)
    # A cell that could not be read is reported already, and would seem to be missing.
    reported = {problem.place for problem in line.reader.problems}
    return [
        misfit
        for misfit in list(found) or _flaws(line, cells)
        if line.reader.place(misfit[0]) not in reported
    ]


def _flaws(line: Line, cells: Cells | None) -> Iterator[tuple[str, str, str]]:
    """Ask the engine which of the layout's own cells keep it from judging the sheet."""
    columns = {f"/{column.field}": column for column in columns_of(line.layout)}
    if not (line.layout and columns):
        return
    for pointer, detail in sheet_flaws(as_sheet(line, cells), "", line.layout):
        column = columns.get(pointer)
        if column and column in line.layout_values:
            yield column.name, "not_on_layout", in_readers_language(detail)
        elif column:
            message = gettext(
                'On the %(layout)s layout, the column "%(heading)s" needs one of these: '
                "%(choices)s.",
                layout=translate(line.layout.name),
                heading=column.title,
                choices=", ".join(column.options),
            )
            yield column.name, "missing_value", message


def _only_numbers(line: Line) -> list[str]:
    """The columns that make sense as crossed numbers alone."""
    colors = line.colors or {}
    return [row for row, found in colors.items() if len(found) > (row not in BONUS_ROWS)]


def _total(line: Line, cells: Cells) -> int | None:
    """What the row scores when read this way; None if its cells cannot mean that."""
    if line.layout is None or (cells != "numbers" and _only_numbers(line)):
        return None
    values = layout_cells.enough_to_score(line.layout_values, line.layout)
    scored = replace(line, total=None, locks=None, layout_values=values)
    verdict = score_sheet(as_sheet(scored, cells), layout=line.layout)
    if verdict.score is None or any(v.code == Code.NUMBER_NOT_IN_ROW for v in verdict.violations):
        return None
    return verdict.score.total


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
    first, second = sorted((best.cells, rival.cells))
    remedy = gettext(
        'Say whether the color cells hold numbers, counts or points (option "%(option)s"), and '
        "import again.",
        option="cells",
    )
    message = f"{translate(_COULD_BE_EITHER[first, second])} {remedy}"
    return FileProblem("ambiguous_cells", message, line.reader.place(COLORS[0]))


def _report_tallies(lines: Sequence[Line], numbers: _Reading, others: list[_Reading]) -> None:
    """Report rows of counts in a file of crossed numbers.

    Each would otherwise pass for a sheet with four crosses.
    """
    for index, line in enumerate(lines):
        other = next((other for other in others if index in other.confirmed), None)
        if other and index not in numbers.confirmed:
            remedy = gettext(
                'Add a column "%(heading)s", and write %(value)s in it for this row.',
                heading="Evidence",
                value=other.cells,
            )
            message = f"{translate(_UNLIKE_THE_OTHERS[other.cells])} {remedy}"
            line.reader.report(COLORS[0], "mixed_cells", message)
