"""CSV in and out."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from functools import cache, partial
from itertools import chain, islice

from qwixx import limits
from qwixx.languages import gettext
from qwixx.spreadsheets.formats import grid
from qwixx.spreadsheets.formats.grid import Cell, Grid, Value, Worksheet, WorksheetRow
from qwixx.spreadsheets.formats.headers import columns_named
from qwixx.spreadsheets.formats.problems import FileError, Place

_DELIMITERS = "\t;,|"
# Decoded text never holds NUL, so it can stand for "no delimiter".
_NUL = "\0"
_SEP_LINE = re.compile(r'"?sep=([^\w"\r\n])"?[,;\t ]*(?:\r\n?|\n)', re.IGNORECASE)
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
# Both are below the csv module's limit on one cell, so it never raises.
_SAMPLE_LENGTH = 65_536

_ERROR = r"#(?:[A-ZÆØÅ/0]{3,12}[!?]|N/A|NV|I/T|N/B)\Z"
# An Excel that expects semicolons starts a new cell at each one, even inside our quotes.
_CELL_START = r"(?:\A|(?<=[;\t\r\n]))"
_FORMULA = rf"""(?='*[ "]*(?:[=+\-@＝＋－＠]|{_ERROR}))"""
_ADD_GUARD = re.compile(_CELL_START + _FORMULA)
_GUARD = re.compile(_CELL_START + "'" + _FORMULA)
_ERROR_CELL = re.compile(_ERROR)


def write_csv(table: Grid, *, semicolons: bool = False) -> bytes:
    """CSV for Excel. Text that it would run as a formula gets an apostrophe in front.

    An Excel that expects `semicolons` also expects decimal commas, and takes 1.5 for a date.
    """
    out = io.StringIO()
    writer = csv.writer(out, delimiter=";" if semicolons else ",", lineterminator="\r\n")
    # Most texts, such as a status or a layout, recur all down their column.
    guarded = cache(partial(_ADD_GUARD.sub, "'"))
    for row in chain([table.header], table.rows):
        cells = [guarded(value) if isinstance(value, str) else value for value in row]
        writer.writerow(map(_with_decimal_comma, cells) if semicolons else cells)
    return out.getvalue().encode("utf-8-sig", errors="replace")


def _with_decimal_comma(value: Value) -> Value:
    return str(value).replace(".", ",") if isinstance(value, float) else value


def read_csv(text: str) -> Worksheet:
    if declared := _SEP_LINE.match(text):
        # Excel does not show this line, so it has no row number.
        text, delimiter = text[declared.end() :], declared[1]
    else:
        delimiter = _delimiter(text[:_SAMPLE_LENGTH])
    rows: list[WorksheetRow] = []
    for number, record in _records(text, delimiter):
        if "".join(record).strip():
            rows.append(_row(Place(number), record))
        grid.check_row_count(len(rows), spanned=number)
    return rows


def _reader(lines: Iterable[str], delimiter: str) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True)


def _records(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Yield each record with its number, and refuse one that is too long.

    The csv module would build a record of any size, even if its quotes are never closed.
    """
    number = 1
    length = 0

    def lines() -> Iterator[str]:
        nonlocal length
        for line in _LINE.finditer(text):
            length += line.end() - line.start()
            if length > limits.IMPORT_ROW_LENGTH:
                break
            yield line[0]
        if length:
            message = gettext(
                "A quotation mark in this row is never closed, or the row is far too long."
            )
            raise FileError("damaged_file", message, Place(number))

    for record in _reader(lines(), delimiter):
        yield number, record
        number, length = number + 1, 0


def _row(place: Place, record: list[str]) -> WorksheetRow:
    if "".join(record[limits.IMPORT_COLUMNS :]).strip():
        raise grid.too_many_columns(place)
    return WorksheetRow(
        place, tuple(_cell(text.strip()) for text in record[: limits.IMPORT_COLUMNS])
    )


def _cell(text: str) -> Cell:
    if _ERROR_CELL.match(text):
        return grid.error_cell(text)
    return _GUARD.sub("", text) if "'" in text else text


def _delimiter(sample: str) -> str:
    """Choose the delimiter that yields the most known headings.

    Counting delimiters would be fooled by cells such as "2,3,6".
    """
    starts = {delimiter: _start(sample, delimiter) for delimiter in _NUL + _DELIMITERS}
    headings = {
        delimiter: max(map(_heading_count, records), default=(0, 0))
        for delimiter, records in starts.items()
    }
    best = max(headings, key=headings.__getitem__)
    if headings[best][0] > 1 or (headings[best][0] and _heads_list(starts[best])):
        return best
    return next((d for d in _DELIMITERS if _divides(starts[d], d)), _NUL)


def _start(sample: str, delimiter: str) -> list[list[str]]:
    records = _reader(_LINE.findall(sample), delimiter)
    filled = (record for record in records if "".join(record).strip())
    return list(islice(filled, grid.HEADER_SEARCH_ROWS))


def _heading_count(record: list[str]) -> tuple[int, int]:
    known = len(columns_named(record[: limits.IMPORT_COLUMNS]))
    return (known, len(record)) if known else (0, 0)


def _heads_list(records: list[list[str]]) -> bool:
    return any("player" in columns_named(record[: limits.IMPORT_COLUMNS]) for record in records)


def _divides(records: list[list[str]], delimiter: str) -> bool:
    """Whether a list without a header has columns. The comma in "Doe, Jane" makes none."""
    if delimiter != ",":
        return any(len(record) > 1 for record in records)
    return any(
        len(record) > 1 and any(cell.strip().isdecimal() or not cell for cell in record)
        for record in records
    )
