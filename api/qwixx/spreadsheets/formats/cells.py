"""Numbers, lists and names, as people type them into cells."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field
from decimal import Decimal
from functools import lru_cache
from typing import TypeVar

from qwixx import languages, limits, names
from qwixx.languages import gettext, gettext_noop, translate
from qwixx.spreadsheets.formats.grid import DATE_CELL, Cell, Unreadable, WorksheetRow
from qwixx.spreadsheets.formats.headers import Header, column_named
from qwixx.spreadsheets.formats.problems import FileProblem, Place, quoted

T = TypeVar("T")

_LONGEST_NUMBERS = 250
# A long file has the same few hundred numbers again and again.
_remembered = lru_cache(maxsize=4096)
_PLAIN = str.maketrans(dict.fromkeys("−–—‐‑‒﹣", "-") | dict.fromkeys("\u200b\u200e\u200f\u2060"))
# Refuse three zeros after the decimal mark: to some readers, "1.000" is a thousand.
_INTEGER = re.compile(r"([+-]?) ?([0-9]{1,9})(?:[.,](?:0{0,2}|0{4,}))?")
_SCIENTIFIC = re.compile(r"[+-]?[0-9](?:[.,][0-9]{1,20})?[eE][+-]?0{0,2}[0-8]")
_ACCOUNTING = re.compile(r"\((.+)\)|(.+)-")
_LABELLED = re.compile(r"([^\W\d]*)[ .#]*([0-9]+)\.? ?([^\W\d]*)")
# Dashes separate all numbers or none: "2-5, 8" means a range, of which 3 and 4 would be lost.
_LIST = re.compile(r"[0-9]{1,2}(?:(?:(?: ?[,;/|+] ?| )[0-9]{1,2})+|(?: ?- ?[0-9]{1,2})+) ?[,;]?")
_SPACED_LIST = re.compile(r"-?[0-9]{1,6}(?: -?[0-9]{1,6})+")
_MONTHS = "jan|feb|mar|mär|mrz|mrt|maa|apr|ma[yij]|mei|jun|jul|aug|sep|o[ck]t|nov|de[cz]"
_DATE = re.compile(
    rf"[0-9]+[-./][0-9]+[-./][0-9]{{4}}.*|[0-9]{{4}}-[0-9]+-[0-9]+.*|[0-9]+:[0-9]{{2}}.*"
    rf"|[0-9]+[-./ ]+(?:{_MONTHS}).*|(?:{_MONTHS})\w*[-./ ]+[0-9]+",
    re.IGNORECASE,
)
_SHIFTED = re.compile(r"[\r\n].*[,;\t]", re.DOTALL)
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_SUMMARY = re.compile(
    r"(grand |table |round |sub)?(totals?|sum)|(gesamt|tisch|runden|zwischen)?summe"
    r"|gesamt(ergebnis)?|i alt|(sub|eind|tafel)?totaal"
    r"|average|(durch)?schnitt|mittelwert|gennemsnit|gemiddelde?",
    re.IGNORECASE,
)
_YES = {"yes", "y", "true", "x", "1", "ja", "j", "wahr", "sand", "waar"}
_NO = {"no", "n", "false", "0", "-", "nein", "nej", "nee", "falsch", "falsk", "onwaar"}


class CellError(Exception):
    """A cell cannot be read. The caller that knows its place turns this into a `FileProblem`."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code

    def at(self, place: Place) -> FileProblem:
        return FileProblem(self.code, str(self), place)


def plain(text: str) -> str:
    """Normalize the digits, spaces and minus signs of text that should hold numbers."""
    if len(text) > _LONGEST_NUMBERS:
        raise CellError(
            "invalid_number",
            gettext("%(text)s is too long to be read as numbers.", text=quoted(text)),
        )
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(_PLAIN)
    return " ".join(text.removeprefix("'").split())


def _integer(text: str) -> int | None:
    if _SCIENTIFIC.fullmatch(text):
        number = Decimal(text.replace(",", "."))
        return int(number) if number == int(number) else None
    match = _INTEGER.fullmatch(text)
    return int(match[1] + match[2]) if match else None


def _not_understood(text: str, marked: str) -> CellError:
    if _DATE.fullmatch(text):
        return CellError(DATE_CELL.code, DATE_CELL.explained())
    return CellError("invalid_number", translate(marked, text=quoted(text)))


@_remembered
def whole_number(text: str) -> int:
    text = plain(text)
    if negative := _ACCOUNTING.fullmatch(text):
        text = "-" + (negative[1] or negative[2])
    number = _integer(text)
    if number is None:
        raise _not_understood(text, gettext_noop("%(text)s is not a whole number."))
    return number


def within(number: int, lowest: int, highest: int) -> int:
    if not lowest <= number <= highest:
        message = gettext(
            "This must be a number from %(lowest)s to %(highest)s, not %(number)s.",
            lowest=languages.number(lowest),
            highest=languages.number(highest),
            number=number,
        )
        raise CellError("out_of_range", message)
    return number


def score(number: int) -> int:
    return within(number, -limits.SCORE, limits.SCORE)


@_remembered
def ordinal(text: str, column: str, highest: int) -> int:
    """A round, table or entrant number, bare or as in "Runde 2", "2. Runde" and "R2"."""
    if match := _LABELLED.fullmatch(plain(text)):
        label = match[1] + match[3]
        if label.lower() in ("", column[0]) or column_named(label) == column:
            text = match[2]
    return within(whole_number(text), 1, highest)


def entrant_number(text: str) -> int:
    return ordinal(text, "number", limits.ENTRANT_NUMBER)


def fixed_table(text: str) -> int | None:
    return None if is_nothing(text) else ordinal(text, "table", limits.TABLES)


def category(text: str) -> str | None:
    tidied = names.tidy(text)
    return None if is_nothing(tidied) else free_text(tidied, limits.NAME_LENGTH)


@_remembered
def numbers(text: str) -> tuple[int, ...]:
    """One number, or several such as "2 3 6" and "2, 3, 6". A dash stands for none."""
    text = plain(text)
    if text == "-":
        return ()
    if (number := _integer(text)) is not None:
        return (score(number),)
    if _SPACED_LIST.fullmatch(text):
        found = text.split()
    elif _LIST.fullmatch(text):
        found = re.findall("[0-9]+", text)
    else:
        raise _not_understood(
            text,
            gettext_noop(
                "%(text)s is not a whole number, or crossed numbers with spaces between them."
            ),
        )
    if len(found) > limits.NUMBERS_IN_ROW:
        raise CellError(
            "out_of_range",
            gettext("A cell may hold at most %(most)s numbers.", most=limits.NUMBERS_IN_ROW),
        )
    return tuple(score(int(number)) for number in found)


def is_summary(cell: Cell) -> bool:
    """Whether this is the label of a row of sums or averages."""
    return isinstance(cell, str) and bool(_SUMMARY.fullmatch(cell.rstrip(":")))


def is_nothing(cell: Cell) -> bool:
    """Whether a cell is blank, a dash, or the 0 that a formula makes of blank cells."""
    return isinstance(cell, str) and cell.translate(_PLAIN) in ("", "-", "0")


def is_no(cell: Cell) -> bool:
    return isinstance(cell, str) and cell.lower() in _NO


def yes_or_no(text: str) -> bool:
    if text.lower() not in _YES | _NO:
        raise CellError(
            "invalid_value",
            gettext(
                'Write "%(yes)s" or "%(no)s" here, not %(text)s.',
                text=quoted(text),
                yes="yes",
                no="no",
            ),
        )
    return text.lower() in _YES


def free_text(text: str, longest: int) -> str:
    if len(text) > longest:
        raise CellError(
            "invalid_text",
            gettext(
                "%(text)s is longer than %(most)s characters.", text=quoted(text), most=longest
            ),
        )
    if _CONTROL.search(text):
        raise CellError(
            "invalid_text", gettext("%(text)s contains a control character.", text=quoted(text))
        )
    return text


def name(text: str) -> str:
    if _SHIFTED.search(text[: limits.NAME_LENGTH]):
        message = gettext(
            "%(text)s runs on into the next row. Look for a stray quotation mark.",
            text=quoted(text),
        )
        raise CellError("invalid_text", message)
    tidied = names.tidy(text)
    if not tidied:
        raise CellError("missing_player", gettext("The name is blank."))
    return free_text(tidied, limits.NAME_LENGTH)


@dataclass(slots=True)
class RowReader:
    """Reads one row's cells by column name, and gathers what is wrong with them."""

    header: Header
    row: WorksheetRow
    problems: list[FileProblem]
    _filled: dict[str, Cell] = field(init=False)

    def __post_init__(self) -> None:
        columns, cell_at = self.header.columns.items(), self.row.cell
        self._filled = {column: cell for column, index in columns if (cell := cell_at(index))}

    def cell(self, column: str) -> Cell:
        return self._filled.get(column, "")

    def filled(self, *columns: str) -> bool:
        return not self._filled.keys().isdisjoint(columns)

    def place(self, column: str | None) -> Place:
        index = self.header.columns.get(column or "")
        return self.row.place if index is None else self.row.place.at(index)

    def report(self, column: str | None, code: str, message: str) -> None:
        self.problems.append(FileProblem(code, message, self.place(column)))

    def read(self, column: str, parse: Callable[[str], T]) -> T | None:
        """The cell's value; None if it is blank, or is reported."""
        cell = self._filled.get(column)
        if cell is None:
            return None
        if isinstance(cell, Unreadable):
            self.report(column, cell.code, cell.explained())
            return None
        return self.parse(column, cell, parse)

    def parse(self, column: str, text: str, parse: Callable[[str], T]) -> T | None:
        """The value of a cell's text; None if it is reported."""
        try:
            return parse(text)
        except CellError as error:
            self.problems.append(error.at(self.place(column)))
        return None

    def player(self) -> str | None:
        columns = self.header.name_columns
        if not self.filled(*columns):
            self.report(columns[-1], "missing_player", gettext("This row has no player's name."))
        parts = {column: part for column in columns if (part := self.read(column, name))}
        if len(parts) < 2:
            return next(iter(parts.values()), None)
        whole = " ".join(parts.values())
        # A "Player" column beside one half of the name may hold all of it already.
        words = parts.get("player", "").replace(",", " ").split()
        if len(words) > 1 and set(whole.replace(",", " ").split()) == set(words):
            whole = parts["player"]
        return self.read(next(filter(self.filled, columns)), lambda _: name(whole))

    def check_width(self) -> None:
        """Report a row that is wider than its header, as an unquoted delimiter makes it."""
        width = len(self.header.row.cells)
        if any(self.row.cells[width:]):
            message = gettext(
                "This row has more cells than the header. Put quotation marks around any cell "
                "that contains the delimiter, or give the extra column a heading."
            )
            self.problems.append(FileProblem("extra_cells", message, self.row.place.at(width)))
