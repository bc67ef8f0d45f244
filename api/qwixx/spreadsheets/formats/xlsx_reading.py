"""An .xlsx workbook to rows of text."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from typing import Any

import openpyxl

from qwixx import limits
from qwixx.languages import gettext, gettext_noop
from qwixx.spreadsheets.formats import grid
from qwixx.spreadsheets.formats.grid import UNCOMPUTED, Cell, Unreadable, Worksheet, WorksheetRow
from qwixx.spreadsheets.formats.problems import FileError, Place, quoted
from qwixx.spreadsheets.formats.xlsx_survey import Survey, survey

_ESCAPE = re.compile(r"_x(00[01][0-9A-F]|005F|FFF[EF])_", re.IGNORECASE)
# Any number of cells can point at one shared string, so work on each must be small.
_LONGEST_CELL = 8 * limits.REASON_LENGTH


def read_xlsx(data: bytes) -> list[Worksheet]:
    """Every visible worksheet. Hidden ones hold lookups and old drafts."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            _check_format(archive.namelist())
            surveys = survey(archive)
        return _read(data, surveys)
    except FileError:
        raise
    except Exception as error:
        # zipfile, zlib, expat and openpyxl raise nearly every built-in error on a damaged file.
        message = gettext("The workbook is damaged. Open it in a spreadsheet and save it again.")
        raise FileError("damaged_file", message) from error


def other_format(refusal: str) -> FileError:
    remedy = gettext('Use "Save As" and choose "Excel Workbook (.xlsx)" or "CSV UTF-8".')
    return FileError("unsupported_format", f"{refusal} {remedy}")


def _check_format(names: list[str]) -> None:
    if "content.xml" in names:
        raise other_format(
            gettext("This is an OpenDocument file (.ods), which cannot be imported.")
        )
    if "xl/workbook.bin" in names:
        raise other_format(gettext("This is a binary workbook (.xlsb), which cannot be imported."))
    if not any(name.startswith("xl/") for name in names):
        raise other_format(
            gettext(
                "This is a zip archive, a Numbers file or a document, which cannot be imported."
            )
        )


def _read(data: bytes, surveys: dict[str, Survey]) -> list[Worksheet]:
    # openpyxl warns of each feature that saving would lose, and nothing read here is saved.
    # The filter is left in place, because `catch_warnings` is not safe among threads.
    warnings.filterwarnings("ignore", category=UserWarning, module="openpyxl")
    book = openpyxl.load_workbook(
        io.BytesIO(data), read_only=True, data_only=True, keep_links=False
    )
    with closing(book):
        visible: list[Any] = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        if not visible:
            raise other_format(
                gettext(
                    "This is a Strict Open XML workbook, or one without a visible worksheet, "
                    "which cannot be imported."
                )
            )
        # openpyxl has no public name for the part that a worksheet came from.
        return [list(_rows(sheet, surveys.pop(sheet._worksheet_path))) for sheet in visible]


def _rows(sheet: Any, found: Survey) -> Iterator[WorksheetRow]:
    if not found.last_row:
        return
    merged: dict[int, tuple[int, Cell]] = {}
    blank = None
    # The surveyed size is passed, because the size that a worksheet declares can be false.
    lines = sheet.iter_rows(1, found.last_row, 1, found.last_column)
    for number, line in enumerate(lines, 1):
        if line is blank:
            continue
        cells = [
            UNCOMPUTED if (number, column) in found.uncomputed else _cell(cell)
            for column, cell in enumerate(line, 1)
        ]
        if not any(cells):
            # One tuple stands for all rows missing from the file, which may be a million.
            blank = line
            continue
        for index, cell in enumerate(cells):
            if last_row := found.merged_down.get((number, index + 1)):
                merged[index] = (last_row, cell)
            elif index in merged and number <= merged[index][0]:
                cells[index] = merged[index][1]
        yield WorksheetRow(Place(number, worksheet=sheet.title), tuple(cells))


def _cell(cell: Any) -> Cell:
    value = cell.value
    if value is None:
        return ""
    if cell.data_type == "e":
        return grid.error_cell(quoted(str(value)))
    if isinstance(value, datetime.date | datetime.time):
        return grid.date_cell(value)
    if isinstance(value, datetime.timedelta):
        return grid.DATE_CELL
    if isinstance(value, float):
        # Like Excel, show 15 digits, which hides a formula's rounding error.
        return f"{value:.15g}"
    if len(str(value)) > _LONGEST_CELL:
        return Unreadable("invalid_text", gettext_noop("The text in this cell is far too long."))
    return _ESCAPE.sub(lambda code: chr(int(code[1], 16)), str(value)).strip()
