"""A tournament's games as columns, which are far quicker to read and to add up than objects."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, chain, repeat
from operator import sub
from typing import NamedTuple

from qwixx.competition.columns import Arrangement, rows, splitting


class Seat(NamedTuple):
    """One player's outcome at a table. Equal scores share a place: 1, 1, 3, 4."""

    player: str
    score: int
    place: int


class Result(NamedTuple):
    """A judged game of two to five seats."""

    round: int
    table: int
    seats: Sequence[Seat]


@dataclass(frozen=True)
class Games:
    """Results in order of round. Iterating gives each as a `Result`.

    `rounds` and `tables` have a value for each game. `players`, `scores` and `places` have one for
    each seat, game after game. `bounds` is where each game's seats start, and where the last end.
    """

    rounds: Sequence[int]
    tables: Sequence[int]
    bounds: Sequence[int]
    players: Sequence[str]
    scores: Sequence[int]
    places: Sequence[int]

    @classmethod
    def of(cls, results: Iterable[Result]) -> "Games":
        """Put results into columns, unless they already are."""
        if isinstance(results, Games):
            return results
        ordered = sorted(results, key=lambda result: result.round)
        seats = [seat for result in ordered for seat in result.seats]
        return cls(
            rounds=[result.round for result in ordered],
            tables=[result.table for result in ordered],
            bounds=[0, *accumulate(len(result.seats) for result in ordered)],
            players=[seat.player for seat in seats],
            scores=[seat.score for seat in seats],
            places=[seat.place for seat in seats],
        )

    def __iter__(self) -> Iterator[Result]:
        seats = rows(Seat, self.players, self.scores, self.places)
        return iter(rows(Result, self.rounds, self.tables, self.by_game(seats)))

    def between(self, first_round: int, next_round: float) -> "Games":
        """Take the games from one round up to another, which is left out."""
        first, end = bisect_left(self.rounds, first_round), bisect_left(self.rounds, next_round)
        if end - first == len(self.rounds):
            return self
        seats = slice(self.bounds[first], self.bounds[end])
        return Games(
            self.rounds[first:end],
            self.tables[first:end],
            [bound - seats.start for bound in self.bounds[first : end + 1]],
            self.players[seats],
            self.scores[seats],
            self.places[seats],
        )

    @cached_property
    def sizes(self) -> list[int]:
        """How many played in each game."""
        return list(map(sub, self.bounds[1:], self.bounds))

    def for_each_seat(self, column: Iterable[int]) -> list[int]:
        """Repeat a value for each game as often as that game has seats."""
        return list(chain.from_iterable(map(repeat, column, self.sizes)))

    @cached_property
    def seat_rounds(self) -> list[int]:
        return self.for_each_seat(self.rounds)

    @cached_property
    def seat_tables(self) -> list[int]:
        return self.for_each_seat(self.tables)

    @cached_property
    def by_game(self) -> Arrangement:
        """A function that splits a value for each seat into those of each game."""
        return splitting(self.sizes)

    def table_sums(self, column: Sequence[int]) -> list[int]:
        """Replace each seat's value by the sum of those at its table."""
        return self.for_each_seat(map(sum, self.by_game(column)))
