"""Finding the header of a list of results, and checking that it has what results need."""

from qwixx.spreadsheets.formats.grid import HEADER_SEARCH_ROWS, Worksheet, WorksheetRow
from qwixx.spreadsheets.formats.headers import COLORS, SCORE_COLUMNS, Header, columns_named
from qwixx.spreadsheets.formats.problems import FileProblem

EXPECTED = (
    "Results need the columns Round, Table and Player, and then Red, Yellow, Green, Blue and "
    "Penalties, or Total, or both."
)


def as_header(row: WorksheetRow) -> Header | None:
    """Read a row as a header of results, if it is one. That of standings or a seating is not."""
    named = columns_named(row.cells)
    if len(named) < 3 or named.isdisjoint(SCORE_COLUMNS):
        return None
    return None if named.isdisjoint(("round", "table", *COLORS)) else Header.of(row)


def find_header(worksheet: Worksheet) -> int | None:
    """The position of the first complete header, or else of the nearest thing to one."""
    found = {
        position: len(_missing(header))
        for position, row in enumerate(worksheet[:HEADER_SEARCH_ROWS])
        if (header := as_header(row))
    }
    if not found:
        return None
    # Only the upper half of a header of two rows may be passed over, never rows of results.
    first = min(found)
    return first + 1 if found.get(first + 1, found[first]) < found[first] else first


def header_problems(header: Header) -> list[FileProblem]:
    place = header.row.place
    return header.repeated(unused=("serial", "public_name")) + [
        FileProblem("missing_column", f'No column is headed "{column.title()}". {EXPECTED}', place)
        for column in _missing(header)
    ]


def _missing(header: Header) -> list[str]:
    # Penalties under a heading that is not recognised must not pass for no penalties.
    scores = (*COLORS, "penalties") if header.has(*COLORS) else ("total",)
    missing = [column for column in ("round", "table", *scores) if not header.has(column)]
    return missing if header.name_columns else ["player", *missing]
