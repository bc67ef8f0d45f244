"""Where the points and the grid lines of a line chart go, in percent of its width and height."""

from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

_MOST_GAPS = 4


class Point(NamedTuple):
    value: int
    x: float
    y: float


class Chart(NamedTuple):
    points: list[Point]
    grid: list[Point]


def of(values: Sequence[int]) -> Chart:
    """For two values or more, from left to right."""
    steps = (digit * 10**power for power in count(1) for digit in (1, 2, 5))
    step = next(each for each in steps if each * _MOST_GAPS > max(values) - min(values))
    low, high = min(values) // step * step, (max(values) // step + 1) * step

    def point(value: int, x: float) -> Point:
        return Point(value, round(x, 2), round(100 * (high - value) / (high - low), 2))

    return Chart(
        [point(value, 100 * index / (len(values) - 1)) for index, value in enumerate(values)],
        [point(value, 0) for value in range(low, high + 1, step)],
    )
