"""What imports, downloads and archives need of the store, beyond its usual queries."""

import datetime as dt

import sqlalchemy as sa

from qwixx.store import accounts, locks
from qwixx.store.tables.events import entrants, players
from qwixx.store.tables.play import results, scores


def lock_players(db: sa.Connection, account_id: str) -> None:
    """Until the commit, nobody else adds a player to the account, or merges or erases one."""
    locks.hold(db, locks.Lock.ROSTER, shared=True)
    accounts.lock(db, account_id)


def tables_taken(db: sa.Connection, tournament_id: str) -> set[tuple[int, int]]:
    """The round and table of each current result."""
    query = sa.select(results.c.round, results.c.table_number)
    rows = db.execute(query.filter_by(tournament_id=tournament_id, void=False))
    return {(round_, table) for round_, table in rows}


def by_source(db: sa.Connection, tournament_id: str) -> dict[str, str]:
    """The id of each result that came from another program, void or not."""
    query = sa.select(results.c.source, results.c.id).filter_by(tournament_id=tournament_id)
    return dict(db.execute(query.where(results.c.source.is_not(None))).all())


def last_round(db: sa.Connection, tournament_id: str) -> int:
    """The last round with a result, void or not, or 0."""
    query = sa.select(sa.func.max(results.c.round)).filter_by(tournament_id=tournament_id)
    return db.scalar(query) or 0


def players_since(db: sa.Connection, tournament_id: str, moment: dt.datetime) -> set[str]:
    """The entrants who have become players since that moment."""
    query = sa.select(players.c.id).join(entrants).where(entrants.c.tournament_id == tournament_id)
    return set(db.scalars(query.where(players.c.created_at >= moment)))


def sheet_count(db: sa.Connection, tournament_id: str) -> int:
    query = sa.select(sa.func.count()).where(scores.c.tournament_id == tournament_id)
    return db.execute(query).scalar_one()
