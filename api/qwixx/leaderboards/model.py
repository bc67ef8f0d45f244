"""A leaderboard and its rows."""

from dataclasses import dataclass
from typing import Any, NamedTuple

METRICS = ("rating", "wins", "average-score", "best-score")


@dataclass(frozen=True, slots=True)
class Leaderboard:
    """As LeaderboardSchema dumps it. The items are in their wire form, with public names."""

    metric: str
    layout: str | None
    minimum_games: int
    items: list[dict[str, Any]]
    next: str | None


class BoardRow(NamedTuple):
    key: int
    id: str
    games: int
    name: str
    public_name: str | None
