"""Accounts, their keys, their audit log, and the answers kept for their retries."""

import sqlalchemy as sa

from qwixx.database.tables.base import (
    JsonColumn,
    KeyText,
    Serial,
    UtcTimestamp,
    author,
    column,
    created_at,
    id_column,
    metadata,
    reference,
)

accounts = sa.Table(
    "accounts",
    metadata,
    id_column("a"),
    column("name", sa.Text),
    column("match_key", KeyText, unique=True),
    column("role", sa.Text),
    created_at(),
    sa.CheckConstraint("role IN ('admin', 'organizer')", name="role"),
)

keys = sa.Table(
    "keys",
    metadata,
    id_column("k"),
    reference("account_id", "accounts", index=True),
    column("name", sa.Text),
    column("secret_hash", KeyText, unique=True),
    # Set on a scorekeeper's or a director's key, which works only in this tournament.
    reference("tournament_id", "tournaments", nullable=True),
    column("director", sa.Boolean, server_default=sa.false()),
    column("expires_at", UtcTimestamp, nullable=True),
    column("revoked_at", UtcTimestamp, nullable=True),
    created_at(),
    sa.CheckConstraint("tournament_id IS NULL OR expires_at IS NOT NULL", name="scorekeeper_ends"),
)

sign_in_tokens = sa.Table(
    "sign_in_tokens",
    metadata,
    column("secret_hash", KeyText, primary_key=True),
    reference("account_id", "accounts"),
    # The person whom the link is for.
    column("name", sa.Text, nullable=True),
    column("expires_at", UtcTimestamp),
)

idempotency_records = sa.Table(
    "replays",
    metadata,
    reference("key_id", "keys", primary_key=True),
    column("route", KeyText, primary_key=True),
    column("idempotency_key", KeyText, primary_key=True),
    column("fingerprint", sa.Text),
    column("status", sa.Integer, nullable=True),
    column("headers", JsonColumn, nullable=True),
    column("body", sa.Text, nullable=True),
    created_at(),
    sa.Index(None, "created_at"),
)

# Queries must spell it like the partial index, which is used only then.
IS_REMOVAL = sa.text("action = 'entrant_removed'")

audit_entries = sa.Table(
    "audit_entries",
    metadata,
    column("id", Serial, primary_key=True),
    # Null for a change to an account or a player, which no one tournament owns.
    reference("tournament_id", "tournaments", nullable=True),
    column("action", sa.Text),
    column("reason", sa.Text, nullable=True),
    column("details", JsonColumn),
    *author(),
    sa.Index(None, "tournament_id", "id"),
    sa.Index(
        "ix_audit_entries_removals", "id", sqlite_where=IS_REMOVAL, postgresql_where=IS_REMOVAL
    ),
)
