"""Telling cheaply whether anything that a caller can read of a tournament has changed."""

from qwixx.accounts import queries as account_queries
from qwixx.accounts.model import Caller
from qwixx.database import Connection
from qwixx.tournaments import queries


def state(db: Connection, caller: Caller, tournament_id: str) -> str | None:
    """Return a word that changes with the tournament, or None if the caller may not see it."""
    tournament = queries.visibility(db, tournament_id)
    if tournament is None or not tournament.is_visible_to(caller):
        return None
    if not caller.runs(tournament):
        return str(tournament.revision)
    # Revoking a key must not wait for the tournament's lock, and so starts no revision.
    revoked = account_queries.count_revoked(db, tournament.account_id, tournament.id)
    return f"{tournament.revision}-{revoked}"
