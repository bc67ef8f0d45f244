"""Strict fields. Each takes its description, and perhaps an example, for openapi.yaml."""

import datetime as dt
import re
from collections.abc import Collection
from fractions import Fraction
from typing import Any, Literal

from marshmallow import Schema, ValidationError, fields, validate

from qwixx import limits, names
from qwixx.languages import gettext, gettext_noop
from qwixx.rest.schemas.base import note_fault

# PostgreSQL cannot store NUL, UTF-8 cannot hold a lone surrogate, and terminals obey the rest.
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_MESSAGES = {
    "required": gettext_noop("This field is required."),
    "null": gettext_noop("Must not be null."),
}
ID_PATTERN = "[a-z0-9_]{1,40}"


def described(description: str, example: Any = None, **options: Any) -> dict[str, Any]:
    """Keyword arguments for any marshmallow field. `optional` marks an answer's rare member."""
    metadata = options.pop("metadata", {})
    if description:
        metadata["description"] = description
    if example is not None:
        metadata["example"] = example
    if options.pop("optional", False):
        metadata["optional"] = True
    return {"metadata": metadata, "error_messages": _MESSAGES, **options}


def read_text(value: Any, longest: int) -> str:
    if not isinstance(value, str):
        raise ValidationError(gettext("Must be a string."))
    if len(value) > longest:
        raise ValidationError(gettext("Must be at most %(most)s characters long.", most=longest))
    if found := _CONTROL.search(value):
        code = f"U+{ord(found[0]):04X}"
        raise ValidationError(gettext("Must not contain the character %(code)s.", code=code))
    if not value.strip():
        raise ValidationError(gettext("Must not be blank."))
    return value.strip()


def read_name(value: Any) -> str:
    # Checked on both sides, as tidying can empty a name or, rarely, lengthen it.
    return read_text(names.tidy(read_text(value, limits.NAME_LENGTH)), limits.NAME_LENGTH)


class Text(fields.String):
    def __init__(
        self,
        description: str = "",
        example: str | None = None,
        *,
        longest: int = limits.REASON_LENGTH,
        **options: Any,
    ) -> None:
        super().__init__(**described(description, example, **options))
        self.longest = longest

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> str:
        return read_text(value, self.longest)


class Name(Text):
    def __init__(self, description: str = "", example: str = "Ana", **options: Any) -> None:
        super().__init__(description, example, longest=limits.NAME_LENGTH, **options)

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> str:
        return read_name(value)


class Id(Text):
    def __init__(self, description: str = "", kind: str = "p", **options: Any) -> None:
        super().__init__(description, f"{kind}_7f2a9c04e1b85d36a0c4", longest=40, **options)


class Choice(fields.String):
    """One of some words. OpenAPI shows an open string, so that words can be added."""

    def __init__(self, description: str, words: Collection[str], **options: Any) -> None:
        self.words = [str(word) for word in words]
        known = ", ".join(f"`{word}`" for word in self.words)
        options.setdefault("example", self.words[0])
        super().__init__(**described(f"{description} Known values: {known}.", **options))

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> str:
        if value not in self.words:
            raise ValidationError(
                gettext("Must be one of: %(words)s.", words=", ".join(self.words))
            )
        return str(value)


class _Within(validate.Range):
    """A Range, as openapi.yaml shows it, whose refusal is worded when it is raised."""

    def __call__(self, value: Any) -> Any:
        if not self.min <= value <= self.max:
            raise ValidationError(
                gettext("Must be from %(least)s to %(most)s.", least=self.min, most=self.max)
            )
        return value


class Integer(fields.Integer):
    """A request's integer needs `within`, so that it fits its column."""

    def __init__(
        self,
        description: str = "",
        example: int = 1,
        *,
        within: tuple[int, int] | None = None,
        **options: Any,
    ) -> None:
        if within:
            options["validate"] = _Within(*within)
        super().__init__(**described(description, example, **options))

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> int:
        if type(value) is not int:
            raise ValidationError(gettext("Must be a whole number."))
        return value


class QueryInteger(Integer):
    def _deserialize(self, value: Any, *_: Any, **__: Any) -> int:
        return super()._deserialize(int(value) if re.fullmatch("-?[0-9]{1,18}", value) else value)


class Boolean(fields.Boolean):
    def __init__(self, description: str = "", example: bool = False, **options: Any) -> None:
        super().__init__(**described(description, example, **options))

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> bool:
        if type(value) is not bool:
            raise ValidationError(gettext("Must be true or false."))
        return value


class QueryBoolean(Boolean):
    def _deserialize(self, value: Any, *_: Any, **__: Any) -> bool:
        return super()._deserialize({"true": True, "false": False}.get(value))


class Date(fields.Date):
    def __init__(self, description: str = "", **options: Any) -> None:
        super().__init__(**described(description, "2026-03-14", **options))

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> dt.date:
        try:
            if re.fullmatch("[0-9]{4}-[0-9]{2}-[0-9]{2}", value):
                return dt.date.fromisoformat(value)
        except (TypeError, ValueError):
            pass
        raise ValidationError(gettext("Must be a date such as 2026-03-14."))


def in_calendar(moment: dt.datetime) -> None:
    """Refuse a time so near the calendar's ends that a change of zone would overflow."""
    if not 1970 <= moment.year < 9999:
        raise ValidationError(gettext("Must be from 1970 to 9998."))


class Timestamp(fields.DateTime):
    def __init__(self, description: str = "", **options: Any) -> None:
        super().__init__(**described(description, "2026-03-14T09:30:00Z", **options))

    def _serialize(self, value: dt.datetime | None, *_: Any, **__: Any) -> str | None:
        return value.astimezone(dt.UTC).strftime("%Y-%m-%dT%H:%M:%SZ") if value else None

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> dt.datetime:
        try:
            moment = dt.datetime.fromisoformat(value)
            if moment.tzinfo:
                return moment.astimezone(dt.UTC)
        except (TypeError, ValueError, OverflowError):
            pass
        raise ValidationError(
            gettext("Must be a time with its zone, such as 2026-03-14T09:30:00Z.")
        )


class List(fields.List[Any]):
    """A request's list needs `length`, which is checked before any item is read."""

    def __init__(
        self,
        item: fields.Field[Any],
        description: str = "",
        example: list[Any] | None = None,
        *,
        length: tuple[int, int] | None = None,
        counting: Literal["items", "players"] = "items",
        **options: Any,
    ) -> None:
        super().__init__(item, **described(description, example, **options))
        self.length, self.counting = length, counting

    def _deserialize(self, value: Any, *_: Any, **options: Any) -> list[Any]:
        if not isinstance(value, list):
            raise ValidationError(gettext("Must be a list."))
        if self.length and not self.length[0] <= len(value) <= self.length[1]:
            raise ValidationError(self._wrong_length(*self.length, len(value)))
        items = []
        faults: dict[str | int, Any] = {}
        for index, item in enumerate(value):
            try:
                items.append(self.inner.deserialize(item, **options))
            except ValidationError as error:
                note_fault(faults, index, error.messages)
        if faults:
            raise ValidationError(faults)
        return items

    def _wrong_length(self, least: int, most: int, given: int) -> str:
        sizes = {"least": least, "most": most, "given": given}
        if self.counting == "players":
            return gettext("Must have from %(least)s to %(most)s players, not %(given)s.", **sizes)
        if least == most:
            return gettext("Must have %(most)s items, not %(given)s.", **sizes)
        return gettext("Must have from %(least)s to %(most)s items, not %(given)s.", **sizes)


class Nested(fields.Nested):
    def __init__(
        self, schema: type[Schema], description: str = "", example: Any = None, **options: Any
    ) -> None:
        super().__init__(schema, **described(description, example, **options))


class Prepared(Nested):
    """A value that is in its wire form already. Its schema only documents it."""

    def _serialize(self, *args: Any, **_: Any) -> Any:
        return args[0]


class Points(fields.Float):
    """A number of up to four decimals. It is sent rounded to them, and whole where it is whole."""

    def __init__(self, description: str = "", example: float = 5, **options: Any) -> None:
        # Only requests are bounded: an answer holds sums.
        if options.pop("bounded", False):
            options["validate"] = _Within(-limits.POINTS, limits.POINTS)
        super().__init__(**described(description, example, **options))

    def _serialize(self, value: Any, *_: Any, **__: Any) -> Any:
        return rounded(value)

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Any:
        if type(value) not in (int, float) or round(value, 4) != value:
            raise ValidationError(gettext("Must be a number with at most four decimals."))
        return value


def rounded(value: Fraction | float | None) -> float | None:
    if value is None or isinstance(value, int):
        return value
    return rounded_ratio(*value.as_integer_ratio())


def rounded_ratio(numerator: Fraction | int, denominator: int) -> float:
    """Divide to four decimals, halves to even. Rounding a Fraction takes several times as long."""
    units, rest = divmod(numerator * 10_000, denominator)
    units += 2 * rest + units % 2 > denominator
    return units / 10_000 if units % 10_000 else units // 10_000
