"""Each player's metrics over the games of one stage.

A metric is worked out for the whole field at once, when it is first asked for. Sums are kept as
integers and divided once, because adding Fractions is slow.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache, cached_property
from heapq import nlargest
from itertools import chain
from math import lcm
from typing import NamedTuple, TypeVar

from qwixx.competition.columns import Arrangement, grouping, picking, rows
from qwixx.competition.event import Adjustment
from qwixx.competition.games import Games
from qwixx.competition.metrics import METRICS, Exact, Figures
from qwixx.competition.scoring import DEFAULT_POINTS, Scoring, ratio

T = TypeVar("T")

# A figure as its numerator and denominator. With a denominator of 0, there is no figure yet.
_Quotient = tuple[int, int]


class RoundResult(NamedTuple):
    """One of a player's games, with the points that its place earned."""

    round: int
    table: int
    score: int
    place: int
    points: Exact


class Ledger:
    """The games of one stage, by player. A seat is known by its position in `games`.

    `seats` has those of the stage's `players`, and of anyone else who played in it. Every list of
    figures follows its order.
    """

    def __init__(
        self,
        scoring: Scoring,
        players: Iterable[str],
        games: Games,
        adjustments: Iterable[Adjustment],
    ) -> None:
        self.scoring = scoring
        self.leading = scoring.metrics[0]
        self.games = games
        seats = defaultdict[str, list[int]](list, {player: [] for player in players})
        for seat, player in enumerate(games.players):
            seats[player].append(seat)
        self.seats = dict(seats)
        self.adjustments: dict[str, Exact] = {}
        for player, amount, _ in adjustments:
            # Wins are whole, also if the amount was meant for another scoring.
            counted = int(amount) if self.leading == "wins" else amount
            self.adjustments[player] = self.adjustments.get(player, 0) + counted
        self.is_empty = not (games.rounds or self.adjustments)
        own = (points.denominator for table in scoring.points.values() for points in table)
        # Any tie at any table splits its points into a whole number of these.
        self._units = lcm(*DEFAULT_POINTS) * lcm(*own)
        self._earned = cache(scoring.earned)
        self._known: dict[str, list[_Quotient]] = {}
        self._rows: list[tuple[_Quotient, ...]] = []

    def quotients(self, metric: str) -> list[_Quotient]:
        """Work out everyone's figure for a metric. The leading one includes the adjustments."""
        if metric not in self._known:
            figures = getattr(self, f"_{metric}")()
            self._known[metric] = self._adjusted(figures) if metric == self.leading else figures
        return self._known[metric]

    def row(self, position: int) -> tuple[_Quotient, ...]:
        """Work out one player's `Figures`, not yet divided."""
        if not self._rows:
            games = [(len(own), 1) for own in self.seats.values()]
            metrics = map(self.quotients, METRICS)
            self._rows = list(zip(games, *metrics, self._adjustments, strict=True))
        return self._rows[position]

    @cached_property
    def counted(self) -> list[list[int]]:
        """Each player's seats that count: all of them, or under `best_games` the best."""
        if best := self.scoring.best_games:
            return [nlargest(best, own, key=self._worth) for own in self.seats.values()]
        return list(self.seats.values())

    def results(self, player: str) -> list[RoundResult]:
        """List a player's games in order."""
        games, pick = self.games, picking(self.seats.get(player, ()))
        columns = games.seat_rounds, games.seat_tables, games.scores, games.places
        return rows(RoundResult, *map(pick, columns), pick(self._points_earned))

    def result_at(self, seat: int) -> RoundResult:
        """Describe one seat's game, at no cost for the other games."""
        games = self.games
        game = bisect_right(games.bounds, seat) - 1
        score, place = games.scores[seat], games.places[seat]
        places = games.places[games.bounds[game] : games.bounds[game + 1]]
        points = self._earned(len(places), place, places.count(place))
        return RoundResult(games.rounds[game], games.tables[game], score, place, points)

    def _worth(self, seat: int) -> tuple[int, ...]:
        """Rate a game by what it adds to the leading metric, then by score and place."""
        score, place = self.games.scores[seat], self.games.places[seat]
        if self.leading == "points":
            return self._units_earned[seat], score, -place
        return self.leading == "wins" and place == 1, score, -place

    @cached_property
    def _units_earned(self) -> list[int]:
        """The points that each seat earned, in units."""

        @cache
        def at_table(places: tuple[int, ...]) -> list[int]:
            earned = (self._earned(len(places), place, places.count(place)) for place in places)
            return [points.numerator * self._units // points.denominator for points in earned]

        tables = self.games.by_game(tuple(self.games.places))
        return list(chain.from_iterable(map(at_table, tables)))

    @cached_property
    def _points_earned(self) -> list[Exact]:
        exact = {units: ratio(units, self._units) for units in set(self._units_earned)}
        return [exact[units] for units in self._units_earned]

    @cached_property
    def _adjustments(self) -> list[_Quotient]:
        return [self.adjustments.get(player, 0).as_integer_ratio() for player in self.seats]

    def _adjusted(self, figures: list[_Quotient]) -> list[_Quotient]:
        if not self.adjustments:
            return figures
        pairs = zip(figures, self._adjustments, strict=True)
        return [(n * per + amount * d, d * per) for (n, d), (amount, per) in pairs]

    @cached_property
    def _by_player(self) -> Arrangement:
        """A function that sorts a value for each seat into those that count for each player."""
        return grouping(self.counted)

    @cached_property
    def _scores(self) -> Sequence[Sequence[int]]:
        return self._by_player(self.games.scores)

    @cached_property
    def _sizes(self) -> Sequence[Sequence[int]]:
        return self._by_player(self.games.for_each_seat(self.games.sizes))

    # One method for each of the METRICS, by its name.

    def _wins(self) -> list[_Quotient]:
        return [(own.count(1), 1) for own in self._by_player(self.games.places)]

    def _total_score(self) -> list[_Quotient]:
        return [(sum(own), 1) for own in self._scores]

    def _best_score(self) -> list[_Quotient]:
        return [(max(own), 1) if own else (0, 0) for own in self._scores]

    def _average_score(self) -> list[_Quotient]:
        return [(sum(own), len(own)) for own in self._scores]

    def _points(self) -> list[_Quotient]:
        return [(sum(own), self._units) for own in self._by_player(self._units_earned)]

    def _share(self) -> list[_Quotient]:
        """Add up each player's shares of the pots: all that a table scored, but for negatives."""
        pots = self.games.table_sums([score if score > 0 else 0 for score in self.games.scores])
        return list(map(_sum_of_shares, self._scores, self._by_player(pots), self._sizes))

    def _opponents_points(self) -> list[_Quotient]:
        """Average the points per game of every opponent whom each player met.

        Adjustments are left out, so that nobody loses by an opponent's absence or penalty.
        """
        played = grouping(self.seats.values()) if self.scoring.best_games else self._by_player
        earned = played(self._units_earned)
        common = lcm(*{len(own) for own in earned if own})
        # A player's strength is what they would earn in `common` games.
        strengths = [sum(own) * common // (len(own) or 1) for own in earned]
        strength_of = dict(zip(self.seats, strengths, strict=True))
        seated = [strength_of[player] for player in self.games.players]
        tables = self._by_player(self.games.table_sums(seated))
        return [
            (sum(met) - len(met) * own, (sum(sizes) - len(sizes)) * common * self._units)
            for own, met, sizes in zip(strengths, tables, self._sizes, strict=True)
        ]

    def tallies(self, players: Iterable[str]) -> dict[str, "Tally"]:
        positions = {player: position for position, player in enumerate(self.seats)}
        return {player: Tally(self, player, positions[player]) for player in players}


def _sum_of_shares(scores: Sequence[int], pots: Sequence[int], sizes: Sequence[int]) -> _Quotient:
    """Add up one player's shares in quarters, so that an even share is 1 at a table of any size."""
    quarters, common = 0, 1
    for score, pot, size in zip(scores, pots, sizes, strict=True):
        if not pot:
            quarters += common
        elif score > 0 and common % pot:
            quarters, common = quarters * pot + common * (score * size), common * pot
        elif score > 0:
            quarters += common // pot * (score * size)
    return quarters, 4 * common


class Tally:
    """One player's figures in one stage. The leading metric includes `adjustment`.

    `games` is how many they played. Under `best_games`, the metrics cover only the best of those.
    """

    __slots__ = ("_ledger", "_player", "_position", "adjustment", "games")

    def __init__(self, ledger: Ledger, player: str, position: int) -> None:
        self._ledger = ledger
        self._position = position
        self._player = player
        self.games = len(ledger.seats[player])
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
        counted, games = self._ledger.counted[self._position], self._ledger.games
        if len(counted) == self.games:
            return []
        dropped = set(self._ledger.seats[self._player]).difference(counted)
        return [games.seat_rounds[seat] for seat in sorted(dropped)]

    def of(self, metric: str) -> Exact | None:
        """Work out the figure for the metric of this name."""
        n, d = self._ledger.quotients(metric)[self._position]
        return n if d == 1 else ratio(n, d) if d else None

    def figures(self) -> Figures:
        """Work out every figure exactly."""
        return Figures._make(self.figures_by(ratio))

    def figures_by(self, divide: Callable[[int, int], T]) -> list[T | int | None]:
        """List the `Figures` as `divide` makes them. One that rounds spares making Fractions."""
        quotients = self._ledger.row(self._position)
        return [n if d == 1 else divide(n, d) if d else None for n, d in quotients]
