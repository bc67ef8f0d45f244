"""Rounds, and how far they have got."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from qwixx.tournaments.entrants.model import Entrant

RoundStatus = Literal["not_seated", "seated", "playing", "free_seating", "complete"]


@dataclass(frozen=True, slots=True)
class Override:
    round: int
    layout: str | None = None
    rules: str | None = None


class RoundRules(NamedTuple):
    """The ids of the layout and rule set that a round is played on."""

    layout: str
    rules: str


class AwaitedTable(NamedTuple):
    """A seated table that is still to play, with the players who are present."""

    round: int
    table: int
    player_ids: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Round:
    """What a round is played on, and how far it has got."""

    round: int
    layout: str
    rules: str
    stage: int
    tables_seated: int | None
    tables_in: int
    tables_awaited: tuple[int, ...]
    status: RoundStatus
    current: bool
    next_to_seat: bool

    @property
    def tables_expected(self) -> int | None:
        """How many results a seated round will have once it is complete."""
        return None if self.tables_seated is None else self.tables_in + len(self.tables_awaited)


@dataclass(frozen=True, slots=True)
class Shortfall:
    """A round that lacks results: its awaited `tables` or, without a seating, these `players`'."""

    round: int
    tables: Sequence[int]
    players: Sequence[Entrant] = ()


@dataclass(frozen=True, slots=True)
class DisputedPoint:
    subject: str
    player_id: str | None
    row: str | None


@dataclass(frozen=True, slots=True)
class OpenDispute:
    """What a dispute is about. It has no figure, so that every scorekeeper may see it."""

    id: str
    differences: tuple[DisputedPoint, ...]


@dataclass(frozen=True, slots=True)
class TableProgress:
    """Whether a table's result is in, and whether it needs the organizer's attention."""

    table: int
    status: str
    result_id: str | None = None
    warnings: tuple[str, ...] = ()
    ruled: bool = False
    totals_checked: bool = False
    version: int | None = None
    player_ids: tuple[str, ...] = ()
    disputes: tuple[OpenDispute, ...] = ()


@dataclass(frozen=True, slots=True)
class RoundProgress(Round):
    """A round with each table that has a result or is awaited."""

    tables: tuple[TableProgress, ...]
