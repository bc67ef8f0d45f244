"""Cuts and roll-offs."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple


@dataclass(frozen=True, slots=True)
class CutRequest:
    """`pad` may hold a `layout` and `rules`. `override` is the reason for not waiting."""

    size: int
    rounds: int = 1
    after_round: int | None = None
    table_size: int | None = None
    pad: dict[str, str] = field(default_factory=dict)
    override: str | None = None


class CutDrift(NamedTuple):
    """How a cut would differ if it were made on today's results. Each holds player ids."""

    now_in: list[str]
    now_out: list[str]
    now_tied: list[str]


@dataclass(frozen=True, slots=True)
class Cut:
    stage: int
    first_round: int
    rounds_before: int | None
    created_at: dt.datetime
    player_ids: list[str]


@dataclass(frozen=True, slots=True)
class NumberedRollOff:
    number: int
    stage: int
    player_ids: Sequence[str]
