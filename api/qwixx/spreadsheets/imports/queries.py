"""What an import needs to know of the tournament that it goes into."""

import datetime as dt

import sqlalchemy as sa

from qwixx.database.tables.players import players
from qwixx.database.tables.results import results
from qwixx.database.tables.tournaments import entrants


def tables_taken(db: sa.Connection, tournament_id: str) -> set[tuple[int, int]]:
    """Find the round and table of each current result."""
    query = sa.select(results.c.round, results.c.table_number)
    rows = db.execute(query.filter_by(tournament_id=tournament_id, void=False))
    return {(round_, table) for round_, table in rows}


def players_since(db: sa.Connection, tournament_id: str, moment: dt.datetime) -> set[str]:
    """Find the entrants who have become players since that moment."""
    query = sa.select(players.c.id).join(entrants).where(entrants.c.tournament_id == tournament_id)
    return set(db.scalars(query.where(players.c.created_at >= moment)))
