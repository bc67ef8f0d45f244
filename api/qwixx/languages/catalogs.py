"""Finds and reads the .po files, and tells whether a translation in one can be used."""

import re
from pathlib import Path

from babel import localedata
from babel.messages import Catalog, Message
from babel.messages.pofile import read_po

BUNDLED = Path(__file__).with_name("po")

PLACEHOLDER = re.compile(r"%\((\w+)\)s")
# Templates put a translation into HTML as it is, and perhaps into an attribute.
_MARKUP = re.compile(r"<[^<>]*>|[<>]")


def is_code(code: str) -> bool:
    """Whether a catalog can have this name: that of a known language, without a region."""
    return bool(re.fullmatch("[a-z]{2,3}", code)) and code != "en" and localedata.exists(code)


def find(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob("*.po") if is_code(path.stem))


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, locale=path.stem, ignore_obsolete=True)


def forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    """List a message's singular and plurals, or its only form."""
    return list(text) if isinstance(text, tuple | list) else [text or ""]


def has_stray_percent(text: str) -> bool:
    return "%" in PLACEHOLDER.sub("", text.replace("%%", ""))


def fault(message: Message, plurals: int) -> str | None:
    """Say why a message's translation cannot be used, in a language with so many plural forms."""
    english, translated = forms(message.id), forms(message.string)
    if not all(translated) or (message.pluralizable and len(translated) != plurals):
        return "is not translated"
    if message.fuzzy:
        return "is marked as fuzzy"
    is_html = any(file.endswith(".html") for file, _ in message.locations)
    for index, text in enumerate(translated):
        is_singular = message.pluralizable and index == 0 and plurals > 1
        source = english[0] if is_singular else english[-1]
        # A singular may spell out its number, or not.
        free = {"num"} if is_singular else set()
        differing = set(PLACEHOLDER.findall(text)) ^ set(PLACEHOLDER.findall(source))
        if differing - free or has_stray_percent(text):
            return "has other placeholders than the English"
        if sorted(_MARKUP.findall(text)) != sorted(_MARKUP.findall(source)):
            return "has other markup than the English"
        if is_html and text.count('"') > source.count('"'):
            return "has straight quotation marks, which would end an HTML attribute"
    return None
