"""One language: its catalog of translations, and its way to write numbers, dates and lists."""

import datetime as dt
import zlib
from collections.abc import Iterable
from functools import cache, cached_property
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path
from typing import Literal

from babel import Locale, dates, lists, numbers
from babel.messages import Catalog
from babel.messages.mofile import write_mo

from qwixx.languages import catalogs


class Language:
    """It reads its catalog when that is first needed, so an unused language costs nothing.

    Code that may not import this package, such as the rules, can be handed one as a translator.
    """

    def __init__(self, path: Path | None = None) -> None:
        """`path` is a catalog that is named after its language, such as de.po. English has none."""
        self._path = path
        self.code = path.stem if path else "en"
        # Changes with the catalog, for ETags and for addresses that are cached.
        self.edition = f"{self.code}.{zlib.crc32(path.read_bytes()):x}" if path else self.code

    def __reduce__(self) -> tuple[object, ...]:
        """Go to the search process as a path, whose catalog that process reads once."""
        return _shared, (self._path,)

    @cached_property
    def locale(self) -> Locale:
        # British English puts the day first, and no comma before "and".
        return Locale.parse(self.code if self._path else "en_GB")

    @property
    def name(self) -> str:
        """Its own name for itself, such as "Deutsch"."""
        return (self.locale.get_language_name() or self.code).capitalize()

    @cached_property
    def catalog(self) -> Catalog:
        """The translations that can be used. Any other message is shown in English."""
        catalog = catalogs.read(self._path) if self._path else Catalog()
        for message in list(catalog):
            if message.id and catalogs.fault(message, catalog.num_plurals):
                catalog.delete(message.id, message.context)
        return catalog

    @cached_property
    def translations(self) -> NullTranslations:
        if not self._path:
            return NullTranslations()
        compiled = BytesIO()
        write_mo(compiled, self.catalog)
        return GNUTranslations(BytesIO(compiled.getvalue()))

    def gettext(self, message: str, /, **values: object) -> str:
        return self.translations.gettext(message) % values

    def ngettext(self, singular: str, plural: str, count: int, /, **values: object) -> str:
        return self.translations.ngettext(singular, plural, count) % {"num": count, **values}

    def pgettext(self, context: str, message: str, /, **values: object) -> str:
        return self.translations.pgettext(context, message) % values

    def translate(self, marked: str, /, **values: object) -> str:
        text = self.translations.gettext(marked)
        return text % values if values else text

    def listed(self, items: Iterable[object], last: Literal["and", "or"] = "and") -> str:
        words = [str(item) for item in items] or [self.pgettext("empty list", "none")]
        return lists.format_list(words, "or" if last == "or" else "standard", self.locale)

    def day(self, date: dt.date) -> str:
        return dates.format_date(date, "long", self.locale)

    def moment(self, time: dt.datetime) -> str:
        if not self._path:
            return f"{time:%Y-%m-%d %H:%M}"
        day = dates.format_date(time, "medium", self.locale)
        return f"{day} {dates.format_time(time, 'short', locale=self.locale)}"

    def punctuated(self, digits: str) -> str:
        """Turn a number as Python writes it, "1,234.5", into this language's "1.234,5".

        A page has thousands of numbers, and Babel's own formatting takes many times as long.
        """
        return digits.translate(self._punctuation) if self._path else digits

    @property
    def has_decimal_comma(self) -> bool:
        return self.punctuated(".") == ","

    @cached_property
    def _punctuation(self) -> dict[int, str]:
        group, decimal = numbers.get_group_symbol, numbers.get_decimal_symbol
        return {ord(","): group(self.locale), ord("."): decimal(self.locale)}


ENGLISH = Language()


@cache
def _shared(path: Path | None) -> Language:
    return Language(path) if path else ENGLISH


def offered(folder: Path | None = None) -> dict[str, Language]:
    """English, and each language that has a catalog, by code. One in `folder` replaces ours."""
    paths = {path.stem: path for path in catalogs.find(catalogs.BUNDLED)}
    paths |= {path.stem: path for path in catalogs.find(folder)} if folder else {}
    return {ENGLISH.code: ENGLISH} | {code: Language(paths[code]) for code in sorted(paths)}
