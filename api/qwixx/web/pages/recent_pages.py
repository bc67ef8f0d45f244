"""Keeps the pages that were drawn last, as a whole hall asks for the same one after each result."""

import threading
from collections.abc import Callable, Hashable

_MOST_BYTES = 16 * 1024 * 1024


class RecentPages:
    """Pages by key, of which the oldest go first. A key must change whenever its page does."""

    def __init__(self) -> None:
        self._pages: dict[Hashable, bytes] = {}
        self._size = 0
        self._guard = threading.Lock()

    def get(self, key: Hashable) -> bytes | None:
        return self._pages.get(key)

    def draw_once(self, key: Hashable, draw: Callable[[], str]) -> bytes:
        """Return the page that is kept under this key, or else draw it and keep it."""
        if (page := self.get(key)) is None:
            page = draw().encode()
            with self._guard:
                self._size += len(page) - len(self._pages.get(key, b""))
                self._pages[key] = page
                while self._size > _MOST_BYTES:
                    self._size -= len(self._pages.pop(next(iter(self._pages))))
        return page
