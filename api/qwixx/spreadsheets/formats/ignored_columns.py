"""Finds the columns of a file that were not read, so that the report can name them."""

from collections.abc import Collection, Iterable

from qwixx import limits
from qwixx.spreadsheets.formats.cells import RowReader
from qwixx.spreadsheets.formats.grid import WorksheetRow
from qwixx.spreadsheets.formats.headers import Header
from qwixx.spreadsheets.formats.problems import shortened
from qwixx.spreadsheets.formats.records import IgnoredColumn


def _unread(header: Header, rows: Iterable[WorksheetRow], unused: Collection[str]) -> list[int]:
    """List the columns that have a heading or a filled cell, and are unknown or `unused`."""
    read = {index for column, index in header.columns.items() if column not in unused}
    filled = {index for row in (header.row, *rows) for index, cell in enumerate(row.cells) if cell}
    return sorted(filled - read)


def ignored_columns(
    readers: Iterable[RowReader], unused: Collection[str]
) -> tuple[IgnoredColumn, ...]:
    """List what these rows' readers pass over. A header that is repeated counts once."""
    sections: list[tuple[Header, list[WorksheetRow]]] = []
    for reader in readers:
        if not sections or sections[-1][0] is not reader.header:
            sections.append((reader.header, []))
        sections[-1][1].append(reader.row)
    found: dict[tuple[str | None, int, str], IgnoredColumn] = {}
    for header, rows in sections:
        for index in _unread(header, rows, unused):
            cell, place = header.row.cell(index), header.row.place
            heading = shortened(cell) if isinstance(cell, str) else ""
            if (key := (place.worksheet, index, heading)) not in found:
                found[key] = IgnoredColumn(heading or None, place.at(index))
    return tuple(found.values())[: limits.IMPORT_PROBLEMS]
