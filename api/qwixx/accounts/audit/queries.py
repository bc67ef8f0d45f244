"""The audit log, and the authors that it and other histories name."""

from collections.abc import Iterable, Mapping
from typing import Any

import sqlalchemy as sa

from qwixx.accounts.audit.model import AuditEntry, NewAuditEntry
from qwixx.database import records
from qwixx.database.tables.accounts import accounts, audit_entries, keys
from qwixx.paging import Page, Window


def with_author(table: sa.Table) -> sa.Select[Any]:
    """Select from a table that has `author()` columns, with what `Authored` needs."""
    return (
        sa.select(table, accounts.c.name.label("account_name"), keys.c.name.label("key_name"))
        .join_from(table, accounts, table.c.account_id == accounts.c.id)
        .outerjoin(keys, table.c.key_id == keys.c.id)
    )


def add(
    db: sa.Connection,
    *,
    tournament_id: str | None,
    action: str,
    reason: str | None,
    details: Mapping[str, Any],
    account_id: str | None,
    key_id: str | None,
) -> None:
    entry = {
        "tournament_id": tournament_id,
        "action": action,
        "reason": reason,
        "details": details,
        "account_id": account_id,
        "key_id": key_id,
    }
    records.insert_all(db, audit_entries, [entry])


def add_all(db: sa.Connection, tournament_id: str, entries: Iterable[NewAuditEntry]) -> None:
    """Append entries to a tournament's log, in this order."""
    records.insert_all(db, audit_entries, rows_of(tournament_id, entries))


def rows_of(tournament_id: str, entries: Iterable[NewAuditEntry]) -> records.Rows:
    return [{"tournament_id": tournament_id, **records.values(entry)} for entry in entries]


def page(
    db: sa.Connection, tournament_id: str | None, window: Window, *only: sa.ColumnElement[bool]
) -> Page[AuditEntry]:
    """List a tournament's entries or, for None, those outside any tournament. Newest first."""
    query = with_author(audit_entries).where(audit_entries.c.tournament_id == tournament_id, *only)
    if after := window.after(int):
        query = query.where(audit_entries.c.id < after[0])
    query = query.order_by(audit_entries.c.id.desc()).limit(window.limit + 1)
    return window.page(records.every(db, AuditEntry, query), lambda entry: [entry.id])


def removed_entrants(db: sa.Connection, tournament_id: str) -> set[str]:
    """Find the ids of the players who were taken off a tournament's entry list.

    A restored log can hold anything, so check whose players they are before using them.
    """
    query = sa.select(audit_entries.c.details).filter_by(
        tournament_id=tournament_id, action="entrant_removed"
    )
    named = (details.get("player_id") for details in db.scalars(query))
    return {player_id for player_id in named if isinstance(player_id, str)}
