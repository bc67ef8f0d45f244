"""Rearranging columns of values in one step, which is several times as quick as a loop."""

from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import accumulate, chain, repeat
from operator import itemgetter
from typing import Any, TypeVar

_Row = TypeVar("_Row", bound=tuple[object, ...])

Arrangement = Callable[[Sequence[Any]], tuple[Any, ...]]


def picking(positions: Sequence[int | slice]) -> Arrangement:
    """Make a function that picks what a column has at these positions."""
    if len(positions) > 1:
        return itemgetter(*positions)
    # With fewer, itemgetter gives no tuple.
    return lambda column: tuple(column[position] for position in positions)


def splitting(sizes: Sequence[int]) -> Arrangement:
    """Make a function that cuts a column into runs of these sizes."""
    ends = list(accumulate(sizes))
    return picking(list(map(slice, [0, *ends], ends)))


def grouping(groups: Collection[Sequence[int]]) -> Arrangement:
    """Make a function that picks a column's values for each of these groups of positions."""
    pick, split = picking(list(chain.from_iterable(groups))), splitting(list(map(len, groups)))
    return lambda column: split(pick(column))


def rows(kind: type[_Row], *columns: Iterable[object]) -> list[_Row]:
    """Make named tuples from a column for each field, without a call into Python for each."""
    return list(map(tuple.__new__, repeat(kind), zip(*columns, strict=True)))
