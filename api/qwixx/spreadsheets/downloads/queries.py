"""Finds the games that a download of results covers."""

import datetime as dt

import sqlalchemy as sa

from qwixx.database.tables.results import scores


def result_of_each_sheet(
    db: sa.Connection,
    tournament_id: str,
    round_: int | None,
    days: tuple[dt.date, dt.date],
    limit: int,
) -> list[str]:
    """List a current result's id once for each of its sheets. Both days are included."""
    query = sa.select(scores.c.result_id).filter_by(tournament_id=tournament_id)
    if round_ is not None:
        query = query.filter_by(round=round_)
    return list(db.scalars(query.where(scores.c.played_on.between(*days)).limit(limit)))
