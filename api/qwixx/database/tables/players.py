"""Players, and the names that they have had."""

from typing import Any

import sqlalchemy as sa

from qwixx import names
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


def public_search_key(name: str, public_name: str | None) -> str:
    # Cut so that it fits a cursor, however far the name's letters expand.
    return names.search_key(public_name or name)[:150]


def _of_new_player(insert: Any) -> str:
    player = insert.get_current_parameters()
    return public_search_key(player["name"], player.get("public_name"))


players = sa.Table(
    "players",
    metadata,
    id_column("p"),
    reference("account_id", "accounts"),
    column("name", sa.Text),
    column("match_key", KeyText),
    column("search_key", KeyText),
    column("public_name", sa.Text, nullable=True),
    column("public_search_key", KeyText, default=_of_new_player, server_default=""),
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
