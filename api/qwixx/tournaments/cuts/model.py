"""Cuts and roll-offs."""

import datetime as dt
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from qwixx.patches import Patch
from qwixx.players.display_names import DisplayName
from qwixx.tournaments.rounds.model import Override
from qwixx.tournaments.scoring import ScoringSettings
from qwixx.tournaments.unfinished.model import UnfinishedWarning

CUT_METHODS = ("standings", "table-winners", "manual")
TIES = ("earlier-stage", "roll-off")


@dataclass(frozen=True, slots=True)
class StageChange:
    """What to set for the stage after a cut. What is not given stays as it is."""

    scoring: Patch[ScoringSettings]
    ties: str | None = None


@dataclass(frozen=True, slots=True)
class CutRequest:
    """`round_rules` apply to the new rounds. `override` is the reason for not waiting."""

    round_rules: Patch[Override]
    stage: StageChange
    method: str = CUT_METHODS[0]
    size: int | None = None
    player_ids: Sequence[str] = ()
    reason: str | None = None
    rounds: int = 1
    after_round: int | None = None
    table_size: int | None = None
    override: str | None = None


@dataclass(frozen=True, slots=True)
class Substitution:
    out_id: str
    in_id: str


@dataclass(frozen=True, slots=True)
class SubstitutionView:
    leaving: DisplayName
    joining: DisplayName


@dataclass(frozen=True, slots=True)
class CutView:
    """A cut and how it has drifted, under the names that one reader may see."""

    stage: int
    first_round: int
    created_at: dt.datetime
    method: str
    ties: str
    settings: ScoringSettings
    scoring_before: ScoringSettings
    players: list[DisplayName]
    substitutions: list[SubstitutionView]
    now_in: list[DisplayName]
    now_out: list[DisplayName]
    now_tied: list[DisplayName]
    warnings: Sequence[UnfinishedWarning] = ()


class CutDrift(NamedTuple):
    """How a cut would differ if it were made on today's results. Each holds player ids."""

    now_in: list[str]
    now_out: list[str]
    now_tied: list[str]


@dataclass(frozen=True)
class Cut:
    """A cut, and the stage that it starts.

    `scoring` is that stage's own, and `scoring_before` is pinned for the stage that the cut ended.
    None follows the tournament. `replaced` gives, for each substitute, who first had their seed.
    """

    stage: int
    first_round: int
    rounds_before: int | None
    created_at: dt.datetime
    player_ids: list[str]
    method: str = CUT_METHODS[0]
    ties: str = TIES[0]
    scoring: ScoringSettings | None = None
    scoring_before: ScoringSettings | None = None
    replaced: Mapping[str, str] = field(default_factory=dict)

    @cached_property
    def qualified(self) -> frozenset[str]:
        """The same players as a set, for looking many up."""
        return frozenset(self.player_ids)


@dataclass(frozen=True, slots=True)
class NumberedRollOff:
    number: int
    stage: int
    player_ids: Sequence[str]
