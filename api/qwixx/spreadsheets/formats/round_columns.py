"""Results with a row for each player, and a column for each round. They name no tables."""

import re
from collections.abc import Iterator

from qwixx import languages, limits
from qwixx.languages import gettext
from qwixx.spreadsheets.formats import cells, score_grids
from qwixx.spreadsheets.formats.cells import RowReader
from qwixx.spreadsheets.formats.grid import Cell, Worksheet, WorksheetRow
from qwixx.spreadsheets.formats.headers import Header, column_named
from qwixx.spreadsheets.formats.positions import GameKey
from qwixx.spreadsheets.formats.problems import FileProblem
from qwixx.spreadsheets.formats.records import AS_SEATED, Target
from qwixx.spreadsheets.formats.result_rows import Line, named_layout
from qwixx.spreadsheets.formats.score_grids import is_played, number_in

_NAMES = ("player", "first_name", "infix", "last_name")
_READ = (*_NAMES, "number", "player_id", "date", "layout", "rules", "total")
_NUMBERED = re.compile(r"([^\W\d_]*)[ ._#]*([0-9]{1,4})\.? ?([^\W\d_]*)")


def find_header(worksheet: Worksheet) -> int | None:
    """Find the row that has a column of names, and rounds above columns of numbers."""
    for position, header, below in score_grids.possible_headers(worksheet, _may_be_header):
        if any(score_grids.holds_numbers(below, index) for index in _rounds(header.row)):
            return position
    return None


def _may_be_header(header: Header) -> bool:
    # Our standings have each round's score too, and serve as another tournament's entry list.
    is_standings = "decided_by" in header.row.cells
    return bool(header.name_columns) and not (header.has("round", "table") or is_standings)


def _rounds(row: WorksheetRow) -> dict[int, int]:
    """Find the round of each column that has one. Bare numbers must count up from 1."""
    labelled = {index: n for index, cell in enumerate(row.cells) if (n := _round_named(cell))}
    bare = {index: n for index, cell in enumerate(row.cells) if (n := number_in(cell))}
    counts_up = len(bare) > 1 and list(bare.values()) == list(range(1, len(bare) + 1))
    return labelled or (bare if counts_up else {})


def _round_named(cell: Cell) -> int | None:
    """Read a heading such as "Round 2", "2. Spiel" or "R2"."""
    match = _NUMBERED.fullmatch(cell) if isinstance(cell, str) else None
    if match is None or int(match[2]) > limits.ROUNDS:
        return None
    label = match[1] or match[3]
    is_round = label.lower() == "r" or column_named(label) in ("round", "game")
    return int(match[2]) if is_round and column_named(match[3]) != "table" else None


def read_lines(rows: Worksheet, target: Target, problems: list[FileProblem]) -> Iterator[Line]:
    """Read from the header down. All of a round's scores are one game, until they are seated."""
    rounds = _rounds(rows[0])
    header = score_grids.header_with(rows[0], _READ, rounds)
    if faults := _header_problems(header, rounds, target):
        problems += faults
        return
    for row in rows[1:]:
        reader = RowReader(header, row, [])
        played = [index for index in rounds if is_played(row.cell(index))]
        labels = list(filter(None, map(reader.cell, _NAMES))) or row.cells[:1]
        if not played or row.cells == header.row.cells or all(map(cells.is_summary, labels)):
            continue
        reader.check_width()
        player = reader.player()
        for index in played:
            layout = named_layout(reader, target, rounds[index])
            yield score_grids.line(reader, index, GameKey(rounds[index], AS_SEATED), player, layout)


def _header_problems(header: Header, rounds: dict[int, int], target: Target) -> list[FileProblem]:
    place = header.row.place
    if target.is_ladder:
        message = gettext(
            "A column for each round does not say who played whom, so the places are unknown. A "
            "ladder needs the columns %(headings)s, or a column for each player.",
            headings=languages.listed(("Date", "Game", "Player", "Score")),
        )
        return [FileProblem("round_not_seated", message, place.at(min(rounds)))]
    first = {round_: index for index, round_ in reversed(rounds.items())}
    return header.repeated(unused=("total",)) + [
        FileProblem(
            "duplicate_column",
            gettext("Round %(round)s has two columns.", round=round_),
            place.at(index),
        )
        for index, round_ in rounds.items()
        if first[round_] != index
    ]


def wrong_sums(lines: list[Line]) -> list[FileProblem]:
    """Warn of each player whose total is not the sum of their rounds."""
    by_row: dict[WorksheetRow, list[Line]] = {}
    for line in lines:
        if line.game and line.game.table == AS_SEATED:
            by_row.setdefault(line.reader.row, []).append(line)
    warnings = []
    for games in by_row.values():
        reader, total = games[0].reader, sum(game.total or 0 for game in games)
        if (claimed := number_in(reader.cell("total"))) not in (None, total):
            message = gettext(
                "The total is given as %(claimed)s, but the rounds add up to %(total)s.",
                claimed=claimed,
                total=total,
            )
            warnings.append(FileProblem("claimed_score_mismatch", message, reader.place("total")))
    return warnings
