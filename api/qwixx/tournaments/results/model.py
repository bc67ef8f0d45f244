"""Results: as they are submitted, judged, stored and disputed."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from qwixx.accounts.audit.model import Authored
from qwixx.players.model import PlayerRef
from qwixx.rules import FinalSheet, Game


@dataclass(frozen=True, slots=True)
class Submission:
    """One table's outcome, not yet judged. `evidence` is in the order of `players`."""

    round: int
    table: int
    players: Sequence[PlayerRef]
    evidence: Sequence[FinalSheet] | Game
    ended_early: bool = False
    ruling: str | None = None


Json = dict[str, Any]


@dataclass(frozen=True, slots=True)
class ResultVersion(Authored):
    """A result as it stood after one change. Each list is in the order of `player_ids`."""

    result_id: str
    tournament_id: str
    version: int
    void: bool
    reason: str | None
    round: int
    table_number: int
    layout: str
    rules: str
    player_ids: list[str]
    sheets: list[Json]
    game: Json | None
    ended_early: bool
    ruling: str | None
    verdict: Json
    confirmed_at: dt.datetime | None

    @property
    def warning_codes(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(warning["code"] for warning in self.verdict["warnings"]))


@dataclass(frozen=True, slots=True)
class Dispute(Authored):
    id: str
    result_id: str
    version: int
    round: int
    table_number: int
    status: str
    player_ids: list[str | None]
    sheets: list[Json]
    game: Json | None
    ended_early: bool
    differences: list[Json]
