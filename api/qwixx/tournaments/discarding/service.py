"""Discarding and recovering a tournament. No row of it is deleted, so it comes back whole."""

from dataclasses import replace

from qwixx.accounts.audit import service as audit
from qwixx.accounts.model import Caller
from qwixx.database import Connection
from qwixx.tournaments import access, queries
from qwixx.tournaments.leaderboard_updates import service as leaderboard_updates
from qwixx.tournaments.model import Tournament


def discard(db: Connection, caller: Caller, tournament_id: str, reason: str) -> Tournament:
    """Discard a tournament, open or closed. A repeat changes nothing."""
    tournament = access.lock_to_discard(db, caller, tournament_id)
    if tournament.discarded:
        return tournament
    audit.record(db, caller, tournament.id, "tournament_discarded", reason)
    return _save(db, tournament, replace(tournament, discarded=True))


def recover(db: Connection, caller: Caller, tournament_id: str) -> Tournament:
    """Bring a tournament back as it was. A repeat changes nothing."""
    tournament = access.lock_to_discard(db, caller, tournament_id)
    if not tournament.discarded:
        return tournament
    audit.record(db, caller, tournament.id, "tournament_recovered")
    return _save(db, tournament, replace(tournament, discarded=False))


def _save(db: Connection, before: Tournament, after: Tournament) -> Tournament:
    queries.set_discarded(db, after.id, after.discarded)
    leaderboard_updates.update_tournament(db, before, after)
    return after
