"""A grid to an .xlsx workbook."""

import io
import re
from itertools import islice
from typing import Any

import openpyxl
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from qwixx.spreadsheets.formats.grid import Grid, Value

_TEXT_FORMAT = "@"
_NARROWEST, _WIDEST = 8, 50
_ROWS_MEASURED = 1000
# What XML cannot carry, and underscores that Excel would take for the escape of such a character.
_NEEDS_ESCAPE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=[xX][0-9A-Fa-f]{4})")


def write_xlsx(table: Grid, title: str = "Qwixx") -> bytes:
    """A workbook of one worksheet. `title` names its tab, and is not for users' text."""
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet(title)
    sheet.freeze_panes = "A2"
    for index, heading in enumerate(table.header):
        column = sheet.column_dimensions[get_column_letter(index + 1)]
        column.width = _width(table, index)
        if heading in table.text_columns:
            column.number_format = _TEXT_FORMAT
    header = [_cell(sheet, heading) for heading in table.header]
    for cell in header:
        cell.font = Font(name="Calibri", size=11, bold=True)
    sheet.append(header)
    for row in table.rows:
        sheet.append([_cell(sheet, value) for value in row])
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def _width(table: Grid, index: int) -> int:
    values = [row[index] for row in islice(table.rows, _ROWS_MEASURED)]
    longest = max(len(str(value or "")) for value in [table.header[index], *values])
    narrowest = _NARROWEST * (3 if table.header[index] in table.text_columns else 1)
    return min(max(longest + 2, narrowest), _WIDEST)


def _cell(sheet: Any, value: Value) -> Any:
    if not isinstance(value, str):
        return value
    text = value.encode(errors="replace").decode()
    cell = WriteOnlyCell(sheet, _NEEDS_ESCAPE.sub(lambda c: f"_x{ord(c[0]):04X}_", text))
    # Mark the cell as text, or openpyxl takes "=1+1" for a formula, as Excel does after an edit.
    cell.data_type = "s"
    cell.number_format = _TEXT_FORMAT
    return cell
