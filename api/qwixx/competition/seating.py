"""Seating one round at random, by standing or by hand, and judging any seating."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import combinations
from random import Random
from typing import Literal, NamedTuple, TypeVar

from qwixx.competition.first_seats import share_first_seats
from qwixx.competition.tables import MAX_SEATS, MIN_SEATS, USUAL_SEATS, Seating, fill_tables
from qwixx.languages import gettext

Pair = tuple[str, str]
T = TypeVar("T")


class Meeting(NamedTuple):
    """Two players at one table. The indexes point into the rounds that were examined."""

    round_index: int
    table_index: int
    players: Pair


class SeatingFault(NamedTuple):
    """One fault in a seating. `bad_table_size` names no player, and `not_seated` no table."""

    code: Literal["bad_table_size", "not_playing", "seated_twice", "not_seated"]
    table_index: int | None
    player: str | None


class Aversions:
    """How much two players should not meet: 1 for each past meeting, far more if kept apart."""

    KEPT_APART = 1_000

    def __init__(self, past: Iterable[Seating] = (), keep_apart: Iterable[Pair] = ()) -> None:
        self._to: defaultdict[str, dict[str, int]] = defaultdict(dict)
        for pair in keep_apart:
            self._add(pair, self.KEPT_APART)
        for seating in past:
            self.add_round(seating)

    def add_round(self, seating: Seating) -> None:
        for _, _, pair in _meetings([seating]):
            self._add(pair, 1)

    def at(self, player: str, table: Iterable[str]) -> int:
        own = self._to[player]
        return sum([own[other] for other in table if other in own])

    def of_swap(self, one: str, here: Sequence[str], other: str, there: Sequence[str]) -> int:
        """Work out the change if `one`, who sits `here`, swaps with `other`, who sits `there`."""
        gained = self.at(one, there) + self.at(other, here) - 2 * self._to[one].get(other, 0)
        return gained - self.at(one, here) - self.at(other, there)

    def _add(self, pair: Pair, amount: int) -> None:
        one, other = pair
        self._to[one][other] = self._to[other][one] = self._to[one].get(other, 0) + amount


def shuffled(items: Iterable[T], random: Random) -> list[T]:
    """Shuffle with `random()` alone, the one method whose sequence is stable across Pythons."""
    return sorted(items, key=lambda _: random.random())


def seat_at_random(players: Iterable[str], seed: int, table_size: int = USUAL_SEATS) -> Seating:
    """Seat players at random. The same seed gives the same seating, however they are listed."""
    return fill_tables(shuffled(sorted(players), Random(seed)), table_size)


def seat_by_standing(
    ranked: Sequence[str], table_size: int = USUAL_SEATS, past: Iterable[Seating] = ()
) -> Seating:
    """Seat the leaders at the first table, and so on down, sharing out the first seat."""
    return share_first_seats([fill_tables(ranked, table_size)], past)[0]


def swap_players(seating: Seating, one: str, other: str) -> Seating:
    if not all(any(player in table for table in seating) for player in (one, other)):
        raise ValueError(gettext("Only players who are seated in this round can swap seats."))
    swapped = {one: other, other: one}
    return tuple(tuple(swapped.get(player, player) for player in table) for table in seating)


def renumbered(seating: Seating, *, like: Seating) -> Seating:
    """Reorder the tables so that each has the number that most of its players had in `like`."""
    was_at = {player: at for at, table in enumerate(like[: len(seating)]) for player in table}
    stayers = Counter((was_at[p], table) for table in seating for p in table if p in was_at)
    waiting, placed = dict.fromkeys(seating), dict[int, tuple[str, ...]]()
    for (at, table), _ in stayers.most_common():
        if at not in placed and table in waiting:
            placed[at] = table
            del waiting[table]
    others = iter(waiting)
    return tuple(placed.get(at) or next(others) for at in range(len(seating)))


def check_seating(seating: Sequence[Sequence[str]], players: Collection[str]) -> list[SeatingFault]:
    """Everything that keeps a seating made by hand from seating each of `players` once."""
    faults = []
    playing, seated = set(players), set[str]()
    for index, table in enumerate(seating):
        if not MIN_SEATS <= len(table) <= MAX_SEATS:
            faults.append(SeatingFault("bad_table_size", index, None))
        for player in table:
            if player in seated:
                faults.append(SeatingFault("seated_twice", index, player))
            elif player not in playing:
                faults.append(SeatingFault("not_playing", index, player))
            seated.add(player)
    return faults + [SeatingFault("not_seated", None, p) for p in players if p not in seated]


def repeats(rounds: Iterable[Seating], past: Iterable[Seating] = ()) -> tuple[Meeting, ...]:
    """Every meeting in `rounds` of two players who have met before, there or in `past`."""
    met = {pair for _, _, pair in _meetings(past)}
    again = []
    for round_index, table_index, pair in _meetings(rounds):
        if pair in met:
            again.append(Meeting(round_index, table_index, pair))
        met.add(pair)
    return tuple(again)


def not_kept_apart(rounds: Iterable[Seating], keep_apart: Iterable[Pair]) -> tuple[Meeting, ...]:
    """Every meeting in `rounds` of a pair that should have been kept apart."""
    pairs = {(min(pair), max(pair)) for pair in keep_apart}
    return tuple(Meeting(*meeting) for meeting in _meetings(rounds) if meeting[2] in pairs)


def _meetings(rounds: Iterable[Seating]) -> Iterator[tuple[int, int, Pair]]:
    for round_index, tables in enumerate(rounds):
        for table_index, table in enumerate(tables):
            for pair in combinations(sorted(table), 2):
                yield round_index, table_index, pair
