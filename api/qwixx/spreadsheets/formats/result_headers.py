"""Finding the header of a list of results, and checking that it has what results need."""

from qwixx import languages
from qwixx.languages import gettext
from qwixx.spreadsheets.formats.grid import HEADER_SEARCH_ROWS, Worksheet, WorksheetRow
from qwixx.spreadsheets.formats.headers import (
    COLORS,
    GAME_COLUMNS,
    SCORE_COLUMNS,
    Header,
    columns_named,
)
from qwixx.spreadsheets.formats.problems import FileProblem
from qwixx.spreadsheets.formats.records import Target

_LADDER_KEYS = ("date", "game", "round", "table")
# Known columns that mean nothing in results.
UNUSED = ("serial", "public_name", "category", "fixed_table")


def expected(target: Target) -> str:
    """Say which columns results need."""
    scores = languages.listed(("Red", "Yellow", "Green", "Blue", "Penalties"))
    if target.is_ladder:
        return gettext(
            "A ladder's results need the columns %(headings)s, and then %(scores)s, or %(total)s,"
            " or both.",
            headings=languages.listed(("Date", "Game", "Player")),
            scores=scores,
            total="Total",
        )
    return gettext(
        "Results need the columns %(headings)s, and then %(scores)s, or %(total)s, or both.",
        headings=languages.listed(("Round", "Table", "Player")),
        scores=scores,
        total="Total",
    )


def as_header(row: WorksheetRow, *, dated: bool) -> Header | None:
    """Read a row as a header of results, if it is one. That of standings or a seating is not.

    If `dated`, a date or a game's number can stand for the round and table.
    """
    named = columns_named(row.cells) - {"player_id"}
    if not dated:
        named -= set(GAME_COLUMNS)
    if len(named) < 3 or named.isdisjoint(SCORE_COLUMNS):
        return None
    return None if named.isdisjoint((*_LADDER_KEYS, *COLORS)) else Header.of(row, of_sheets=True)


def find_header(worksheet: Worksheet, *, dated: bool = False) -> int | None:
    """The position of the first complete header, or else of the nearest thing to one."""
    found = {
        position: len(_missing(header, dated=dated))
        for position, row in enumerate(worksheet[:HEADER_SEARCH_ROWS])
        if (header := as_header(row, dated=dated))
    }
    if not found:
        return None
    # Only the upper half of a header of two rows may be passed over, never rows of results.
    first = min(found)
    return first + 1 if found.get(first + 1, found[first]) < found[first] else first


def has_names(worksheet: Worksheet, *, dated: bool) -> bool:
    """Whether a worksheet has a header of results with a column of names."""
    if (start := find_header(worksheet, dated=dated)) is None:
        return False
    header = Header.of(worksheet[start])
    # Where a row is a whole game, "Players" says how many there were.
    first = (str(row.cell(header.columns.get("player"))) for row in worksheet[start + 1 :][:1])
    return bool(header.name_columns) and (header.has("table") or not any(map(str.isdecimal, first)))


def header_problems(header: Header, target: Target) -> list[FileProblem]:
    # Among rounds, these only confirm what the round and table say.
    confirming = () if target.is_ladder else ("date", "time", "game")
    unused = (*UNUSED, "stage", "player_id", *confirming)
    return header.repeated(unused) + [
        FileProblem(
            "missing_column",
            gettext('No column is headed "%(heading)s".', heading=column.title())
            + f" {expected(target)}",
            header.row.place,
        )
        for column in _missing(header, dated=target.is_ladder)
    ]


def needs_ladder(header: Header) -> FileProblem:
    """Refuse games that go by date or number, for a tournament of rounds."""
    column = next(filter(header.has, ("date", "game", "serial")))
    message = gettext(
        "This file lists its games by the column %(heading)s, and this tournament has rounds. "
        "Import it into a ladder, or give it the columns %(headings)s.",
        heading=header.heading(column),
        headings=languages.listed(("Round", "Table")),
    )
    return FileProblem("needs_ladder", message, header.row.place.at(header.columns[column]))


def _missing(header: Header, *, dated: bool) -> list[str]:
    keys: tuple[str, ...] = ("round", "table")
    if dated:
        keys = () if header.has(*_LADDER_KEYS) else ("game",)
    # Penalties under a heading that is not recognised must not pass for no penalties.
    scores = (*COLORS, "penalties") if header.has(*COLORS) else ("total",)
    missing = [column for column in (*keys, *scores) if not header.has(column)]
    return missing if header.name_columns else ["player", *missing]
