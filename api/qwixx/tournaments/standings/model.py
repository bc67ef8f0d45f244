"""A row of the standings, as one reader sees it."""

from dataclasses import dataclass
from typing import Literal

from qwixx.competition import Exact, Figures
from qwixx.players.display_names import DisplayName

Participation = Literal["played", "pending", "absent", "eliminated"]


@dataclass(frozen=True, slots=True)
class PlayerRound:
    """What became of a player in one round. Only a played round has a score, place and points."""

    round: int
    status: Participation
    table: int | None = None
    score: int | None = None
    place: int | None = None
    points: Exact | None = None


@dataclass(frozen=True, slots=True)
class StandingRow:
    """An entrant's rank and figures, the reason for that rank, and their rounds."""

    rank: int | None
    tied: bool
    player: DisplayName
    number: int
    status: str
    stage: int
    figures: Figures
    decided_by: str | None
    reason: str | None
    results: tuple[PlayerRound, ...]
