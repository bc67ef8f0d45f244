"""The turns of a made-up game, and the dice that they need."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from qwixx.rules.values import Dice, Turn


class Playthrough(NamedTuple):
    """The sheets in the order of play, and the turns that they play."""

    order: Sequence[int]
    turns: Sequence[Turn]


@lru_cache(maxsize=2048)  # games use the same few hundred again and again
def roll(white_sum: int, color: tuple[str, int] | None, faces: int) -> Dice:
    """A roll with this white sum, and with a colored die that gives the number in `color`.

    The dice that no move uses are left out.
    """
    if color is None:
        return Dice((white_sum // 2, white_sum - white_sum // 2))
    die, number = color
    white = max(1, max(white_sum, number) - faces)
    return Dice((white, white_sum - white), **{die: number - white})
