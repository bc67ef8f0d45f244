"""Results, their versions and scores, and disputes: second posts that differ from the first."""

import sqlalchemy as sa

from qwixx.database.tables.base import (
    JsonColumn,
    KeyText,
    UtcTimestamp,
    author,
    column,
    entrant_reference,
    id_column,
    metadata,
    reference,
)

results = sa.Table(
    "results",
    metadata,
    id_column("r"),
    reference("tournament_id", "tournaments"),
    column("round", sa.Integer),
    column("table_number", sa.Integer),
    column("version", sa.Integer),
    column("void", sa.Boolean),
    # What another program calls this game, so that importing it again adds nothing.
    column("source", KeyText, nullable=True),
    sa.UniqueConstraint("tournament_id", "source"),
    sa.Index(None, "tournament_id", "round"),
    sa.Index(
        "uq_results_current_table",
        "tournament_id",
        "round",
        "table_number",
        unique=True,
        postgresql_where=sa.text("NOT void"),
        sqlite_where=sa.text("NOT void"),
    ),
    sa.CheckConstraint("round >= 1 AND table_number >= 1 AND version >= 1", name="numbers"),
)

# Evidence and verdict are in the API's own format, without names; `player_ids` is in their order.
result_versions = sa.Table(
    "result_versions",
    metadata,
    reference("result_id", "results", primary_key=True),
    column("version", sa.Integer, primary_key=True),
    column("void", sa.Boolean),
    column("reason", sa.Text, nullable=True),
    column("round", sa.Integer),
    column("table_number", sa.Integer),
    column("layout", sa.Text),
    column("rules", sa.Text),
    column("player_ids", JsonColumn),
    column("sheets", JsonColumn),
    column("game", JsonColumn, nullable=True),
    column("ended_early", sa.Boolean),
    column("ruling", sa.Text, nullable=True),
    column("verdict", JsonColumn),
    column("played_at", UtcTimestamp, nullable=True),
    # When another key first posted the same.
    column("confirmed_at", UtcTimestamp, nullable=True),
    *author(),
    sa.CheckConstraint("version = 1 OR reason IS NOT NULL", name="change_has_reason"),
)

# One row for each sheet of each current result: all that standings and leaderboards read.
scores = sa.Table(
    "scores",
    metadata,
    reference("result_id", "results", primary_key=True),
    column("seat", sa.Integer, primary_key=True),
    column("tournament_id", KeyText),
    column("round", sa.Integer),
    column("table_number", sa.Integer),
    column("player_id", KeyText, index=True),
    column("layout", sa.Text),
    column("total", sa.Integer),
    column("place", sa.Integer),
    column("played_on", sa.Date),
    # Only a ladder's games have a time, which orders them for the ratings.
    column("played_at", UtcTimestamp, nullable=True),
    sa.Index(
        "ix_scores_ladder_games",
        "tournament_id",
        "played_on",
        "played_at",
        postgresql_where=sa.text("played_at IS NOT NULL"),
        sqlite_where=sa.text("played_at IS NOT NULL"),
    ),
    entrant_reference(),
    sa.UniqueConstraint("tournament_id", "round", "player_id"),
    sa.CheckConstraint("seat BETWEEN 0 AND 4 AND place BETWEEN 1 AND 5", name="numbers"),
)

disputes = sa.Table(
    "disputes",
    metadata,
    id_column("d"),
    column("result_id", KeyText),
    column("version", sa.Integer),
    # Null stands for a name that was not entered.
    column("player_ids", JsonColumn),
    column("sheets", JsonColumn),
    column("game", JsonColumn, nullable=True),
    column("ended_early", sa.Boolean),
    column("differences", JsonColumn),
    column("dismissed_at", UtcTimestamp, nullable=True),
    *author(),
    sa.ForeignKeyConstraint(
        ["result_id", "version"], ["result_versions.result_id", "result_versions.version"]
    ),
    sa.Index(None, "result_id", "version"),
)
