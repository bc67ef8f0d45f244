"""Each player's metrics over the games of one stage.

Sums are kept as integers and divided once per player, because adding Fractions is slow.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from math import lcm
from typing import NamedTuple

from qwixx.competition.event import Adjustment, Result
from qwixx.competition.metrics import Exact, Figures
from qwixx.competition.scoring import DEFAULT_POINTS, Scoring, ratio, split_points


class RoundResult(NamedTuple):
    """One of a player's games, with the points that its place earned."""

    round: int
    table: int
    score: int
    place: int
    points: Exact


class RunningSums:
    """One player's running sums. `points` is in the ledger's units."""

    __slots__ = ("adjustment", "points", "results", "share", "share_denominator", "tables", "wins")

    def __init__(self) -> None:
        self.results: list[RoundResult] = []
        self.tables: list[list[RunningSums]] = []
        self.wins = self.points = self.share = 0
        self.share_denominator = 1
        self.adjustment: Exact = 0


class Ledger:
    """What everyone earned in a set of games."""

    def __init__(
        self, scoring: Scoring, results: Iterable[Result], adjustments: Iterable[Adjustment]
    ) -> None:
        self._scoring = scoring
        self._leading = scoring.metrics[0]
        own = (points.denominator for table in scoring.points.values() for points in table)
        # Any tie at any table splits its points into a whole number of these.
        self._units = lcm(*DEFAULT_POINTS) * lcm(*own)
        self._tallies: defaultdict[str, RunningSums] = defaultdict(RunningSums)
        self._add(results)
        for adjustment in adjustments:
            self._tallies[adjustment.player].adjustment += adjustment.amount
        self.is_empty = not self._tallies
        played = [tally for tally in self._tallies.values() if tally.results]
        self._common_games = lcm(*{len(tally.results) for tally in played})
        self._strength = {t: t.points * self._common_games // len(t.results) for t in played}

    def results(self, player: str) -> list[RoundResult]:
        return self._tallies[player].results

    def figures(self, player: str) -> Figures:
        tally = self._tallies[player]
        scores = [result.score for result in tally.results]
        total: Exact = sum(scores)
        average = ratio(total, len(scores)) if scores else None
        points = ratio(tally.points, self._units)
        if tally.adjustment and self._leading == "points":
            points += tally.adjustment
        elif tally.adjustment:
            total += tally.adjustment
        return Figures(
            games=len(scores),
            wins=tally.wins,
            total_score=total,
            best_score=max(scores, default=None),
            average_score=average,
            points=points,
            share=ratio(tally.share, 4 * tally.share_denominator),
            opponents_points=self._opponents_points(tally) if scores else None,
            adjustment=tally.adjustment,
        )

    def _add(self, results: Iterable[Result]) -> None:
        earned = cache(self._earned)
        for round_, table, seats in results:
            size = len(seats)
            places = [seat.place for seat in seats]
            tallies = [self._tallies[seat.player] for seat in seats]
            pot = sum([seat.score for seat in seats if seat.score > 0])
            for tally, (_, score, place) in zip(tallies, seats, strict=True):
                points, units = earned(size, place, places.count(place))
                tally.results.append(RoundResult(round_, table, score, place, points))
                tally.tables.append(tallies)
                tally.points += units
                tally.wins += place == 1
                # Count the share in quarters, so that an even share is 1 at a table of any size.
                if not pot:
                    tally.share += tally.share_denominator
                elif score > 0:
                    tally.share = tally.share * pot + score * size * tally.share_denominator
                    tally.share_denominator *= pot

    def _earned(self, size: int, place: int, tied: int) -> tuple[Exact, int]:
        points = split_points(self._scoring.table_points(size), place, tied)
        return points, int(points * self._units)

    def _opponents_points(self, tally: RunningSums) -> Exact:
        """Average the points per game of every opponent whom the player met.

        Adjustments are left out, so that nobody loses by an opponent's absence or penalty.
        """
        opponents = [
            self._strength[other] for table in tally.tables for other in table if other is not tally
        ]
        return ratio(sum(opponents), len(opponents) * self._common_games * self._units)
