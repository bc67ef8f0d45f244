"""Refuses an archive before it is parsed, if parsing would take too much memory."""

import re

from qwixx import limits
from qwixx.languages import gettext
from qwixx.problems import InvalidRequest

# The densest archives, which are nothing but game logs, come to 13.
_MEMORY_FACTOR = 15
# Skips JSON, and the strings in it that have no opening bracket, and captures the next string.
# Without the alternative (?!), which never matches, Python before 3.11.5 repeats the group wrongly.
_UP_TO_BRACKETED_STRING = re.compile(
    rb'(?:[^"]++|"(?:[^"\\{[]++|\\.)*+"|(?!))*+("(?:[^"\\]++|\\.)*+"?)?', re.DOTALL
)


def check_density(text: bytes) -> None:
    """Refuse a text that is little but brackets, as parsing it takes 30 times its size."""
    most = _MEMORY_FACTOR * max(len(text), limits.BODY_BYTES)
    # Brackets in names and reasons do not count, but finding those takes longer.
    if (memory := _memory_for_brackets(text)) > most:
        strings = filter(None, (found[1] for found in _UP_TO_BRACKETED_STRING.finditer(text)))
        memory -= sum(map(_memory_for_brackets, strings))
    if memory > most:
        detail = gettext("This has more objects and lists than any archive of its size.")
        raise InvalidRequest.at((), detail)


def _memory_for_brackets(text: bytes) -> int:
    """Estimate the bytes that a JSON text's objects and lists take once it is parsed."""
    empty = text.count(b"{}")
    return 230 * (text.count(b"{") - empty) + 90 * empty + 100 * text.count(b"[")
