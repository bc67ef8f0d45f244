"""Which game a row belongs to. People write that only where it changes."""

import datetime as dt
import re
from contextlib import suppress
from typing import NamedTuple

from qwixx import limits
from qwixx.languages import gettext, gettext_noop, translate
from qwixx.spreadsheets.formats import cells, dates, layout_names
from qwixx.spreadsheets.formats.cells import CellError, RowReader
from qwixx.spreadsheets.formats.dates import WrittenDate
from qwixx.spreadsheets.formats.problems import quoted

_HIGHEST = {"round": limits.ROUNDS, "table": limits.TABLES}
_MISSING = {
    "round": gettext_noop("This row has no round number."),
    "table": gettext_noop("This row has no table number."),
    "date": gettext_noop("This row has no date."),
    "game": gettext_noop("This row has no game."),
}
_WORD = re.compile(r"[^\W\d]{2}")
_ID = re.compile(r"[^\s0-9]*[0-9]\S*")


class GameKey(NamedTuple):
    """What the rows of one game have in common. A part that the file does not have is None."""

    round: int | None = None
    table: int | None = None
    label: str | None = None
    date: WrittenDate | None = None
    time: dt.time | None = None

    @property
    def parts(self) -> dict[str, object]:
        """What each column says, from the widest to the narrowest."""
        return {"date": self.date, "round": self.round, "table": self.table, "game": self.label}

    @property
    def is_table_of_round(self) -> bool:
        """Whether a message can call the game by its table and round."""
        return bool(self.round and self.table and not (self.label or self.date))


class RoundPosition:
    """Follows the round and table down a worksheet."""

    columns: tuple[str, ...] = ("round", "table")

    def __init__(self) -> None:
        self._known: dict[str, int | None] = {}
        """None after a cell that was reported, so that the rows below are not reported too."""

    @property
    def round(self) -> int | None:
        return self._known.get("round")

    @property
    def key(self) -> GameKey:
        return GameKey(self.round, self._known.get("table"))

    def read(self, reader: RowReader) -> GameKey | None:
        """Move on to a row, and give its game. None if that is not known."""
        for column in filter(reader.header.has, self.columns):
            if reader.filled(column):
                self._move(column, _ordinal(reader, column, _HIGHEST[column]))
            elif column not in self._known:
                reader.report(column, f"missing_{column}", translate(_MISSING[column]))
                self._known[column] = None
        # Where a row is a whole game, the round's only table needs no column.
        table = self._known.get("table", 1)
        return GameKey(self.round, table) if self.round and table else None

    def read_banner(self, reader: RowReader) -> None:
        """Take the round or table from a row without a player, such as "Round 2".

        After any other note, they are no longer assumed.
        """
        if any(isinstance(cell, str) and _WORD.search(cell) for cell in reader.row.cells):
            self._known.pop("table", None)
        for column in filter(reader.filled, self.columns):
            number = _ordinal(reader, column, _HIGHEST[column])
            self._move(column, number)
            if number is None:
                del self._known[column]

    def _move(self, column: str, number: int | None) -> None:
        if column == "round" and number != self.round:
            self._known.pop("table", None)
        self._known[column] = number


class LadderPosition:
    """Follows whichever of the date, round, table and game a worksheet has."""

    columns: tuple[str, ...] = ("round", "table", "game")
    # A ladder has one layout for all games that name none.
    round: int | None = 1

    def __init__(self) -> None:
        self.key = GameKey()
        # The columns whose last cell was reported, so that the rows below are not reported too.
        self._unreadable: set[str] = set()

    def read(self, reader: RowReader) -> GameKey | None:
        """Move on to a row, and give its game. None if that is not known."""
        self._follow(reader)
        key = self.key
        for column, part in key.parts.items():
            if part is None and reader.header.has(column) and column not in self._unreadable:
                reader.report(column, f"missing_{column}", translate(_MISSING[column]))
                self._unreadable.add(column)
        return None if self._unreadable else key

    def read_banner(self, reader: RowReader) -> None:
        """Take what a row without a player says, such as a date above an evening's games."""
        self._follow(reader)
        self._unreadable.clear()

    def _follow(self, reader: RowReader) -> None:
        before = key = self.key
        if reader.filled("date") and (date := dates.read_date(reader)) != key.date:
            key = GameKey(key.round, date=date)
        if reader.filled("round"):
            number = _ordinal(reader, "round", limits.LADDER_GAMES)
            key = key if number == key.round else GameKey(number, date=key.date)
        if reader.filled("table"):
            key = key._replace(table=_ordinal(reader, "table", limits.TABLES))
        if reader.filled("game"):
            key = key._replace(label=reader.read("game", checked_game_label))
        if reader.filled("time") or key != before:
            key = key._replace(time=dates.read_time(reader))
        for column in filter(reader.filled, key.parts):
            self._unreadable.discard(column)
            if key.parts[column] is None:
                self._unreadable.add(column)
        self.key = key


Position = RoundPosition | LadderPosition


def _ordinal(reader: RowReader, column: str, highest: int) -> int | None:
    return reader.read(column, lambda text: cells.ordinal(text, column, highest))


def game_label(text: str) -> str:
    """Give the same label for each spelling of a game's number, such as "2" and "Game 2"."""
    if text:
        with suppress(CellError):
            return str(cells.ordinal(text, "game", limits.LADDER_GAMES))
    return text.casefold()


def is_foreign(label: str) -> bool:
    """Tell whether a game's label is more than a number, a letter, an id or a layout."""
    name = layout_names.game_name(label)
    return len(name) > 1 and not (_ID.fullmatch(label) or layout_names.find(name))


def checked_game_label(text: str) -> str:
    """Read a game's number, letter or id. A list of several board games has their names here."""
    if not is_foreign(text):
        return game_label(text)
    message = gettext(
        "%(text)s is neither a game's number nor a layout of Qwixx.", text=quoted(text)
    )
    raise CellError(
        "invalid_value", layout_names.ambiguity(layout_names.game_name(text)) or message
    )
