"""Worksheets to a list of entrants."""

import re
from collections import Counter
from dataclasses import replace

from qwixx import limits, names
from qwixx.languages import gettext
from qwixx.spreadsheets.formats import cells
from qwixx.spreadsheets.formats.cells import RowReader
from qwixx.spreadsheets.formats.grid import (
    HEADER_SEARCH_ROWS,
    Cell,
    Worksheet,
    WorksheetRow,
    too_many_rows,
)
from qwixx.spreadsheets.formats.headers import SCORE_COLUMNS, Header, columns_named
from qwixx.spreadsheets.formats.ignored_columns import ignored_columns
from qwixx.spreadsheets.formats.lists_with_scores import is_standings, score_warnings
from qwixx.spreadsheets.formats.problems import FileError, listed, quoted
from qwixx.spreadsheets.formats.records import Entrants, FileEntrant

_FIGURES = re.compile(r"[-−#]?[0-9][0-9 .,]*(?:[eE][+-]?[0-9]+)?")
# What an entrant number looks like: not a date of birth, a postcode or a telephone number.
_SMALL = re.compile(r"[-−]?[0-9]{1,3}(?:[.,]0+|(?:,? [0-9]{1,2})*)")
_NUMBERED = re.compile(r"([0-9]{1,6})[.)] +(.+)")
_BULLET = re.compile(r"[-*•–] +")
_NO_NAME = re.compile(r"[{}<>:]|[0-9][^0-9]{1,100}[0-9]")
_USED = (
    "player",
    "first_name",
    "last_name",
    "infix",
    "number",
    "serial",
    "public_name",
    "category",
    "fixed_table",
)
_RESULT_COLUMNS = frozenset(("round", "table", *SCORE_COLUMNS))
_FIGURES_IN_RESULTS = 3


def is_entrant_list(worksheet: Worksheet) -> bool:
    """Whether a worksheet is an entrant list.

    Anything like results is not, even under headings in a language that is not known.
    """
    start = worksheet[:HEADER_SEARCH_ROWS]
    figures = (sum(bool(_SMALL.fullmatch(str(cell))) for cell in row.cells) for row in start)
    if max(figures) >= _FIGURES_IN_RESULTS:
        return False
    if (position := _find_header(worksheet)) is not None:
        return _RESULT_COLUMNS.isdisjoint(columns_named(worksheet[position].cells))
    # Any text at all is one column without a header, so its lines must look like names.
    texts = (str(cell) for row in start for cell in row.cells)
    return not any(map(_NO_NAME.search, texts)) and _implied_header(worksheet) is not None


def entrants_in(worksheets: list[Worksheet], *, namesakes: bool = False) -> Entrants:
    """Read the first worksheet that is an entrant list, or failing that the first of all.

    With `namesakes`, a name that is repeated without a number is another person, and no mistake.
    """
    worksheet = next(filter(is_entrant_list, worksheets), worksheets[0])
    header, rows = _header_and_rows(worksheet)
    if len(rows) > limits.IMPORT_ROWS:
        raise too_many_rows()
    problems = header.repeated(unused=[column for column in header.columns if column not in _USED])
    readers = [RowReader(header, row, []) for row in rows if row.cells != header.row.cells]
    seen: set[str | int] = set()
    entrants = [entrant for reader in readers if (entrant := _entrant(reader, seen, namesakes))]
    if namesakes:
        entrants = _with_namesakes_marked(entrants)
    problems += [problem for reader in readers for problem in reader.problems]
    skipped = [other[0].place.worksheet or "" for other in worksheets if other is not worksheet]
    return Entrants(
        tuple(entrants),
        listed(problems),
        tuple(skipped),
        score_warnings(header, rows),
        is_standings(header),
        ignored_columns=ignored_columns(readers, _passed_over(header)),
    )


def _passed_over(header: Header) -> list[str]:
    """List the known columns that an entrant list does not read."""
    unused = [column for column in header.columns if column not in _USED]
    spare_names = {"player", "infix"} - set(header.name_columns)
    return [*unused, *spare_names, *(["serial"] if header.has("number") else [])]


def _with_namesakes_marked(entrants: list[FileEntrant]) -> list[FileEntrant]:
    bearers = Counter(names.match_key(each.name) for each in entrants)
    return [
        replace(each, is_namesake=not each.number and bearers[names.match_key(each.name)] > 1)
        for each in entrants
    ]


def _header_and_rows(worksheet: Worksheet) -> tuple[Header, Worksheet]:
    if (position := _find_header(worksheet)) is not None:
        return Header.of(worksheet[position]), worksheet[position + 1 :]
    rows = _without_list_marks(worksheet)
    if header := _implied_header(rows):
        return header, rows
    message = gettext(
        'The names could be in more than one column. Add a header, with "%(heading)s" above them.',
        heading="Name",
    )
    raise FileError("missing_header", message, worksheet[0].place)


def _find_header(worksheet: Worksheet) -> int | None:
    headers = [Header.of(row) for row in worksheet[:HEADER_SEARCH_ROWS]]
    named = [position for position, header in enumerate(headers) if header.name_columns]
    # A title such as "Participants" may stand above the real header.
    while named[1:] and named[1] == named[0] + 1 and len(headers[named[0]].columns) == 1:
        del named[0]
    return named[0] if named else None


def _without_list_marks(worksheet: Worksheet) -> Worksheet:
    """Strip the bullets, or numbers as in "1. Ana", from a pasted list."""
    texts = [row.cells[0] for row in worksheet if len(row.cells) == 1]
    if len(texts) < len(worksheet):
        return worksheet
    if all(numbered := [_NUMBERED.fullmatch(str(text)) for text in texts]):
        pairs = zip(worksheet, numbered, strict=True)
        return [replace(row, cells=match.groups()) for row, match in pairs if match]
    if all(_BULLET.match(str(text)) for text in texts):
        return [replace(row, cells=(str(row.cells[0])[2:],)) for row in worksheet]
    return worksheet


def _implied_header(rows: Worksheet) -> Header | None:
    """Make up a header for a list without one: a column of names, and perhaps one of numbers."""
    used = sorted({index for row in rows for index, cell in enumerate(row.cells) if cell})
    numbers = [i for i in used if all(_is_figure(row.cell(i) or "0") for row in rows)]
    texts = [index for index in used if index not in numbers]
    if len(used) == 1:
        columns = {"player": used[0]}
    elif len(texts) == len(numbers) == 1:
        columns = {"player": texts[0], "number": numbers[0]}
    else:
        return None
    return Header(WorksheetRow(rows[0].place, ("",) * (used[-1] + 1)), columns, ())


def _is_figure(cell: Cell) -> bool:
    return isinstance(cell, str) and bool(_FIGURES.fullmatch(cell))


def _entrant(reader: RowReader, seen: set[str | int], namesakes: bool) -> FileEntrant | None:
    header = reader.header
    # Numbers are often filled in ahead, further down than the list goes.
    if not reader.filled(*header.name_columns, "public_name"):
        return None
    number_column = "number" if header.has("number") else "serial"
    labels = filter(None, map(reader.cell, (*header.name_columns, "public_name", number_column)))
    if all(map(cells.is_summary, labels)):
        return None
    reader.check_width()
    name = reader.player()
    number = reader.read(number_column, cells.entrant_number)
    public_name = reader.read("public_name", cells.name)
    category = reader.read("category", cells.category)
    fixed_table = reader.read("fixed_table", cells.fixed_table)
    if name is None or reader.problems:
        return None
    key = names.match_key(name)
    if number in seen:
        reader.report(
            number_column,
            "duplicate_number",
            gettext("An earlier row has number %(number)s.", number=number),
        )
    elif key in seen and number is None and not namesakes:
        message = gettext(
            "%(player)s is listed twice. Two people of one name need a number each.",
            player=quoted(name),
        )
        reader.report(header.name_columns[-1], "duplicate_player", message)
    seen.update((key, number or key))
    if reader.problems:
        return None
    place = reader.row.place
    return FileEntrant(name, number, public_name, place, category=category, fixed_table=fixed_table)
