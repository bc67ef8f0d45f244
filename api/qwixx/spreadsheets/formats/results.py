"""Worksheets to tables of results."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache

from qwixx import limits, names
from qwixx.rules import MAX_PLAYERS, MIN_PLAYERS
from qwixx.spreadsheets.formats import ambiguity_checks, cell_interpretation
from qwixx.spreadsheets.formats.grid import Worksheet, too_many_rows
from qwixx.spreadsheets.formats.problems import FileError, FileProblem, listed, quoted
from qwixx.spreadsheets.formats.records import Cells, FileSeat, FileTable, LayoutOf, Results
from qwixx.spreadsheets.formats.result_headers import EXPECTED, find_header
from qwixx.spreadsheets.formats.result_rows import Line, read_lines


def results_in(worksheets: list[Worksheet], layout_of: LayoutOf, cells: Cells | None) -> Results:
    problems: list[FileProblem] = []
    lines, skipped = _lines(worksheets, cache(layout_of), problems)
    if doubts := ambiguity_checks.second_total(lines) + ambiguity_checks.row_counter(lines):
        return Results((), listed(problems + doubts), None, tuple(skipped))
    unsettled = [line for line in lines if _needs_reading(line) and not line.reader.problems]
    if not unsettled:
        cells = None
    elif cells is None:
        outcome = cell_interpretation.best_reading(unsettled)
        if isinstance(outcome, FileProblem):
            problems.append(outcome)
        else:
            cells = outcome
    groups: dict[tuple[int, int], list[Line]] = defaultdict(list)
    for line in lines:
        _check_cells(line, cells)
        if line.round and line.table:
            groups[line.round, line.table].append(line)
    # A row without a round or table may be the one that some table lacks.
    all_placed = sum(map(len, groups.values())) == len(lines)
    tables = [_table(*key, groups[key], cells, all_placed) for key in sorted(groups)]
    problems += [problem for line in lines for problem in line.reader.problems]
    return Results(tuple(filter(None, tables)), listed(problems), cells, tuple(skipped))


def _lines(
    worksheets: list[Worksheet], layout_of: LayoutOf, problems: list[FileProblem]
) -> tuple[list[Line], list[str]]:
    lines: list[Line] = []
    skipped = []
    for worksheet in worksheets:
        start = find_header(worksheet)
        if start is None:
            skipped.append(worksheet[0].place.worksheet or "")
        else:
            lines += read_lines(worksheet[start:], layout_of, problems)
    if len(skipped) == len(worksheets):
        message = (
            f"No header was found. {EXPECTED} An entrant list needs the column Name and, if it has "
            "scores, tables or other figures too, must be uploaded as an entrant list."
        )
        raise FileError("missing_header", message, worksheets[0][0].place)
    if len(lines) > limits.IMPORT_ROWS:
        raise too_many_rows()
    return cell_interpretation.counted_penalties(lines), skipped


def _needs_reading(line: Line) -> bool:
    return line.colors is not None and line.evidence is None


def _check_cells(line: Line, cells: Cells | None) -> None:
    if line.colors is not None and (reading := line.evidence or cells):
        for misfit in cell_interpretation.misfits(line, reading):
            line.reader.report(*misfit)


def _table(
    round_number: int, number: int, lines: list[Line], cells: Cells | None, all_placed: bool
) -> FileTable | None:
    if len(lines) > MAX_PLAYERS or (len(lines) < MIN_PLAYERS and all_placed):
        message = (
            f"Qwixx is for {MIN_PLAYERS} to {MAX_PLAYERS} players, but table {number} "
            f"of round {round_number} has {len(lines)}."
        )
        lines[0].reader.report("table", "table_size", message)
    ambiguity_checks.check_one_list(lines)
    _check_players(lines)
    ruling = _ruling(lines)
    unread = any(line.reader.problems or (_needs_reading(line) and not cells) for line in lines)
    if unread or len(lines) < MIN_PLAYERS:
        return None
    seats = tuple(_seat(line, cells) for line in lines)
    return FileTable(round_number, number, seats, any(line.ended_early for line in lines), ruling)


def _check_players(lines: Sequence[Line]) -> None:
    seen = set()
    for line in lines:
        if line.player is None:
            continue
        person = (names.match_key(line.player), line.number)
        if person in seen:
            message = (
                f"{quoted(line.player)} is at this table twice. For two people of one name, "
                'give their entrant numbers in a column "Number".'
            )
            line.reader.report(line.reader.header.name_columns[-1], "duplicate_player", message)
        seen.add(person)


def _ruling(lines: Sequence[Line]) -> str | None:
    ruling = next((line.ruling for line in lines if line.ruling), None)
    for line in lines:
        if line.ruling not in (None, ruling):
            message = "A table has one ruling, and an earlier row gives a different one."
            line.reader.report("ruling", "conflicting_ruling", message)
    return ruling


def _seat(line: Line, cells: Cells | None) -> FileSeat:
    sheet = cell_interpretation.as_sheet(line, line.evidence or cells)
    reader = line.reader
    return FileSeat(line.player or "", sheet, line.number, reader.row.place, reader.header.columns)
