"""A round's seating, and the request for one."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass

from qwixx.players.display_names import DisplayName
from qwixx.tournaments.unfinished.model import UnfinishedWarning

METHODS = ("avoid-repeats", "random", "standings", "near-standings", "manual")
LARGEST_SEED = 2**31 - 1


@dataclass(frozen=True, slots=True)
class SeatingRequest:
    method: str = METHODS[0]
    seed: int | None = None
    table_size: int | None = None
    tables: list[list[str]] | None = None
    replace: bool = False

    @property
    def uses_seed(self) -> bool:
        return self.method in ("avoid-repeats", "random")

    @property
    def uses_standings(self) -> bool:
        return self.method in ("standings", "near-standings")


# Players in seat order, by table number.
Tables = dict[int, tuple[str, ...]]


@dataclass(frozen=True, slots=True)
class Draw:
    """How a round's seating came about."""

    round: int
    method: str
    seed: int | None
    created_at: dt.datetime


@dataclass(frozen=True, slots=True)
class SeatedTable:
    table: int
    players: list[DisplayName]


@dataclass(frozen=True, slots=True)
class SeatingView:
    """A round's seating, with what is wrong with it, under the names that one reader may see."""

    round: int
    method: str
    seed: int | None
    created_at: dt.datetime
    tables: list[SeatedTable]
    repeats: list[SeatedTable]
    not_kept_apart: list[SeatedTable]
    unseated: list[DisplayName]
    absent: list[DisplayName]
    not_at_fixed_table: list[DisplayName]
    warnings: Sequence[UnfinishedWarning] = ()
