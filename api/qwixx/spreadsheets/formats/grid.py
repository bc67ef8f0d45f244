"""Rows of cells: what CSV and .xlsx have in common."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass

from qwixx import languages, limits
from qwixx.languages import gettext, gettext_noop, translate
from qwixx.spreadsheets.formats.problems import FileError, Place

SPREADSHEET_ROWS = 1_048_576
"""No spreadsheet has more rows than this, blank ones included."""

HEADER_SEARCH_ROWS = 50
"""How many filled rows may stand above a header, or in it."""

Value = str | int | float | None


@dataclass(frozen=True, slots=True)
class Grid:
    """A table to be written."""

    header: Sequence[str]
    rows: Sequence[Sequence[Value]] = ()
    text_columns: Sequence[str] = ()
    """Headings of columns in which a workbook should take whatever is typed as text."""


@dataclass(frozen=True, slots=True)
class Unreadable:
    """A cell without a usable value. That is a problem only if its column is needed.

    Cells are compared and searched, so `message` stays English until it is reported.
    """

    code: str
    message: str
    shown: str = ""

    def explained(self) -> str:
        return translate(self.message, shown=self.shown)


@dataclass(frozen=True, slots=True)
class DateCell(Unreadable):
    """A workbook's date or time, `shown` by ISO 8601. Only a column of dates or times uses it."""


Cell = str | Unreadable

UNCOMPUTED = Unreadable(
    "formula_without_value",
    gettext_noop(
        "This formula has not been computed. Open the workbook in a spreadsheet, recalculate it "
        "(in LibreOffice with Ctrl+Shift+F9) and save it again."
    ),
)
DATE_CELL = Unreadable(
    "date_cell",
    gettext_noop(
        'The spreadsheet has made a date or time of this cell, as it does with "2-3". Format the '
        "column as text and type the cell again, with spaces between numbers."
    ),
)


@dataclass(frozen=True, slots=True)
class WorksheetRow:
    """A row that was read. Its text is stripped, and at least one cell is filled."""

    place: Place
    cells: tuple[Cell, ...]

    def cell(self, index: int | None) -> Cell:
        return "" if index is None or index >= len(self.cells) else self.cells[index]


Worksheet = Sequence[WorksheetRow]


def date_cell(value: datetime.date | datetime.time) -> DateCell:
    return DateCell(DATE_CELL.code, DATE_CELL.message, value.isoformat())


def error_cell(text: str) -> Unreadable:
    message = gettext_noop("The cell shows the error %(shown)s. Mend its formula.")
    return Unreadable("error_cell", message, text)


def check_size(data: bytes) -> None:
    if len(data) > limits.IMPORT_BYTES:
        message = gettext(
            "A file may have at most %(most)s bytes. Import it in parts.",
            most=languages.number(limits.IMPORT_BYTES),
        )
        raise FileError("file_too_large", message)


def check_row_count(filled: int, spanned: int = 0) -> None:
    """Refuse too many rows. The title and header do not count against the limit."""
    if filled > limits.IMPORT_ROWS + HEADER_SEARCH_ROWS or spanned > SPREADSHEET_ROWS:
        raise too_many_rows()


def too_many_rows() -> FileError:
    message = gettext(
        "A file may have at most %(most)s rows. Import it in parts.",
        most=languages.number(limits.IMPORT_ROWS),
    )
    return FileError("too_many_rows", message)


def too_many_columns(place: Place) -> FileError:
    message = gettext(
        "A file may use at most %(most)s columns. Delete those not needed.",
        most=limits.IMPORT_COLUMNS,
    )
    return FileError("too_many_columns", message, place)
