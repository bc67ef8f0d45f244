"""Invitations, and the tournaments that have joined another organizer's series."""

import datetime as dt

import sqlalchemy as sa

from qwixx.database import records
from qwixx.database.tables.accounts import accounts
from qwixx.database.tables.base import now
from qwixx.database.tables.leaderboards import invitations, series, series_events
from qwixx.database.tables.tournaments import tournaments
from qwixx.leaderboards.qualifiers.model import Invitation, Membership
from qwixx.tournaments.queries import NOT_DISCARDED


def add_invitation(
    db: sa.Connection, series_id: str, secret_hash: str, uses: int, expires_at: dt.datetime
) -> Invitation:
    insert = sa.insert(invitations).values(
        series_id=series_id, secret_hash=secret_hash, uses_left=uses, expires_at=expires_at
    )
    return records.one(db, Invitation, insert.returning(invitations))


def invitation_with_hash(db: sa.Connection, secret_hash: str) -> Invitation | None:
    return records.first(db, Invitation, sa.select(invitations).filter_by(secret_hash=secret_hash))


def open_invitations(db: sa.Connection, series_id: str) -> list[Invitation]:
    """List the invitations that still work, newest first."""
    query = sa.select(invitations).filter_by(series_id=series_id)
    query = query.where(invitations.c.uses_left > 0, invitations.c.expires_at > now())
    newest_first = query.order_by(invitations.c.created_at.desc(), invitations.c.id)
    return records.every(db, Invitation, newest_first)


def use_invitation(db: sa.Connection, invitation_id: str) -> None:
    update = sa.update(invitations).filter_by(id=invitation_id)
    db.execute(update.values(uses_left=invitations.c.uses_left - 1))


def remove_invitation(db: sa.Connection, series_id: str, invitation_id: str) -> bool:
    """Delete an invitation, and tell whether there was one."""
    delete = sa.delete(invitations).filter_by(series_id=series_id, id=invitation_id)
    return bool(db.execute(delete).rowcount)


def memberships(
    db: sa.Connection, account_id: str | None, tournament_id: str | None
) -> list[Membership]:
    """List the places in others' series of one account's tournaments, or of everybody's."""
    query = (
        sa.select(
            series_events,
            series.c.name.label("series_name"),
            accounts.c.name.label("series_organizer"),
        )
        .join_from(series_events, series)
        .join(accounts, accounts.c.id == series.c.account_id)
        .join(tournaments, tournaments.c.id == series_events.c.tournament_id)
        .where(tournaments.c.account_id != series.c.account_id, NOT_DISCARDED)
        .order_by(tournaments.c.date.desc(), *series_events.primary_key)
    )
    if account_id:
        query = query.where(tournaments.c.account_id == account_id)
    if tournament_id:
        query = query.where(tournaments.c.id == tournament_id)
    return records.every(db, Membership, query)
