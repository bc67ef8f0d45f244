"""Keyset paging. A cursor holds the sort key of the last item seen."""

import base64
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import orjson

from qwixx.languages import gettext
from qwixx.problems import InvalidRequest

T = TypeVar("T")
SortKey = Sequence[int | str]


@dataclass(frozen=True)
class Page(Generic[T]):
    items: list[T]
    next: str | None


@dataclass(frozen=True)
class Window:
    """Which page a caller asks for."""

    limit: int
    cursor: str | None = None

    def after(self, *kinds: type[int | str]) -> tuple[Any, ...] | None:
        """Decode the cursor into the last item's sort key, which must be made of these types."""
        if self.cursor is None:
            return None
        try:
            key = orjson.loads(base64.urlsafe_b64decode(self.cursor + "=="))
            if isinstance(key, list) and all(_fits(*pair) for pair in zip(key, kinds, strict=True)):
                return tuple(key)
        except ValueError:
            pass
        raise InvalidRequest.at("cursor", gettext("Must be the `next` of this list's last page."))

    def page(self, found: Sequence[T], sort_key: Callable[[T], SortKey]) -> Page[T]:
        """Make the page from a query that asked for one item more than the limit."""
        items = list(found[: self.limit])
        if len(found) <= self.limit:
            return Page(items, None)
        cursor = base64.urlsafe_b64encode(orjson.dumps(sort_key(items[-1])))
        return Page(items, cursor.decode().rstrip("="))

    def slice(self, everything: Sequence[T]) -> Page[T]:
        """Cut this page out of a list that is already whole in memory."""
        (start,) = self.after(int) or (0,)
        start = max(start, 0)
        end = start + self.limit
        return self.page(everything[start : end + 1], lambda _: (end,))


def _fits(part: Any, kind: type[int | str]) -> bool:
    if kind is int:
        return type(part) is int and abs(part) < 2**62
    return isinstance(part, str) and not re.search("[\x00\ud800-\udfff]", part)
