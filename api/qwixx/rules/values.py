"""What players write and roll. Nothing here is checked: the judging functions do that."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, Literal, NamedTuple

Evidence = Literal["log", "rows", "counts", "points", "total"]
Ending = Literal["locks", "penalties"]
Reachability = Literal["possible", "impossible", "undecided"]

MIN_PLAYERS = 2
MAX_PLAYERS = 5


class _NoRows(dict[str, Sequence[int]]):
    """The empty rows that all blank sheets share.

    A mapping proxy would do, but cannot be pickled or copied.
    """

    def _refuse(self, *_: Any, **__: Any) -> Any:
        raise TypeError("A blank sheet's rows cannot be changed. Make a new Sheet.")

    __setitem__ = __ior__ = setdefault = update = _refuse


class Sheet(NamedTuple):
    """One player's crosses: the numbers crossed in each row, in any order.

    `locks` are the lock symbols crossed on the paper. `claimed` is the player's own arithmetic:
    points by row or score line, `penalty_points` and `total`, each optional. The fields after that
    are only for the layouts that have them.
    """

    rows: Mapping[str, Sequence[int]] = _NoRows()
    penalties: int = 0
    player: str | None = None
    locks: Sequence[str] | None = None
    claimed: Mapping[str, int] | None = None
    lucky_numbers: Sequence[int] | None = None
    variant: str | None = None
    swaps: Sequence[int] | None = None
    doubles: Mapping[str, Sequence[int]] | None = None
    bar: Sequence[int] | None = None


class Tally(NamedTuple):
    """A final sheet without its crosses: exactly one of `counts`, `points` and `total`.

    Penalties left out are unknown beside `total`, and none beside `counts` or `points`. Those two
    go with `extras`, the points of any further score lines, and with `free_penalties` if these
    cost nothing. The other fields are as on a `Sheet`.
    """

    counts: Mapping[str, int] | None = None
    points: Mapping[str, int] | None = None
    total: int | None = None
    penalties: int | None = None
    player: str | None = None
    claimed: Mapping[str, int] | None = None
    locks: Sequence[str] | None = None
    lucky_numbers: Sequence[int] | None = None
    variant: str | None = None
    extras: Mapping[str, int] | None = None
    free_penalties: bool | None = None


FinalSheet = Sheet | Tally


class Dice(NamedTuple):
    """One roll. A colored die may be left out unless a move uses it."""

    white: tuple[int, int]
    red: int | None = None
    yellow: int | None = None
    green: int | None = None
    blue: int | None = None


class Cross(NamedTuple):
    """One number in one row. Only a `CrossWithChoice` has a `swap` or a `forced_row`."""

    row: str
    number: int

    @property
    def swap(self) -> int | None:
        return None

    @property
    def forced_row(self) -> str | None:
        return None


class _CrossAndChoice(NamedTuple):
    row: str
    number: int
    swap: int | None = None
    forced_row: str | None = None


class CrossWithChoice(_CrossAndChoice, Cross):  # type: ignore[misc]
    """A cross with the `swap` field that it uses, or the row chosen for the crosses that it forces.

    It is a class of its own so that a `Cross` stays a pair, which programs unpack and compare.
    """

    __slots__ = ()


@lru_cache(maxsize=1024, typed=True)  # logs have the same few dozen again and again
def cross_of(
    row: str, number: int, swap: int | None = None, forced_row: str | None = None
) -> Cross:
    """Make a `Cross`, or a `CrossWithChoice` if there is a choice."""
    if swap is None and forced_row is None:
        return Cross(row, number)
    return CrossWithChoice(row, number, swap, forced_row)


class Move(NamedTuple):
    """All that one player does in a turn. `Move()` is a pass."""

    white: Cross | None = None
    color: Cross | None = None
    color_first: bool = False


class LockedByOthers(NamedTuple):
    """Rows that the other players lock during the turn in which one move is judged.

    `before_white` is the work of an active player who took the color action first.
    """

    before_white: Sequence[str] = ()
    in_white: Sequence[str] = ()


class Turn(NamedTuple):
    """One roll and every player's move, in seat order."""

    dice: Dice
    moves: Sequence[Move]


class Game(NamedTuple):
    """A log of play. Seat 0 starts unless `first` or `opening_rolls` says otherwise.

    `lucky_numbers` and `variants` hold each seat's, on a layout that has them.
    """

    players: Sequence[str]
    turns: Sequence[Turn] = ()
    first: int | None = None
    opening_rolls: Sequence[int] | None = None
    lucky_numbers: Sequence[Sequence[int]] | None = None
    variants: Sequence[str] | None = None


class RowScore(NamedTuple):
    """What one color is scored on, lock and bonus crosses included, and what that is worth."""

    crosses: int
    points: int


class Score(NamedTuple):
    """A sheet's score. A part that the evidence does not show is None."""

    rows: Mapping[str, RowScore] | None
    penalty_points: int | None
    total: int
    evidence: Evidence

    @property
    def extras(self) -> Mapping[str, int] | None:
        """The points of each further score line, which only a `ScoreWithExtras` has."""
        return None


class _ScoreAndExtras(NamedTuple):
    rows: Mapping[str, RowScore] | None
    penalty_points: int | None
    total: int
    evidence: Evidence
    extras: Mapping[str, int]


class ScoreWithExtras(_ScoreAndExtras, Score):  # type: ignore[misc]
    """A score on a layout with further score lines. A `Score` stays as short as it was released."""

    __slots__ = ()
