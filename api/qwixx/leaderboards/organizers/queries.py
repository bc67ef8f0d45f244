"""Organizers who have something public, and when and what they have played."""

import datetime as dt

import sqlalchemy as sa

from qwixx.database import records
from qwixx.database.tables.accounts import accounts
from qwixx.database.tables.leaderboards import day_totals, series, series_events
from qwixx.database.tables.tournaments import tournaments
from qwixx.leaderboards.organizers.model import OrganizerName, SeriesName
from qwixx.leaderboards.scopes.queries import SERIES_IS_PUBLIC
from qwixx.tournaments.queries import IS_PUBLIC, SCORES_ARE_PUBLIC, is_in_year

_NAME = sa.select(*records.columns(accounts, OrganizerName)).where(
    records.given(accounts.c.id),
    sa.exists().where(tournaments.c.account_id == accounts.c.id, IS_PUBLIC)
    | sa.exists().where(series.c.account_id == accounts.c.id, SERIES_IS_PUBLIC),
)


def name_if_public(db: sa.Connection, account_id: str) -> OrganizerName | None:
    """Find an account, if it has a public tournament or series."""
    return records.first(db, OrganizerName, _NAME, id=account_id)


def tournament_dates(db: sa.Connection, account_id: str) -> list[dt.date]:
    query = sa.select(tournaments.c.date).filter_by(account_id=account_id).where(IS_PUBLIC)
    return list(db.scalars(query.distinct()))


def sheets_by_day(db: sa.Connection, account_id: str) -> list[tuple[dt.date, str, int]]:
    """Count an account's public sheets for each day and layout."""
    which = day_totals.c["played_on", "layout"]
    query = sa.select(*which, sa.func.sum(day_totals.c.games)).join_from(day_totals, tournaments)
    query = query.where(tournaments.c.account_id == account_id, SCORES_ARE_PUBLIC)
    return [(row[0], row[1], row[2]) for row in db.execute(query.group_by(*which))]


def public_series(
    db: sa.Connection, account_id: str, limit: int, year: int | None = None
) -> list[SeriesName]:
    """List an account's newest series: for one year, those with a public tournament in it."""
    query = sa.select(series).filter_by(account_id=account_id).where(SERIES_IS_PUBLIC)
    if year:
        events = sa.select(series_events.c.series_id).join(tournaments)
        query = query.where(series.c.id.in_(events.where(IS_PUBLIC, is_in_year(year))))
    query = query.order_by(series.c.created_at.desc(), series.c.id.desc())
    return records.every(db, SeriesName, query.limit(limit))
