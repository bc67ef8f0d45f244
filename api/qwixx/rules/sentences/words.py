"""What a sentence needs from a language, and English as the language that needs no catalog."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal, Protocol, Self

from qwixx.rules import wording

Details = Mapping[str, Any]


class Words(Protocol):
    """A language. Messages name their placeholders, and `ngettext` fills `%(num)s` by itself."""

    def gettext(self, message: str, /, **values: object) -> str: ...
    def ngettext(self, singular: str, plural: str, count: int, /, **values: object) -> str: ...
    def pgettext(self, context: str, message: str, /, **values: object) -> str: ...
    def translate(self, marked: str, /, **values: object) -> str: ...
    def listed(self, items: Iterable[object], last: Literal["and", "or"] = "and") -> str: ...


class _English:
    def gettext(self, message: str, /, **values: object) -> str:
        return message % values

    def ngettext(self, singular: str, plural: str, count: int, /, **values: object) -> str:
        return (singular if count == 1 else plural) % {"num": count, **values}

    def pgettext(self, context: str, message: str, /, **values: object) -> str:
        return message % values

    def translate(self, marked: str, /, **values: object) -> str:
        return marked % values if values else marked

    def listed(self, items: Iterable[object], last: Literal["and", "or"] = "and") -> str:
        return wording.listed(items, last)


ENGLISH: Words = _English()


def gettext_noop(message: str, /) -> str:
    """Mark an English constant for the catalogs."""
    return message


class Translatable(str):
    """An English sentence that remembers how it was made, to be said in another language too."""

    _marked: str
    _values: Mapping[str, object]

    @classmethod
    def of(cls, marked: str, /, **values: object) -> Self:
        """Fill a marked message. A value that is a list is spelled out as one."""
        sentence = cls(_filled(ENGLISH, marked, values))
        sentence._marked, sentence._values = marked, values
        return sentence

    def said_in(self, words: Words) -> str:
        return _filled(words, self._marked, self._values)


def _filled(words: Words, marked: str, values: Mapping[str, object]) -> str:
    spelled = {name: words.listed(v) if isinstance(v, list) else v for name, v in values.items()}
    return words.translate(marked, **spelled)


Wording = Callable[[Words, Details], str]
WORDINGS: dict[str, Wording] = {}


def words_its_code(function: Wording) -> Wording:
    """Register the function that words the findings whose code is its name."""
    WORDINGS[function.__name__] = function
    return function


def color(words: Words, name: str) -> str:
    """Name a row or a die."""
    match name:
        case "red":
            return words.pgettext("row or die in a sentence", "red")
        case "yellow":
            return words.pgettext("row or die in a sentence", "yellow")
        case "green":
            return words.pgettext("row or die in a sentence", "green")
        case "blue":
            return words.pgettext("row or die in a sentence", "blue")
    return "-".join(color(words, part) for part in name.split("_")) if "_" in name else name


def colors(words: Words, names: Iterable[str], last: Literal["and", "or"] = "and") -> str:
    return words.listed((color(words, name) for name in names), last)


def cell(words: Words, details: Details) -> str:
    """Name the cell at `row` and `number`, as in "red 6"."""
    return f"{color(words, details['row'])} {details['number']}"


def rule_set(words: Words, details: Details) -> str:
    match details["rules"]:
        case "relaxed":
            return words.pgettext("under the ... rules", "relaxed")
        case "official":
            return words.pgettext("under the ... rules", "official")
    return str(details["rules"])


def capitalized(sentence: str) -> str:
    """Begin a sentence with a capital, as it may begin with a row's name."""
    return sentence[:1].upper() + sentence[1:]
