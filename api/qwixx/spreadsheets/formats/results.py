"""Worksheets to tables of results."""

import datetime as dt
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import islice

from qwixx import limits, names
from qwixx.languages import gettext
from qwixx.rules import MAX_PLAYERS, MIN_PLAYERS
from qwixx.spreadsheets.formats import (
    ambiguity_checks,
    cell_interpretation,
    dates,
    layout_names,
    round_columns,
    score_grids,
)
from qwixx.spreadsheets.formats.cells import CellError
from qwixx.spreadsheets.formats.grid import Cell, Worksheet, too_many_rows
from qwixx.spreadsheets.formats.headers import Header
from qwixx.spreadsheets.formats.ignored_columns import ignored_columns
from qwixx.spreadsheets.formats.positions import GameKey
from qwixx.spreadsheets.formats.problems import FileError, FileProblem, listed, quoted
from qwixx.spreadsheets.formats.records import (
    AS_SEATED,
    Cells,
    DateOrder,
    FileSeat,
    FileTable,
    Results,
    Target,
)
from qwixx.spreadsheets.formats.result_headers import UNUSED, expected, find_header, needs_ladder
from qwixx.spreadsheets.formats.result_rows import Line
from qwixx.spreadsheets.formats.shapes import shape_of


def results_in(
    worksheets: list[Worksheet], target: Target, cells: Cells | None, date_order: DateOrder | None
) -> Results:
    problems: list[FileProblem] = []
    target = replace(target, layout_of=cache(target.layout_of))
    lines, skipped = _lines(worksheets, target, problems)
    has_ids = ambiguity_checks.has_player_ids(lines)
    if has_ids:
        lines = [replace(line, player_id=_text(line, "player_id")) for line in lines]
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
    if not target.is_ladder:
        ambiguity_checks.check_only_qwixx(lines)
    passed_over = ambiguity_checks.check_layout_columns(lines)
    games: dict[GameKey, list[Line]] = defaultdict(list)
    for line in lines:
        _check_cells(line, cells)
        if line.game:
            games[line.game].append(line)
    # A row whose game is not known may be the one that some table lacks.
    all_placed = sum(map(len, games.values())) == len(lines)
    tables = {
        key: table for key, rows in games.items() if (table := _table(key, rows, cells, all_placed))
    }
    unused = [*UNUSED, *passed_over, *([] if has_ids else ["player_id"])]
    if target.is_ladder:
        found = _dated(tables, games, date_order)
    else:
        days = _clear_days(lines, date_order)
        found = [_with_day(tables[key], games[key], days) for key in sorted(tables)]
        unused += _unused_among_rounds(lines, days)
    # The scores in one row of a grid share its reader.
    problems += dict.fromkeys(problem for line in lines for problem in line.reader.problems)
    warnings = score_grids.zero_warnings(games.values()) + round_columns.wrong_sums(lines)
    ignored = ignored_columns((line.reader for line in lines), unused)
    return Results(
        tuple(found),
        listed(problems),
        cells,
        tuple(skipped),
        tuple(warnings),
        ignored_columns=ignored,
    )


def has_results(worksheets: list[Worksheet]) -> bool:
    return shape_of(worksheets, dated=True) is not None


def _lines(
    worksheets: list[Worksheet], target: Target, problems: list[FileProblem]
) -> tuple[list[Line], list[str]]:
    lines: list[Line] = []
    skipped = []
    shape = shape_of(worksheets, dated=target.is_ladder)
    if shape is None:
        raise _no_header(worksheets, target)
    for worksheet in worksheets:
        start = shape.find_header(worksheet)
        if start is None:
            skipped.append(worksheet[0].place.worksheet or "")
        else:
            found = shape.read_lines(worksheet[start:], target, problems)
            lines += islice(found, limits.IMPORT_ROWS + 1)
        if len(lines) > limits.IMPORT_ROWS:
            raise too_many_rows()
    return cell_interpretation.counted_penalties(lines), skipped


def _no_header(worksheets: list[Worksheet], target: Target) -> FileError:
    for worksheet in worksheets:
        if (start := find_header(worksheet, dated=True)) is not None:
            header = Header.of(worksheet[start])
            if header.has("date", "game"):
                problem = needs_ladder(header)
                return FileError(problem.code, problem.message, problem.place)
    or_entrants = gettext(
        "An entrant list needs the column %(heading)s and, if it has scores, tables or other "
        "figures too, must be uploaded as an entrant list. The option for that is %(option)s.",
        heading="Name",
        option="kind=entrants",
    )
    message = " ".join((gettext("No header was found."), expected(target), or_entrants))
    return FileError("missing_header", message, worksheets[0][0].place)


def _needs_reading(line: Line) -> bool:
    return line.colors is not None and line.evidence is None


def _check_cells(line: Line, cells: Cells | None) -> None:
    reading = None if line.colors is None else line.evidence or cells
    if reading or line.colors is None:
        for misfit in cell_interpretation.misfits(line, reading):
            line.reader.report(*misfit)


def _table(
    key: GameKey, lines: list[Line], cells: Cells | None, all_placed: bool
) -> FileTable | None:
    if not ambiguity_checks.check_one_game(lines):
        return None
    is_table = key.table != AS_SEATED
    if is_table and (len(lines) > MAX_PLAYERS or (len(lines) < MIN_PLAYERS and all_placed)):
        message = _wrong_size(key, len(lines))
        if len(lines) > MAX_PLAYERS:
            message += _how_to_part(lines[0])
        lines[0].reader.report("table", "table_size", message)
    ambiguity_checks.check_one_list(lines)
    _check_players(lines)
    ruling = _ruling(lines)
    unread = any(line.reader.problems or (_needs_reading(line) and not cells) for line in lines)
    if unread or (is_table and len(lines) < MIN_PLAYERS):
        return None
    return FileTable(
        key.round or 1,
        1 if key.table is None else key.table,
        tuple(_seat(line, cells) for line in lines),
        any(line.ended_early for line in lines),
        ruling,
        layout=lines[-1].named_layout,
        rules=next(filter(None, (line.rules for line in lines)), None),
        stage=_text(lines[0], "stage"),
    )


def _wrong_size(key: GameKey, players: int) -> str:
    sizes = {"fewest": MIN_PLAYERS, "most": MAX_PLAYERS, "players": players}
    if key.is_table_of_round:
        return gettext(
            "Qwixx is for %(fewest)s to %(most)s players, but table %(table)s of round %(round)s "
            "has %(players)s.",
            table=key.table,
            round=key.round,
            **sizes,
        )
    return gettext(
        "Qwixx is for %(fewest)s to %(most)s players, but this game has %(players)s.", **sizes
    )


def _how_to_part(line: Line) -> str:
    """Say how to tell games apart, if the file may have run several together."""
    if line.score_index is not None or (line.game and line.game.table):
        return ""
    return " " + gettext(
        'If these rows are of several games, number each in a column "%(heading)s".',
        heading="Game",
    )


def _dated(
    tables: Mapping[GameKey, FileTable],
    games: Mapping[GameKey, list[Line]],
    order: DateOrder | None,
) -> list[FileTable]:
    """Give a ladder's games their times of play, and number them in the file's order."""
    shown = dates.order_shown_by(key.date for key in games if key.date)
    dated: list[FileTable] = []
    for key, table in tables.items():
        try:
            played_at = _played_at(key, order, shown)
        except CellError as error:
            games[key][0].reader.report("date", error.code, str(error))
            if not (order or shown):  # one answer settles every date
                return []
        else:
            dated.append(replace(table, round=len(dated) + 1, table=1, played_at=played_at))
    return dated


def _played_at(key: GameKey, order: DateOrder | None, shown: DateOrder | None) -> dt.date | None:
    if key.date is None:
        return None
    day, time = key.date.day(order, shown), key.time or key.date.time
    return dt.datetime.combine(day, time) if time else day


def _clear_days(lines: list[Line], order: DateOrder | None) -> dict[Cell, dt.date]:
    """Find the day of each cell in the column of dates that leaves no doubt about it."""
    readers = {line.reader.cell("date"): line.reader for line in lines}
    written = {
        cell: date
        for cell, reader in readers.items()
        if (date := dates.read_date(replace(reader, problems=[])))
    }
    shown = dates.order_shown_by(written.values())
    days = {}
    for cell, date in written.items():
        with suppress(CellError):
            days[cell] = date.day(order, shown)
    return days


def _with_day(table: FileTable, lines: list[Line], days: Mapping[Cell, dt.date]) -> FileTable:
    """Note the day that a round's table is dated, if it is clear. It is compared, never stored."""
    dated = (days.get(line.reader.cell("date")) for line in lines)
    return replace(table, played_at=next(filter(None, dated), None))


def _unused_among_rounds(lines: list[Line], days: Mapping[Cell, dt.date]) -> list[str]:
    """List the time, and the date and game if some cell of theirs gives no day or layout."""
    unused = ["time"]
    if any(cell and cell not in days for cell in {line.reader.cell("date") for line in lines}):
        unused.append("date")
    labels = {line.reader.cell("game") for line in lines}
    if any(label and not layout_names.of_game(str(label)) for label in labels):
        unused.append("game")
    return unused


def _text(line: Line, column: str) -> str | None:
    cell = line.reader.cell(column)
    return cell if cell and isinstance(cell, str) else None


def _check_players(lines: Sequence[Line]) -> None:
    seen = set()
    for line in lines:
        if line.player is None:
            continue
        person = (names.match_key(line.player), line.number, line.player_id)
        if person in seen:
            message = gettext(
                "%(player)s is at this table twice. For two people of one name, give their "
                'entrant numbers in a column "%(heading)s".',
                player=quoted(line.player),
                heading="Number",
            ) + _how_to_part(line)
            column = next(reversed(line.reader.header.name_columns), None)
            line.reader.report(column, "duplicate_player", message)
        seen.add(person)


def _ruling(lines: Sequence[Line]) -> str | None:
    ruling = next((line.ruling for line in lines if line.ruling), None)
    for line in lines:
        if line.ruling not in (None, ruling):
            message = gettext("A table has one ruling, and an earlier row gives a different one.")
            line.reader.report("ruling", "conflicting_ruling", message)
    return ruling


def _seat(line: Line, cells: Cells | None) -> FileSeat:
    sheet = cell_interpretation.as_sheet(line, line.evidence or cells)
    place, columns = line.reader.row.place, line.reader.header.columns
    if line.score_index is not None:
        columns = {"player": line.score_index, **columns, "total": line.score_index}
    return FileSeat(line.player or "", sheet, line.number, place, columns, line.player_id)
