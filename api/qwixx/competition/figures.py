"""Each player's metrics over the games of one stage.

A figure is worked out when it is first asked for, as most readers want a few figures of a few
players. Sums are kept as integers and divided once, because adding Fractions is slow.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from heapq import nlargest
from math import lcm
from operator import attrgetter
from typing import NamedTuple, TypeVar

from qwixx.competition.event import Adjustment, Result
from qwixx.competition.metrics import METRICS, Exact, Figures
from qwixx.competition.scoring import DEFAULT_POINTS, Scoring, ratio, split_points

T = TypeVar("T")

_PLAYER, _PLACE = attrgetter("player"), attrgetter("place")
# A figure as its numerator and denominator.
_Quotient = tuple[int, int]
_NO_FIGURE = (0, 0)


class RoundResult(NamedTuple):
    """One of a player's games, with the points that its place earned."""

    round: int
    table: int
    score: int
    place: int
    points: Exact


class _Prize(NamedTuple):
    points: Exact
    units: int


class Ledger:
    """The games of one stage, by player. A game is known by its position in `results`."""

    def __init__(
        self, scoring: Scoring, results: Sequence[Result], adjustments: Iterable[Adjustment]
    ) -> None:
        self.scoring = scoring
        self.leading = scoring.metrics[0]
        self.results = results
        # Game, score and place in turn, as one flat list is the quickest to fill.
        entries: defaultdict[str, list[int]] = defaultdict(list)
        for game, result in enumerate(results):
            for seat in result.seats:
                entries[seat.player] += game, seat.score, seat.place
        self.entries = dict(entries)
        self.adjustments: dict[str, Exact] = {}
        for player, amount, _ in adjustments:
            # Wins are whole, also if the amount was meant for another scoring.
            counted = int(amount) if self.leading == "wins" else amount
            self.adjustments[player] = self.adjustments.get(player, 0) + counted
        self.is_empty = not (results or self.adjustments)
        own = (points.denominator for table in scoring.points.values() for points in table)
        # Any tie at any table splits its points into a whole number of these.
        self.units = lcm(*DEFAULT_POINTS) * lcm(*own)
        self._prizes_by_places: dict[tuple[int, ...], dict[int, _Prize]] = {}

    def best_entries(self, player: str, count: int) -> list[int]:
        """Pick the games that add most to the leading metric, then by score, place and age."""

        def worth(entry: tuple[int, int, int]) -> tuple[int, ...]:
            game, score, place = entry
            if self.leading == "points":
                return self.prizes[game][place].units, score, -place
            return self.leading == "wins" and place == 1, score, -place

        own = self.entries[player]
        best = nlargest(count, zip(own[0::3], own[1::3], own[2::3], strict=True), key=worth)
        return [value for entry in best for value in entry]

    def prizes_in(self, game: int) -> dict[int, _Prize]:
        """Work out what each place earned in one game."""
        places = tuple(sorted(map(_PLACE, self.results[game].seats)))
        if places not in self._prizes_by_places:
            offered = self.scoring.table_points(len(places))
            earned = {place: split_points(offered, place, places.count(place)) for place in places}
            self._prizes_by_places[places] = {
                place: _Prize(each, int(each * self.units)) for place, each in earned.items()
            }
        return self._prizes_by_places[places]

    @cached_property
    def prizes(self) -> list[dict[int, _Prize]]:
        """What each place earned, in each game."""
        return list(map(self.prizes_in, range(len(self.results))))

    @cached_property
    def points(self) -> dict[str, int]:
        """The points of everyone who has played, in units."""
        sums = dict.fromkeys(self.entries, 0)
        for result, prizes in zip(self.results, self.prizes, strict=True):
            for seat in result.seats:
                sums[seat.player] += prizes[seat.place].units
        return sums

    @cached_property
    def sizes(self) -> list[int]:
        """How many played in each game."""
        return [len(result.seats) for result in self.results]

    @cached_property
    def pots(self) -> list[int]:
        """All that was scored in each game. A negative score counts as 0."""
        return [sum([s.score for s in result.seats if s.score > 0]) for result in self.results]

    @cached_property
    def common_games(self) -> int:
        """A number that every player's count of games divides."""
        return lcm(*{len(own) // 3 for own in self.entries.values()})

    @cached_property
    def strengths(self) -> dict[str, int]:
        """The points that each player would earn in `common_games`, in units."""
        common = self.common_games
        return {p: self.points[p] * common // (len(own) // 3) for p, own in self.entries.items()}

    @cached_property
    def table_strengths(self) -> list[int]:
        """The strengths of each game's players, added up."""
        strength = self.strengths.__getitem__
        return [sum(map(strength, map(_PLAYER, result.seats))) for result in self.results]


class Tally:
    """One player's figures in one stage. The leading metric includes `adjustment`.

    `games` is how many they played. Under `best_games`, the metrics cover only the best of those.
    """

    __slots__ = ("_games", "_ledger", "_places", "_player", "_scores", "adjustment", "games")

    def __init__(self, ledger: Ledger, player: str) -> None:
        self._ledger = ledger
        self._player = player
        own = ledger.entries.get(player, ())
        self.games = len(own) // 3
        if (best := ledger.scoring.best_games) and self.games > best:
            own = ledger.best_entries(player, best)
        self._games, self._scores, self._places = own[0::3], own[1::3], own[2::3]
        self.adjustment = ledger.adjustments.get(player, 0)

    @property
    def scoring(self) -> Scoring:
        return self._ledger.scoring

    @property
    def has_started(self) -> bool:
        """Whether there is anything to rank. A bye counts like a game, but makes no average."""
        return self.games > 0 or (self.adjustment > 0 and self._ledger.leading != "average_score")

    @property
    def games_short(self) -> int:
        """How many more games the player needs to reach the minimum."""
        return max((self._ledger.scoring.minimum_games or 0) - self.games, 0)

    @property
    def dropped_rounds(self) -> list[int]:
        """The rounds whose games are not among the player's best, and so do not count."""
        if len(self._games) == self.games:
            return []
        dropped = set(self._ledger.entries[self._player][0::3]).difference(self._games)
        return [self._ledger.results[game].round for game in sorted(dropped)]

    def of(self, metric: str) -> Exact | None:
        """Work out the figure for the metric of this name."""
        return self._figure(metric, ratio)

    def _figure(self, metric: str, divide: Callable[[Exact, int], T]) -> T | int | None:
        numerator, denominator = _FORMULAS[metric](self)
        if not denominator:
            return None
        if self.adjustment and metric == self._ledger.leading:
            return divide(numerator + self.adjustment * denominator, denominator)
        return numerator if denominator == 1 else divide(numerator, denominator)

    def figures(self) -> Figures:
        """Work out every figure exactly."""
        return Figures._make(self.figures_by(ratio))

    def figures_by(self, divide: Callable[[Exact, int], T]) -> list[T | int | None]:
        """List the `Figures` as `divide` makes them. One that rounds spares making Fractions."""
        metrics = [self._figure(metric, divide) for metric in _FORMULAS]
        return [self.games, *metrics, divide(self.adjustment, 1)]

    def results(self, last: int | None = None) -> list[RoundResult]:
        """List the player's games in order: all of them, or only the `last` few."""
        ledger, results = self._ledger, self._ledger.results
        first = 0 if last is None else max(self.games - last, 0)
        own = ledger.entries.get(self._player, [])[3 * first :]
        prizes = ledger.prizes if last is None else {g: ledger.prizes_in(g) for g in own[0::3]}
        entries = zip(own[0::3], own[1::3], own[2::3], strict=True)
        return [
            RoundResult(results[g].round, results[g].table, score, place, prizes[g][place].points)
            for g, score, place in entries
        ]

    def _wins(self) -> _Quotient:
        return self._places.count(1), 1

    def _total_score(self) -> _Quotient:
        return sum(self._scores), 1

    def _best_score(self) -> _Quotient:
        return (max(self._scores), 1) if self.games else _NO_FIGURE

    def _average_score(self) -> _Quotient:
        return (sum(self._scores), len(self._scores)) if self.games else _NO_FIGURE

    def _points(self) -> _Quotient:
        ledger = self._ledger
        if len(self._games) == self.games:
            units = ledger.points.get(self._player, 0)
        else:
            counted = zip(self._games, self._places, strict=True)
            units = sum(ledger.prizes[game][place].units for game, place in counted)
        return units, ledger.units

    def _share(self) -> _Quotient:
        """Add up the shares in quarters, so that an even share is 1 at a table of any size."""
        pots, sizes = self._ledger.pots, self._ledger.sizes
        common = lcm(*{pots[game] or 1 for game in self._games})
        quarters = 0
        for game, score in zip(self._games, self._scores, strict=True):
            if score > 0:
                quarters += common // pots[game] * (score * sizes[game])
            elif not pots[game]:
                quarters += common
        return quarters, 4 * common

    def _opponents_points(self) -> _Quotient:
        """Average the points per game of every opponent whom the player met.

        Adjustments are left out, so that nobody loses by an opponent's absence or penalty.
        """
        if not self.games:
            return _NO_FIGURE
        ledger, games = self._ledger, len(self._games)
        seats = sum(map(ledger.sizes.__getitem__, self._games))
        seated = sum(map(ledger.table_strengths.__getitem__, self._games))
        theirs = seated - games * ledger.strengths[self._player]
        return theirs, (seats - games) * ledger.common_games * ledger.units


_FORMULAS: dict[str, Callable[[Tally], _Quotient]] = {
    name: getattr(Tally, f"_{name}") for name in METRICS
}
