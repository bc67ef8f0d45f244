"""When two spellings are the same name, and when they are close enough for a search."""

import re
import unicodedata

# Letters that Unicode does not split into a base and an accent.
_PLAIN = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"}
)
# These come along with pasted text, and would make two names that look the same differ.
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")


def tidy(name: str) -> str:
    """Normalize a name into the form that is stored and shown."""
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", name)).split())


def match_key(name: str) -> str:
    """Make a key that ignores a name's letter case, spacing and Unicode composition."""
    if name.isascii():
        return " ".join(name.lower().split())
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", tidy(name)).casefold())


def search_key(name: str) -> str:
    """Make a key that also ignores accents, so that "jerome" finds "Jérôme"."""
    letters = unicodedata.normalize("NFKD", match_key(name)).casefold()
    return "".join(c for c in letters if not unicodedata.combining(c)).translate(_PLAIN)
