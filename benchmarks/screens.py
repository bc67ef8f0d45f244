"""Screens that keep themselves current, with the requests that the pages' scripts make."""

from collections.abc import Sequence

from benchmarks.events import Event
from benchmarks.load import Client, Request


class Screen:
    """Asks whether its first read has changed, and only then makes the others."""

    def __init__(self, reads: Sequence[Request]) -> None:
        self._first, *self._others = reads
        self._known: dict[str, str] = {}

    def refresh(self, client: Client) -> float:
        """Return how many milliseconds it took."""
        first = client.send(self._first._replace(headers={**self._first.headers, **self._known}))
        if first.status == 304:
            return first.ms
        self._known = {"If-None-Match": first.etag} if first.etag else {}
        return first.ms + sum(client.send(read).ms for read in self._others)


def projector(event: Event) -> Screen:
    return Screen([Request("GET", event.path.removeprefix("/v1") + "/projector")])


def scorekeepers_page(event: Event, round_: int) -> Screen:
    paths = ("", "/entrants", "/rounds", f"/rounds/{round_}/progress", f"/rounds/{round_}/seating")
    return Screen([Request("GET", event.path + path, None, event.signed) for path in paths])
