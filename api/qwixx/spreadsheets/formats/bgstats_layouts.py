"""Which layout a BG Stats user means by a game's name, an expansion's name or a board."""

import re

from qwixx import limits, names
from qwixx.rules import CLASSIC, LAYOUTS
from qwixx.spreadsheets.formats import layout_names

# Words that tell no layout from another. A play that has only these is of the base game.
_FILLER = re.compile(
    "qwixx|the|game|pad|sheet|board|side|block|blok|variante?|version|edition|expansion|deluxe|xl"
)
_SPELLINGS = {"gemixxt": "mixx", "point": "points"}


def words(text: str) -> list[str]:
    # Cut the text first, because any number of plays can refer to one game's name.
    return re.findall(r"[^\W_]+", names.search_key(text[: limits.NAME_LENGTH]))


def layout_named(*texts: str) -> str | None:
    """Find the id of the layout that the texts name together, as "Qwixx gemixxt" and "B" do."""
    found = (_SPELLINGS.get(word, word) for text in texts for word in words(text))
    telling = [
        word
        for word in dict.fromkeys(found)
        if not _FILLER.fullmatch(word) and layout_names.find(word) != CLASSIC.id
    ]
    layout = layout_names.find(" ".join(telling)) if telling else CLASSIC.id
    return layout if layout in LAYOUTS else None
