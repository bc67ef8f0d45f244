"""Which layout a BG Stats user means by a game's name, an expansion's name or a board."""

import re

from qwixx import limits, names
from qwixx.rules import CLASSIC, LAYOUTS

# Words that tell no layout from another. A play that has only these is of the base game.
_PLAIN_WORDS = re.compile(
    "qwixx|the|game|pad|sheet|board|side|block|blok|variante?|version|edition|expansion|deluxe|xl"
    "|classic|standa+rd|original|origineel|base|basic|default|norma+l|regular|vanilla"
    "|klassisch|klassisk|klassiek|basis(?:spi?el|spil)?|grund(?:spiel|spil)"
)
_SPELLINGS = {"gemixxt": "mixx", "point": "points"}


def words(text: str) -> list[str]:
    # Cut the text first, because any number of plays can refer to one game's name.
    return re.findall(r"[^\W_]+", names.search_key(text[: limits.NAME_LENGTH]))


def layout_named(*texts: str) -> str | None:
    """Find the id of the layout that the texts name together, as "Qwixx gemixxt" and "B" do."""
    found = (_SPELLINGS.get(word, word) for text in texts for word in words(text))
    telling = "".join(dict.fromkeys(word for word in found if not _PLAIN_WORDS.fullmatch(word)))
    if not telling:
        return CLASSIC.id
    return next((id_ for id_ in LAYOUTS if id_.replace("-", "") == telling), None)
