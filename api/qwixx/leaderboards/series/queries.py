"""Series, and the tournaments in them."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any

import sqlalchemy as sa

from qwixx.database import records
from qwixx.database.tables.leaderboards import series, series_events
from qwixx.database.tables.tournaments import tournaments
from qwixx.leaderboards.series.model import Series
from qwixx.paging import Page, Window
from qwixx.tournaments.leaderboard_updates.queries import ratings as rating_queries
from qwixx.tournaments.model import Tournament


def add(db: sa.Connection, **values: Any) -> Series:
    return records.one(db, Series, sa.insert(series).values(values).returning(series))


def get(db: sa.Connection, series_id: str, *, lock: bool = False) -> Series | None:
    query = sa.select(series).filter_by(id=series_id)
    return records.first(db, Series, query.with_for_update() if lock else query)


def change(db: sa.Connection, series_id: str, **values: Any) -> Series:
    update = sa.update(series).filter_by(id=series_id).values(values)
    return records.one(db, Series, update.returning(series))


def page(db: sa.Connection, window: Window, **equal: Any) -> Page[Series]:
    """Series whose columns have these values, newest first."""
    order = (series.c.created_at, series.c.id)
    query = sa.select(series).filter_by(**equal).order_by(*(part.desc() for part in order))
    if after := window.after(str):
        last = series.alias()
        created = sa.select(last.c.created_at).filter_by(id=after[0]).scalar_subquery()
        query = query.where(sa.tuple_(*order) < sa.tuple_(created, after[0]))
    found = records.every(db, Series, query.limit(window.limit + 1))
    return window.page(found, lambda each: [each.id])


def set_events(db: sa.Connection, series_id: str, tournament_ids: Collection[str]) -> None:
    db.execute(sa.delete(series_events).filter_by(series_id=series_id))
    if rows := [{"series_id": series_id, "tournament_id": each} for each in tournament_ids]:
        db.execute(sa.insert(series_events), rows)


def events_of(db: sa.Connection, series_ids: Collection[str]) -> defaultdict[str, list[Tournament]]:
    """Each series' tournaments, in order of date."""
    query = sa.select(series_events.c.series_id, *records.columns(tournaments, Tournament))
    query = query.join_from(series_events, tournaments).order_by(*rating_queries.ORDER)
    events = defaultdict(list)
    for series_id, *values in db.execute(query.where(series_events.c.series_id.in_(series_ids))):
        events[series_id].append(Tournament(*values))
    return events


def owned(db: sa.Connection, account_id: str, tournament_ids: Collection[str]) -> set[str]:
    query = sa.select(tournaments.c.id).filter_by(account_id=account_id)
    return set(db.scalars(query.where(tournaments.c.id.in_(tournament_ids))))
