"""Checks for files whose cells can all be read, but which may be misunderstood as a whole."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from qwixx import names
from qwixx.languages import gettext, translate
from qwixx.spreadsheets.formats import cells, dates, layout_cells, layout_names, positions
from qwixx.spreadsheets.formats.cells import CellError, RowReader
from qwixx.spreadsheets.formats.layout_columns import columns_of
from qwixx.spreadsheets.formats.positions import GameKey
from qwixx.spreadsheets.formats.problems import FileProblem, Place, quoted
from qwixx.spreadsheets.formats.records import AS_SEATED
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
                    message = gettext(
                        "Both %(heading)s and %(other_heading)s could be the score of one game. "
                        "Rename or delete the one that is not.",
                        heading=quoted(str(total)),
                        other_heading=quoted(str(header.row.cells[index])),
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
        if line.player and _occasion(earlier) != _occasion(line):
            message = gettext(
                "%(player)s has number %(earlier)s above and %(number)s here, and no number comes"
                " twice. If this column counts rows, rename or delete it.",
                player=quoted(line.player),
                earlier=earlier.number,
                number=line.number,
            )
            return [FileProblem("number_mismatch", message, line.reader.place("number"))]
    return []


def _occasion(line: Line) -> object:
    """What a person plays only once: a round, or in a ladder a game."""
    # In a grid, one row has a player's number for all their games.
    return None if line.score_index is not None else line.game and line.game._replace(table=None)


def has_player_ids(lines: Sequence[Line]) -> bool:
    """Tell whether a column of ids is the players'. One headed just "ID" may number rows or games.

    That one is the players' if ids come again in other rows, and always with the same name.
    """
    given = [line for line in lines if line.reader.filled("player_id")]
    if not given or given[0].reader.header.heading("player_id").casefold() != '"id"':
        return bool(given)
    pairs = {(line.reader.cell("player_id"), names.match_key(line.player or "")) for line in given}
    rows = {line.reader.row.place for line in given}
    return len({id_ for id_, _ in pairs}) == len(pairs) < len(rows)


def check_only_qwixx(lines: Sequence[Line]) -> None:
    """Report the other board games in a column that names Qwixx or a layout too.

    Without that, a label such as "Final" cannot be told from one, and is passed over.
    """
    labels = {line.reader.cell("game") for line in lines}
    named = {cell: layout_names.game_name(cell) for cell in labels if isinstance(cell, str)}
    if not any(map(layout_names.find, named.values())):
        return
    others = {
        cell for cell, name in named.items() if "qwixx" not in name and positions.is_foreign(cell)
    }
    for line in lines:
        if line.reader.cell("game") in others:
            line.reader.read("game", positions.checked_game_label)


def check_layout_columns(lines: Sequence[Line]) -> set[str]:
    """Report each cell in a column that its row's layout lacks. Name the columns passed over.

    A heading such as "Bar" may mean something else in a file with no game on a layout that has it.
    Only lucky numbers beside colors cannot.
    """
    in_use = {column.name for line in lines for column in columns_of(line.layout)}
    passed_over = set()
    for line in lines:
        reader = line.reader
        if line.layout is None and reader.filled("locks"):
            passed_over.add("locks")
        for name in sorted(layout_cells.foreign(reader, line.layout)):
            is_meant = name in in_use or (line.colors and name == "lucky_numbers")
            if line.layout and is_meant:
                message = gettext(
                    "The %(layout)s layout has nothing for the column %(heading)s. Leave this "
                    "blank, or check the game's layout.",
                    layout=translate(line.layout.name),
                    heading=reader.header.heading(name),
                )
                reader.report(name, "not_on_layout", message)
            else:
                passed_over.add(name)
    return passed_over


def check_one_list(table: Sequence[Line]) -> None:
    """Report a table whose rows come from two lists.

    Two groups or evenings, each under its own header, may both have a table 1 in round 1.
    """
    for above, line in pairwise(table):
        start, header = above.reader.row.place, line.reader.header
        # A header that is repeated on every printed page may fall within a table.
        is_new = header is not above.reader.header
        if is_new and header.row.place != replace(start, row=(start.row or 0) + 1):
            remedy = gettext("Give each table its own number, or put its rows together.")
            line.reader.report("table", "split_table", f"{_also_at(line.game, start)} {remedy}")


def _also_at(game: GameKey | None, start: Place) -> str:
    place = start.in_words()
    if game and game.is_table_of_round:
        return gettext(
            "Table %(table)s of round %(round)s is also under another header, at %(place)s.",
            table=game.table,
            round=game.round,
            place=place,
        )
    if game and game.table == AS_SEATED:
        return gettext(
            "Round %(round)s is also under another header, at %(place)s.",
            round=game.round,
            place=place,
        )
    return gettext("This game is also under another header, at %(place)s.", place=place)


def check_one_game(table: Sequence[Line]) -> bool:
    """Tell whether a table's rows agree on their date, game, layout and rules. Report if not."""
    if not any(line.reader.header.has("date", "game", "layout", "rules") for line in table):
        return True
    said: dict[str, list[object]] = {
        "date": [_day(line.reader) for line in table],
        "game": [positions.game_label(str(line.reader.cell("game"))) for line in table],
        "layout": [line.named_layout for line in table],
        "rules": [line.rules for line in table],
    }
    for column, values in said.items():
        # A column such as "Tag" or "Match" in which all rows differ is about players, not games.
        is_text = column in ("date", "game") and all(isinstance(each, str) for each in values)
        if is_text and len(set(filter(None, values))) == len(table):
            continue
        first = next(filter(None, values), None)
        for line, value in zip(table, values, strict=True):
            if value and value != first and line.reader.header.has(column):
                remedy = gettext(
                    "If they are of two games, give each its own number. Games that go by date "
                    "belong in a ladder."
                )
                message = f"{_rows_differ(line.game, line.reader.header.heading(column))} {remedy}"
                line.reader.report(column, "mixed_games", message)
                return False
    return True


def _rows_differ(game: GameKey | None, heading: str) -> str:
    if game and game.is_table_of_round:
        return gettext(
            "The rows of table %(table)s of round %(round)s differ in the column %(heading)s.",
            table=game.table,
            round=game.round,
            heading=heading,
        )
    if game and game.table == AS_SEATED:
        return gettext(
            "The rows of round %(round)s differ in the column %(heading)s.",
            round=game.round,
            heading=heading,
        )
    return gettext("The rows of this game differ in the column %(heading)s.", heading=heading)


def _day(reader: RowReader) -> object:
    """Give what a row's date is compared by. Among rounds it may be any text, such as "Monday"."""
    date = dates.read_date(RowReader(reader.header, reader.row, []))
    return (date.day_first or date.month_first) if date else str(reader.cell("date")).casefold()
