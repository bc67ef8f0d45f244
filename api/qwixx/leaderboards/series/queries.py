"""Series, and the tournaments in them."""

from collections import defaultdict
from collections.abc import Collection

import sqlalchemy as sa

from qwixx.database import records
from qwixx.database.tables.leaderboards import series, series_events
from qwixx.database.tables.tournaments import tournaments
from qwixx.leaderboards.series.model import Series, SeriesSettings
from qwixx.paging import Page, Window
from qwixx.tournaments.leaderboard_updates.queries import ratings as rating_queries
from qwixx.tournaments.model import Tournament
from qwixx.tournaments.queries import NOT_DISCARDED


def add(db: sa.Connection, account_id: str, settings: SeriesSettings) -> Series:
    insert = sa.insert(series).values(account_id=account_id, **_columns(settings))
    return records.one(db, Series, insert.returning(series))


def get(db: sa.Connection, series_id: str, *, lock: bool = False) -> Series | None:
    query = sa.select(series).filter_by(id=series_id)
    return records.first(db, Series, query.with_for_update() if lock else query)


def change(db: sa.Connection, series_id: str, settings: SeriesSettings) -> None:
    db.execute(sa.update(series).filter_by(id=series_id).values(_columns(settings)))


def delete(db: sa.Connection, series_id: str) -> None:
    """Delete a series. Its invitations, and the rights to players that it gave, go with it."""
    db.execute(sa.delete(series_events).filter_by(series_id=series_id))
    db.execute(sa.delete(series).filter_by(id=series_id))


def _columns(settings: SeriesSettings) -> dict[str, object]:
    return {
        "name": settings.name,
        "points": settings.points,
        "best": settings.best,
        "tie_break": settings.tie_break,
        "visibility": settings.visibility,
    }


def page_public(db: sa.Connection, window: Window) -> Page[Series]:
    return _page(db, series.c.visibility == "public", window)


def page_own(db: sa.Connection, account_id: str | None, window: Window) -> Page[Series]:
    """List an account's series or, without an account, all of them."""
    return _page(db, series.c.account_id == account_id if account_id else sa.true(), window)


def _page(db: sa.Connection, among: sa.ColumnElement[bool], window: Window) -> Page[Series]:
    """List these series, newest first."""
    order = (series.c.created_at, series.c.id)
    query = sa.select(series).where(among).order_by(*(part.desc() for part in order))
    if after := window.after(str):
        last = series.alias()
        created = sa.select(last.c.created_at).filter_by(id=after[0]).scalar_subquery()
        query = query.where(sa.tuple_(*order) < sa.tuple_(created, after[0]))
    found = records.every(db, Series, query.limit(window.limit + 1))
    return window.page(found, lambda each: [each.id])


def event_ids(db: sa.Connection, series_id: str) -> set[str]:
    return set(db.scalars(sa.select(series_events.c.tournament_id).filter_by(series_id=series_id)))


def remove_events(db: sa.Connection, series_id: str, tournament_ids: Collection[str]) -> None:
    delete = sa.delete(series_events).filter_by(series_id=series_id)
    db.execute(delete.where(series_events.c.tournament_id.in_(tournament_ids)))


def add_events(db: sa.Connection, series_id: str, tournament_ids: Collection[str]) -> None:
    if rows := [{"series_id": series_id, "tournament_id": each} for each in tournament_ids]:
        db.execute(sa.insert(series_events), rows)


def events_of(db: sa.Connection, series_ids: Collection[str]) -> defaultdict[str, list[Tournament]]:
    """List each series' tournaments, in order of date, without the discarded."""
    query = sa.select(series_events.c.series_id, *records.columns(tournaments, Tournament))
    query = query.join_from(series_events, tournaments).order_by(*rating_queries.ORDER)
    query = query.where(NOT_DISCARDED)
    events = defaultdict(list)
    for series_id, *values in db.execute(query.where(series_events.c.series_id.in_(series_ids))):
        events[series_id].append(Tournament(*values))
    return events


def owned_tournaments(
    db: sa.Connection, account_id: str, tournament_ids: Collection[str]
) -> set[str]:
    """Return those of these ids that name one of the account's tournaments."""
    query = sa.select(tournaments.c.id).filter_by(account_id=account_id).where(NOT_DISCARDED)
    return set(db.scalars(query.where(tournaments.c.id.in_(tournament_ids))))


def discarded_among(db: sa.Connection, tournament_ids: Collection[str], limit: int) -> list[str]:
    """Return the first few, by date, of these tournaments that are discarded."""
    query = sa.select(tournaments.c.id).where(tournaments.c.id.in_(tournament_ids), ~NOT_DISCARDED)
    return list(db.scalars(query.order_by(*rating_queries.ORDER).limit(limit)))
