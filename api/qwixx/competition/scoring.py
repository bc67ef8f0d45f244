"""How a tournament turns places into points, and which metrics rank its players."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import pairwise

from qwixx.competition.metrics import METRICS, Exact
from qwixx.languages import gettext, translate

METHODS: Mapping[str, tuple[str, ...]] = {
    "total-score": ("total_score", "wins", "best_score"),
    "placement": ("points", "share", "total_score"),
    "average-score": ("average_score", "wins", "best_score"),
    "wins": ("wins", "average_score", "best_score"),
}
DEFAULT_POINTS: Mapping[int, tuple[int, ...]] = {
    2: (5, 1),
    3: (5, 3, 1),
    4: (5, 3, 2, 1),
    5: (5, 4, 3, 2, 1),
}


def ratio(numerator: Exact, denominator: int) -> Exact:
    """Divide exactly. A whole quotient is an int, which is far quicker to add and compare."""
    whole, rest = divmod(numerator, denominator)
    return Fraction(numerator, denominator) if rest else whole


def split_points(points: Sequence[Exact], place: int, tied: int) -> Exact:
    """Split the points among `tied` players who share `place`. Places past the list earn none."""
    return ratio(sum(points[place - 1 : place - 1 + tied]), tied)


def check_points(points: Sequence[Exact]) -> None:
    if any(better < worse for better, worse in pairwise(points)):
        raise ValueError(gettext("A place cannot earn more points than the place above it."))


@dataclass(frozen=True)
class Scoring:
    """A scoring method and an organizer's changes to it. Raises ValueError if they make no sense.

    `points` replaces the default points of the table sizes it names. `tie_breaks` replaces the
    metrics that follow the method's leading one. A player with fewer than `minimum_games` ranks
    behind all who have that many. With `best_games`, only so many of a player's games count.
    """

    method: str = "total-score"
    points: Mapping[int, Sequence[Exact]] = field(default_factory=dict)
    tie_breaks: Sequence[str] | None = None
    minimum_games: int | None = None
    best_games: int | None = None

    def __post_init__(self) -> None:
        if self.method not in METHODS:
            raise ValueError(f"The scoring must be one of: {', '.join(METHODS)}.")
        for size, points in self.points.items():
            if size not in DEFAULT_POINTS:
                raise ValueError(f"A table seats 2 to 5 players, not {size}.")
            if len(points) != size:
                raise ValueError(f"A table of {size} needs points for exactly {size} places.")
            check_points(points)
        for position, metric in enumerate(self.metrics):
            if metric not in METRICS:
                raise ValueError(f"A tie-break must be one of: {', '.join(METRICS)}.")
            if metric in self.metrics[:position]:
                words = translate(METRICS[metric].words)
                raise ValueError(
                    gettext(
                        "Players are already ranked by %(metric)s; it cannot break a tie.",
                        metric=words,
                    )
                )

    @cached_property
    def metrics(self) -> tuple[str, ...]:
        """The leading metric, then the tie-breaks in order."""
        leading, *usual = METHODS[self.method]
        return (leading, *(usual if self.tie_breaks is None else self.tie_breaks))

    def table_points(self, size: int) -> Sequence[Exact]:
        return self.points.get(size, DEFAULT_POINTS[size])

    def earned(self, size: int, place: int, tied: int) -> Exact:
        """Work out the points for each of `tied` players who share a place at a table."""
        return split_points(self.table_points(size), place, tied)
