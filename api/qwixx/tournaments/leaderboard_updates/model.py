"""A leaderboard, a player's totals, and a change to a player's key on a board."""

import datetime as dt
from collections.abc import Collection
from typing import NamedTuple

from qwixx import competition
from qwixx.tournaments.leaderboard_updates.metrics import (
    AVERAGE_BITS,
    AVERAGE_SCORE,
    PER_LAYOUT_METRICS,
    RATING,
    WIN_RATE,
    LeaderboardMetric,
)


class Board(NamedTuple):
    """One leaderboard: a metric and, if it is kept per layout, the layout."""

    metric: LeaderboardMetric
    layout: str | None = None

    @property
    def name(self) -> str:
        return f"{self.metric.id}/{self.layout}" if self.layout else self.metric.id


RATING_BOARD = Board(RATING)


class Totals(NamedTuple):
    """The sums of one player's games on one layout. Attributes are named like their columns."""

    games: int
    wins: int
    total_score: int
    # None on layouts that are not modelled: they may all differ, so their scores do not compare.
    best_score: int | None

    @property
    def average_key(self) -> int | None:
        if self.best_score is None or self.games < AVERAGE_SCORE.minimum_games:
            return None
        return (self.total_score << AVERAGE_BITS) // self.games

    @property
    def win_rate_key(self) -> int | None:
        if self.games < WIN_RATE.minimum_games:
            return None
        return (self.wins << AVERAGE_BITS) // self.games

    def keys_by_metric(self) -> dict[LeaderboardMetric, int | None]:
        """Give the player's key on each of the layout's boards. None keeps them off that board."""
        return {metric: getattr(self, metric.key_column) for metric in PER_LAYOUT_METRICS}


class KeyChange(NamedTuple):
    """One player's key before and after a change. None is off the board."""

    board: Board
    before: int | None
    after: int | None


class RatingPeriod(NamedTuple):
    """What is rated at once: a closed tournament, or the game of a ladder that `round` numbers.

    Periods are rated in the order in which they sort. A tournament's `moment` is its creation.
    """

    day: dt.date
    moment: dt.datetime
    tournament_id: str
    round: int = 0


class RatedGames(NamedTuple):
    """Who plays in a rating period. A ladder's game is read along with them, as its `only` one."""

    player_ids: Collection[str]
    only: competition.Result | None = None
