"""A row of the roster, and an entry of an account's log."""

from dataclasses import dataclass

from qwixx.accounts.audit.model import AuditEntry
from qwixx.players.display_names import DisplayName
from qwixx.players.model import PlayerView
from qwixx.tournaments.appearances.model import LastEvent


@dataclass(frozen=True, slots=True)
class RosterRow:
    player: PlayerView
    last_event: LastEvent | None
    games: int


@dataclass(frozen=True, slots=True)
class AccountLogEntry:
    """An audit entry, with those of the players in it who are the account's own."""

    entry: AuditEntry
    players: list[DisplayName]
