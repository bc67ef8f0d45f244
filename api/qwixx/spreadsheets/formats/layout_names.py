"""Layouts and rule sets, by the names that people give them in a file."""

import re
from functools import lru_cache

from qwixx.rules import LAYOUTS, RULE_SETS
from qwixx.spreadsheets.formats.cells import CellError
from qwixx.spreadsheets.formats.headers import column_named
from qwixx.spreadsheets.formats.problems import quoted
from qwixx.tournaments.model import OTHER_LAYOUT

_CLASSIC = (
    "klassisch klassik klassisk klassiek standard standaard original origineel base basic default"
    " regular vanilla normal normaal basis basisspiel basisspel basisspil grundspiel grundspil"
)
_NOISE = re.compile(r"qwixx|[\W_]")
_WORDS = re.compile(r"[0-9](?:st|nd|rd|th)\b|([^\W\d_]+)")
_NUMBERING = ("game", "round", "table", "serial", "number")


def _key(text: str) -> str:
    return _NOISE.sub("", text.casefold()).replace("gemixxt", "mixx")


_LAYOUTS = {_key(name): name for name in (*LAYOUTS, OTHER_LAYOUT)}
_LAYOUTS |= dict.fromkeys(_CLASSIC.split(), "classic")


def find(text: str) -> str | None:
    """Find the layout that text such as "Qwixx Big Points" names."""
    return "classic" if text.casefold() == "qwixx" else _LAYOUTS.get(_key(text))


@lru_cache(maxsize=16)  # row after row has the same
def game_name(label: str) -> str:
    """Give what a game's label says besides its number: "longo" for "Game 2, Longo"."""
    words = filter(None, _WORDS.findall(label.casefold()))
    return " ".join(word for word in words if column_named(word) not in _NUMBERING)


def of_game(label: str) -> str | None:
    """Find the layout in a game's label. Plain "Qwixx" may be played on any."""
    name = game_name(label)
    return None if name == "qwixx" else find(name)


def layout(text: str) -> str:
    if found := find(text):
        return found
    message = f"{quoted(text)} is not a layout. Write {', '.join(LAYOUTS)} or {OTHER_LAYOUT}."
    raise CellError("invalid_value", message)


def rule_set(text: str) -> str:
    if text.lower() not in RULE_SETS:
        message = f"{quoted(text)} is not a rule set. Write {' or '.join(RULE_SETS)}."
        raise CellError("invalid_value", message)
    return text.lower()
