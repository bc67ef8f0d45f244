"""A season's table: points by final rank in each event, with each player's best events counting."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from qwixx.competition.metrics import Exact
from qwixx.competition.scoring import check_points, split_points

DEFAULT_SERIES_POINTS = (25, 20, 16, 13, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1)


class SeriesResult(NamedTuple):
    event: str
    rank: int
    points: Exact
    counted: bool
    tied: bool = False


class SeriesStanding(NamedTuple):
    """One row of a series. `results` are in the order of the events."""

    player: str
    rank: int
    tied: bool
    points: Exact
    results: tuple[SeriesResult, ...]


def series_standings(
    events: Mapping[str, Mapping[str, int]],
    points: Sequence[Exact] = DEFAULT_SERIES_POINTS,
    best: int | None = None,
    *,
    by_best_results: bool = False,
) -> list[SeriesStanding]:
    """Rank a series from each event's final ranks by player, with the events in order of date.

    Players who share a rank split the points of the places they cover, and ranks past the end of
    `points` earn none. Only the `best` events count, the earlier of two equal ones first. Equal
    sums share a rank, unless `by_best_results` separates them: the better best rank is ahead, then
    the better second best, and so on through all events, counted or not.
    """
    check_points(points)
    if best is not None and best < 1:
        raise ValueError(f"At least one event must count, not {best}.")
    earned: defaultdict[str, list[SeriesResult]] = defaultdict(list)
    for event, ranks in events.items():
        sharing = Counter(ranks.values())
        for player, rank in ranks.items():
            share = split_points(points, rank, sharing[rank])
            earned[player].append(
                SeriesResult(event, rank, share, counted=False, tied=sharing[rank] > 1)
            )
    results = {player: _count_best(own, best) for player, own in earned.items()}
    sums = {player: sum(r.points for r in own if r.counted) for player, own in results.items()}

    def merit(player: str) -> tuple[Exact, list[int]]:
        ranks = sorted(result.rank for result in results[player]) if by_best_results else []
        return sums[player], [-rank for rank in ranks]

    rows: list[SeriesStanding] = []
    for (total, _), group in groupby(sorted(sums, key=merit, reverse=True), merit):
        level, rank = list(group), len(rows) + 1
        rows += [SeriesStanding(p, rank, len(level) > 1, total, results[p]) for p in level]
    return rows


def _count_best(results: list[SeriesResult], best: int | None) -> tuple[SeriesResult, ...]:
    counted = {result.event for result in sorted(results, key=lambda r: -r.points)[:best]}
    return tuple(result._replace(counted=result.event in counted) for result in results)
