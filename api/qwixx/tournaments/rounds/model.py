"""Rounds, and how far they have got."""

from dataclasses import dataclass
from typing import NamedTuple


@dataclass(frozen=True, slots=True)
class Override:
    round: int
    layout: str | None = None
    rules: str | None = None


class RoundRules(NamedTuple):
    """The ids of the layout and rule set that a round is played on."""

    layout: str
    rules: str


@dataclass(frozen=True, slots=True)
class Round:
    round: int
    layout: str
    rules: str
    stage: int
    tables_seated: int | None
    tables_in: int


@dataclass(frozen=True, slots=True)
class TableProgress:
    table: int
    status: str
    result_id: str | None = None
    warnings: tuple[str, ...] = ()
    ruled: bool = False
