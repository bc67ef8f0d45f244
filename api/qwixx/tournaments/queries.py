"""Reading and writing tournaments."""

import datetime as dt
from typing import Any

import sqlalchemy as sa

from qwixx.database import records
from qwixx.database.tables.tournaments import tournaments
from qwixx.paging import Page, Window
from qwixx.tournaments.model import Tournament, TournamentVisibility

# `scores_are_public` and `counts_on_leaderboards`, for queries.
SCORES_ARE_PUBLIC = (tournaments.c.visibility == "public") & ~tournaments.c.standings_hidden
COUNTS_ON_LEADERBOARDS = SCORES_ARE_PUBLIC & ~tournaments.c.excluded

_ONE = tournaments.c.id == sa.bindparam("tournament_id")
_GET = sa.select(tournaments).where(_ONE)
_VISIBILITY = sa.select(*records.columns(tournaments, TournamentVisibility)).where(_ONE)
_UPDATE = sa.update(tournaments).where(_ONE).returning(tournaments)
_LOCK = _UPDATE.values(revision=tournaments.c.revision + 1)


def add(db: sa.Connection, **values: Any) -> Tournament:
    return records.one(db, Tournament, sa.insert(tournaments).values(values).returning(tournaments))


def get(db: sa.Connection, tournament_id: str) -> Tournament | None:
    return records.first(db, Tournament, _GET, tournament_id=tournament_id)


def visibility(db: sa.Connection, tournament_id: str) -> TournamentVisibility | None:
    return records.first(db, TournamentVisibility, _VISIBILITY, tournament_id=tournament_id)


def lock(db: sa.Connection, tournament_id: str) -> Tournament | None:
    """Start a new revision. The row's lock makes a tournament's changes take turns."""
    return records.first(db, Tournament, _LOCK, tournament_id=tournament_id)


def change(db: sa.Connection, tournament_id: str, **values: Any) -> Tournament:
    return records.one(db, Tournament, _UPDATE.values(values), tournament_id=tournament_id)


def page(db: sa.Connection, window: Window, **equal: Any) -> Page[Tournament]:
    """Tournaments whose columns have these values, latest date first."""
    order = (tournaments.c.date, tournaments.c.id)
    query = sa.select(tournaments).filter_by(**equal).order_by(*(part.desc() for part in order))
    if after := window.after(int, str):
        day = dt.date.fromordinal(min(max(after[0], 1), dt.date.max.toordinal()))
        query = query.where(sa.tuple_(*order) < (day, after[1]))
    found = records.every(db, Tournament, query.limit(window.limit + 1))
    return window.page(found, lambda tournament: [tournament.date.toordinal(), tournament.id])
