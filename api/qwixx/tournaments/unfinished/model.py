"""What is unfinished when a round is seated by standing, a cut is made or a tournament closes."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from qwixx.tournaments.model import Tournament

UnfinishedCode = Literal["results_missing", "disputes_open", "games_missed"]


@dataclass(frozen=True, slots=True)
class UnfinishedRound:
    """A round, and the tables in question if they are known."""

    round: int
    tables: list[int]


@dataclass(frozen=True, slots=True)
class UnfinishedWarning:
    code: UnfinishedCode
    message: str
    rounds: Sequence[UnfinishedRound]


@dataclass(frozen=True, slots=True)
class ClosedTournament:
    tournament: Tournament
    warnings: Sequence[UnfinishedWarning]
