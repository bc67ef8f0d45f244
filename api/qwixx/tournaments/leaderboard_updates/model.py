"""How a leaderboard is stored: each player has a whole number as their key, and more is better."""

from typing import NamedTuple

# Two averages of up to 2**20 games each are equal, or else differ by at least 2**-40. So with
# this many bits after the point, keys compare exactly as the fractions do.
AVERAGE_BITS = 40
# Coarse to fine. Changing these takes a migration that refills the histograms.
HISTOGRAM_SHIFTS = {
    "rating": (5, 0),
    "wins": (5, 0),
    "average-score": (AVERAGE_BITS, AVERAGE_BITS - 6, 0),
    "best-score": (0,),
}


class Board(NamedTuple):
    metric: str
    layout: str | None = None

    @property
    def name(self) -> str:
        return f"{self.metric}/{self.layout}" if self.layout else self.metric


RATING = Board("rating")


class KeyChange(NamedTuple):
    """One player's key before and after a change. None is off the board."""

    board: Board
    before: int | None
    after: int | None
