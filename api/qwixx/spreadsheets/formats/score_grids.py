"""What the two shapes with several scores in a row share: each filled cell is one player's game."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice

from qwixx.languages import gettext
from qwixx.rules import LAYOUTS
from qwixx.spreadsheets.formats import cells, layout_names
from qwixx.spreadsheets.formats.cells import CellError, RowReader
from qwixx.spreadsheets.formats.grid import (
    HEADER_SEARCH_ROWS,
    UNCOMPUTED,
    Cell,
    Worksheet,
    WorksheetRow,
)
from qwixx.spreadsheets.formats.headers import Header
from qwixx.spreadsheets.formats.positions import GameKey
from qwixx.spreadsheets.formats.problems import FileProblem
from qwixx.spreadsheets.formats.result_rows import Line

# A title may look like a header. Trying each row would take long in a wide file.
_HEADERS_TRIED = 3
_DID_NOT_PLAY = {"", "-", "--", "–", "—", "−", "/", "x", "n/a"}


def possible_headers(
    worksheet: Worksheet, fits: Callable[[Header], bool]
) -> Iterator[tuple[int, Header, Worksheet]]:
    """Give the first few rows that fit: each one's position, and the rows just below it."""
    headers = enumerate(map(Header.of, worksheet[:HEADER_SEARCH_ROWS]))
    for position, header in islice((each for each in headers if fits(each[1])), _HEADERS_TRIED):
        yield position, header, worksheet[position + 1 : position + 1 + HEADER_SEARCH_ROWS]


def header_with(row: WorksheetRow, known: Collection[str], scores: Collection[int]) -> Header:
    """Make a header that has only these `known` columns, and scores at these positions."""
    whole = Header.of(row)
    columns = {c: index for c, index in whole.columns.items() if c in known and index not in scores}
    repeats = tuple(repeat for repeat in whole.repeats if repeat[0] in columns)
    return Header(row, columns | {score_column(index): index for index in scores}, repeats)


def score_column(index: int) -> str:
    return f"score {index}"


def is_played(cell: Cell) -> bool:
    return not isinstance(cell, str) or cell.lower() not in _DID_NOT_PLAY


def number_in(cell: Cell) -> int | None:
    with suppress(CellError):
        return cells.whole_number(cell) if isinstance(cell, str) else None
    return None


def holds_numbers(rows: Sequence[WorksheetRow], index: int) -> bool:
    """Tell whether a column has a number, or a formula that is yet to give one."""
    column = (row.cell(index) for row in rows)
    return any(cell == UNCOMPUTED or number_in(cell) is not None for cell in column)


def line(
    reader: RowReader, index: int, game: GameKey | None, player: str | None, layout: str | None
) -> Line:
    """Read one cell as a player's total in a game."""
    return Line(
        reader=reader,
        game=game,
        layout=LAYOUTS.get(layout or ""),
        named_layout=layout,
        player=player,
        number=reader.read("number", cells.entrant_number),
        total=reader.read(score_column(index), lambda text: cells.score(cells.whole_number(text))),
        rules=reader.read("rules", layout_names.rule_set),
        score_index=index,
    )


def zero_warnings(games: Iterable[Sequence[Line]]) -> list[FileProblem]:
    """Warn of the first 0 beside other scores, as people also write it for "did not play"."""
    for lines in games:
        for each in lines if any(other.total for other in lines) else ():
            if each.score_index is not None and each.total == 0:
                place = each.reader.row.place.at(each.score_index)
                message = gettext(
                    "A 0 counts as a game's score. Leave the cell blank if it was not played."
                )
                return [FileProblem("zero_score", message, place)]
    return []
