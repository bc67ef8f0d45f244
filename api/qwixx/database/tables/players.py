"""Players, the names that they have had, and the other organizers who may enter them."""

import sqlalchemy as sa

from qwixx.database.tables.base import (
    KeyText,
    UtcTimestamp,
    column,
    created_at,
    id_column,
    metadata,
    reference,
)

# Kept only so that erasing a player also finds what was written about them under these.
former_names = sa.Table(
    "former_names",
    metadata,
    reference("player_id", "players", primary_key=True),
    column("name", sa.Text, primary_key=True),
)


players = sa.Table(
    "players",
    metadata,
    id_column("p"),
    reference("account_id", "accounts"),
    column("name", sa.Text),
    column("match_key", KeyText),
    column("search_key", KeyText),
    column("public_name", sa.Text, nullable=True),
    # The search key of the name that the public sees. Lists of players are in its order.
    column("public_search_key", KeyText, server_default=""),
    column("shared", sa.Boolean, default=False),
    # History keeps a merged player's id, so the row stays, and points at the last survivor.
    reference("merged_into", "players", nullable=True),
    column("erased_at", UtcTimestamp, nullable=True),
    created_at(),
    sa.Index(None, "account_id", "match_key"),
    sa.Index(None, "match_key"),
    sa.Index(None, "public_search_key", "id"),
    sa.CheckConstraint("merged_into <> id", name="merged_into_another"),
)

# An organizer's right to enter another's player. One that comes from a merge lasts. One that comes
# from a qualifier ends when that leaves the series.
player_grants = sa.Table(
    "player_grants",
    metadata,
    reference("player_id", "players", primary_key=True),
    reference("account_id", "accounts", primary_key=True),
    column("series_id", KeyText, nullable=True),
    column("qualifier_id", KeyText, nullable=True),
    sa.ForeignKeyConstraint(
        ["series_id", "qualifier_id"],
        ["series_events.series_id", "series_events.tournament_id"],
        ondelete="CASCADE",
    ),
    sa.Index(None, "series_id", "qualifier_id"),
)
