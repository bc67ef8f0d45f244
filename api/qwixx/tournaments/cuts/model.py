"""Cuts and roll-offs."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from qwixx.patches import Patch
from qwixx.players.display_names import DisplayName
from qwixx.tournaments.rounds.model import Override


@dataclass(frozen=True, slots=True)
class CutRequest:
    """`round_rules` apply to the new rounds. `override` is the reason for not waiting."""

    size: int
    round_rules: Patch[Override]
    rounds: int = 1
    after_round: int | None = None
    table_size: int | None = None
    override: str | None = None


@dataclass(frozen=True, slots=True)
class MissingResults:
    """A round that lacks results, with its `tables` that are not in if it is seated."""

    round: int
    tables: list[int]


@dataclass(frozen=True, slots=True)
class CutView:
    """A cut and how it has drifted, under the names that one reader may see."""

    stage: int
    first_round: int
    created_at: dt.datetime
    players: list[DisplayName]
    now_in: list[DisplayName]
    now_out: list[DisplayName]
    now_tied: list[DisplayName]


class CutDrift(NamedTuple):
    """How a cut would differ if it were made on today's results. Each holds player ids."""

    now_in: list[str]
    now_out: list[str]
    now_tied: list[str]


@dataclass(frozen=True)
class Cut:
    stage: int
    first_round: int
    rounds_before: int | None
    created_at: dt.datetime
    player_ids: list[str]

    @cached_property
    def qualified(self) -> frozenset[str]:
        """The same players as a set, for looking many up."""
        return frozenset(self.player_ids)


@dataclass(frozen=True, slots=True)
class NumberedRollOff:
    number: int
    stage: int
    player_ids: Sequence[str]
