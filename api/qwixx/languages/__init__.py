"""Text, numbers and dates in the reader's language.

The current language is English unless a request has chosen another, so the command line stays
English. A message names its placeholders, as in "Round %(round)s", and writes a percent sign twice.
"""

import datetime as dt
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Literal

from qwixx.languages.language import ENGLISH, Language

# Whoever sets this must reset it, as a thread serves one request after another.
CURRENT = ContextVar("language", default=ENGLISH)
current = CURRENT.get


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    """Use another language within a block, such as ENGLISH for text that is stored."""
    token = CURRENT.set(language)
    try:
        yield
    finally:
        CURRENT.reset(token)


def gettext(message: str, /, **values: object) -> str:
    """Translate a message, and fill its placeholders."""
    return current().gettext(message, **values)


def ngettext(singular: str, plural: str, count: int, /, **values: object) -> str:
    """Translate the form of a message that suits `count`, which fills `%(num)s` by default."""
    return current().ngettext(singular, plural, count, **values)


def pgettext(context: str, message: str, /, **values: object) -> str:
    """Translate a message whose English has several meanings, in the one that `context` names."""
    return current().pgettext(context, message, **values)


def gettext_noop(message: str, /) -> str:
    """Mark a constant for the catalogs. It stays English until it is given to `translate`."""
    return message


def translate(marked: str, /, **values: object) -> str:
    """Translate what `gettext_noop` marked. Without values, any other text comes back as it is."""
    return current().translate(marked, **values)


def listed(items: Iterable[object], last: Literal["and", "or"] = "and") -> str:
    """Join words into a list, as in "red, yellow and green"."""
    return current().listed(items, last)


def number(value: float, places: int = 0) -> str:
    """Write a number, as in "1,234.5" or "1.234,5"."""
    return current().punctuated(f"{value:,.{places}f}")


def ordinal(place: int) -> str:
    """Write a place, as in "2nd" or "2."."""
    match current().locale.ordinal_form(place):
        case "one":
            return pgettext("ordinal", "%(num)sst", num=place)
        case "two":
            return pgettext("ordinal", "%(num)snd", num=place)
        case "few":
            return pgettext("ordinal", "%(num)srd", num=place)
    return pgettext("ordinal", "%(num)sth", num=place)


def day(date: dt.date) -> str:
    """Write a date, as in "14 March 2026" or "14. März 2026"."""
    return current().day(date)


def moment(time: dt.datetime) -> str:
    """Write a date and a time of day in its own zone, as in "2026-03-14 09:30"."""
    return current().moment(time)
