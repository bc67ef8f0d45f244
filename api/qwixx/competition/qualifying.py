"""Who goes on to a final from several qualifying events."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple


class Places(NamedTuple):
    """One event's places: who has them, who passed one on, and who is level for those left."""

    taken: list[str]
    passed_on: list[str]
    tied: list[str]
    left: int


def qualify(
    events: Mapping[str, Mapping[str, int]],
    top: int,
    *,
    unavailable: Collection[tuple[str, str]] = (),
    preferred: Sequence[str] = (),
) -> dict[str, Places]:
    """Give out `top` places in each event, from its ranks by player, with the events by date.

    A player takes one place at most, and passes on any other. So do those in `unavailable`, as
    pairs of an event and a player. A tie across the line stays open, unless places elsewhere leave
    few enough of its players, or some of them are `preferred`, in that order.
    """
    place_of: dict[str, str] = {}
    left = dict.fromkeys(events, top)

    def next_in_line(event: str) -> list[str]:
        for level in _levels(events[event]):
            if free := [p for p in level if p not in place_of and (event, p) not in unavailable]:
                return free
        return []

    def give(event: str, players: Sequence[str]) -> bool:
        place_of.update(dict.fromkeys(players, event))
        left[event] -= len(players)
        return bool(players)

    def give_clear_places(event: str) -> bool:
        before = left[event]
        while left[event] and 0 < len(level := next_in_line(event)) <= left[event]:
            give(event, level)
        return left[event] < before

    def settle_tie(event: str) -> bool:
        level = set(next_in_line(event)) if left[event] else set()
        return give(event, [p for p in dict.fromkeys(preferred) if p in level][: left[event]])

    # A place in one event can thin out a tie in an earlier one. Preference comes last, so that a
    # player who is preferred, and also has a clear place, does not take a tied one.
    while sum(map(give_clear_places, events)) or any(map(settle_tie, events)):
        pass

    def places(event: str) -> Places:
        ranks = events[event]
        taken = [p for p in ranks if place_of.get(p) == event]
        tied = next_in_line(event) if left[event] else []
        reached = [*taken, *tied] if tied or not left[event] else list(ranks)
        line = max((ranks[p] for p in reached), default=0)
        passed_on = [
            p
            for p in ranks
            if ranks[p] <= line and (place_of.get(p, event) != event or (event, p) in unavailable)
        ]
        return Places(taken, passed_on, tied, left[event])

    return {event: places(event) for event in events}


def _levels(ranks: Mapping[str, int]) -> Iterator[list[str]]:
    """Group the players who share a rank, best first."""
    for _, level in groupby(sorted(ranks, key=ranks.__getitem__), ranks.__getitem__):
        yield list(level)
