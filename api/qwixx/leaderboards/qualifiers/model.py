"""Invitations to a series, who has joined one, and who has qualified."""

import datetime as dt
from dataclasses import dataclass
from typing import Literal

from qwixx.leaderboards.careers.model import TournamentName
from qwixx.players.display_names import DisplayName

QualifyingStatus = Literal["new", "entered", "tied", "qualified_elsewhere", "unavailable"]


@dataclass(frozen=True)
class Invitation:
    id: str
    series_id: str
    uses_left: int
    expires_at: dt.datetime
    created_at: dt.datetime


@dataclass(frozen=True)
class IssuedInvitation(Invitation):
    """A new invitation with its secret, which is never known again: only its hash is stored."""

    secret: str


@dataclass(frozen=True, slots=True)
class Membership:
    """A tournament's place in a series, with as much of the series as its organizer may know."""

    tournament_id: str
    series_id: str
    series_name: str
    series_organizer: str


@dataclass(frozen=True, slots=True)
class QualifyingOrder:
    """Whom to enter in a final. `player_ids` are those who get the places that are tied."""

    series_id: str
    top: int
    player_ids: list[str]


@dataclass(frozen=True, slots=True)
class Contender:
    """A player who finished at or above a qualifier's line."""

    player: DisplayName
    rank: int
    status: QualifyingStatus


@dataclass(frozen=True, slots=True)
class QualifierOutcome(TournamentName):
    """What one tournament sends to the final. One that is not `counted` sends nobody."""

    counted: bool
    players: list[Contender]
    places_tied: int


@dataclass(frozen=True, slots=True)
class QualifyingReport:
    dry_run: bool
    added: int
    tournaments: list[QualifierOutcome]
