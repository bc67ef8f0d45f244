"""A page of a leaderboard, and its rows."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from qwixx.players.display_names import DisplayName
from qwixx.tournaments.leaderboard_updates.metrics import LeaderboardMetric


class StoredRow(NamedTuple):
    """A player's row as the database has it: with their key, and without a rank."""

    key: int
    id: str
    games: int
    name: str
    public_name: str | None


class BoardSlice(NamedTuple):
    """Rows that follow one another, with the rank of the first and of the next lower key."""

    rows: list[StoredRow]
    first_rank: int = 1
    next_rank: int = 1


@dataclass(frozen=True, slots=True)
class LeaderboardRow:
    rank: int
    tied: bool
    player: DisplayName
    value: int | Fraction
    games: int
    provisional: bool


@dataclass(frozen=True, slots=True)
class Leaderboard:
    """One page of a board, under the names that the public sees."""

    metric: LeaderboardMetric
    layout: str | None
    minimum_games: int
    items: list[LeaderboardRow]
    next: str | None
