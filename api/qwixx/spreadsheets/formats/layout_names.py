"""Layouts and rule sets, by the names that people give them in a file."""

import re
from functools import lru_cache

from qwixx import languages
from qwixx.languages import gettext
from qwixx.rules import LAYOUTS, RULE_SETS
from qwixx.spreadsheets.formats.cells import CellError
from qwixx.spreadsheets.formats.headers import column_named
from qwixx.spreadsheets.formats.layout_columns import LAYOUT_COLUMNS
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
_LAYOUTS |= {_key(each.name): each.id for each in LAYOUTS.values()}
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


def ambiguity(text: str) -> str | None:
    """Explain that text such as "Qwixx Connected" names a pad, but not which of its sheets."""
    key = _key(text)
    meant = [each.name for each in LAYOUTS.values() if key == _key(each.name.rpartition(" ")[0])]
    if not key or not meant or not all(name[-2] == " " for name in meant):
        return None
    return gettext(
        "%(text)s does not say which sheet of that pad was played. These are known: %(layouts)s.",
        text=quoted(text),
        layouts=", ".join(meant),
    )


def layout(text: str) -> str:
    if found := find(text):
        return found
    message = gettext(
        "%(text)s is not a layout. Write %(choices)s.",
        text=quoted(text),
        choices=languages.listed((*LAYOUTS, OTHER_LAYOUT), "or"),
    )
    if column := next((each for each in LAYOUT_COLUMNS if text.lower() in each.options), None):
        message = gettext(
            "%(text)s is not a layout. If it says which sheet a player had, head this column "
            '"%(heading)s".',
            text=quoted(text),
            heading=column.title,
        )
    raise CellError("invalid_value", ambiguity(text) or message)


def rule_set(text: str) -> str:
    if text.lower() not in RULE_SETS:
        message = gettext(
            "%(text)s is not a rule set. Write %(choices)s.",
            text=quoted(text),
            choices=languages.listed(RULE_SETS, "or"),
        )
        raise CellError("invalid_value", message)
    return text.lower()
