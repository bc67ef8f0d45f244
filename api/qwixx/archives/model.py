"""A whole tournament as an archive holds it. Its ids only tie its own parts together."""

import datetime as dt
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from qwixx.competition import RollOff
from qwixx.tournaments.adjustments.model import StoredAdjustment
from qwixx.tournaments.cuts.model import Cut
from qwixx.tournaments.entrants.model import Entry
from qwixx.tournaments.model import Tournament, TournamentSettings
from qwixx.tournaments.results.model import Submission
from qwixx.tournaments.rounds.model import Override, RoundRules
from qwixx.tournaments.seating.model import Draw

FORMAT = "qwixx-archive/1"
# In a dispute, stands for a name that was new to the organizer, and so was never stored.
UNKNOWN_PLAYER = "unknown"

Match = Literal["new", "known", "namesake", "erased"]


@dataclass(frozen=True, slots=True)
class ArchivedTournament:
    """A tournament's settings, and what has become of it."""

    settings: TournamentSettings
    state: str
    demo: bool
    created_at: dt.datetime


@dataclass(frozen=True, slots=True)
class ArchivedAuthor:
    """The names of an account and a key that made changes. The command line has no key."""

    id: str
    account: str
    key: str | None


@dataclass(frozen=True, slots=True)
class ArchivedPlayer:
    """A player's names. One who was erased has none."""

    id: str
    name: str | None
    public_name: str | None
    former_names: Sequence[str] = ()


@dataclass(frozen=True, slots=True)
class ArchivedSeating:
    """How a round was seated, and the players of its tables from table 1."""

    draw: Draw
    tables: Sequence[Sequence[str]]


@dataclass(frozen=True)
class ArchivedPost:
    """What was posted for a table, by which author and when. It has no scores."""

    submission: Submission
    by: str
    created_at: dt.datetime

    @property
    def player_ids(self) -> list[str]:
        """The players by seat. One who is given only by name has an empty id."""
        return [who.player_id or "" for who in self.submission.players]


@dataclass(frozen=True)
class ArchivedDispute(ArchivedPost):
    """A post that contradicted a version, whose round and table count in place of its own."""

    id: str
    dismissed_at: dt.datetime | None


@dataclass(frozen=True)
class ArchivedVersion(ArchivedPost):
    round_rules: RoundRules
    void: bool
    reason: str | None
    confirmed_at: dt.datetime | None
    disputes: Sequence[ArchivedDispute]


@dataclass(frozen=True, slots=True)
class ArchivedResult:
    """A result's versions, oldest first. `source` is what another program calls the game."""

    id: str
    source: str | None
    versions: Sequence[ArchivedVersion]


@dataclass(frozen=True, slots=True)
class ArchivedAuditEntry:
    action: str
    reason: str | None
    details: Mapping[str, Any]
    by: str
    created_at: dt.datetime


@dataclass(frozen=True, slots=True)
class Archive:
    """A whole tournament. `id` is the one that it had where it began."""

    id: str
    tournament: ArchivedTournament
    rounds: Sequence[Override]
    authors: Sequence[ArchivedAuthor]
    players: Sequence[ArchivedPlayer]
    entrants: Sequence[Entry]
    keep_apart: Sequence[Sequence[str]]
    seatings: Sequence[ArchivedSeating]
    results: Sequence[ArchivedResult]
    adjustments: Sequence[StoredAdjustment]
    cuts: Sequence[Cut]
    roll_offs: Sequence[RollOff]
    audit: Sequence[ArchivedAuditEntry]


@dataclass(frozen=True, slots=True)
class ReceivedArchive:
    """An archive, with the digest of the document that it was read from."""

    archive: Archive
    digest: str


@dataclass(frozen=True, slots=True)
class RestoredPlayer:
    """Who an archived player is on this server."""

    id: str
    name: str
    match: Match


@dataclass(frozen=True, slots=True)
class Restoration:
    """What became of an archive. If its tournament was here already, nothing is `stored`."""

    stored: bool
    tournament: Tournament
    players: Sequence[RestoredPlayer] = ()
