"""Tournaments, their entrants and adjustments."""

import sqlalchemy as sa

from qwixx.database.tables.base import (
    FractionText,
    JsonColumn,
    KeyText,
    column,
    created_at,
    entrant_reference,
    id_column,
    metadata,
    reference,
)

tournaments = sa.Table(
    "tournaments",
    metadata,
    id_column("t"),
    reference("account_id", "accounts", index=True),
    column("name", sa.Text),
    column("date", sa.Date),
    column("time_zone", sa.Text),
    column("layout", sa.Text),
    column("rules", sa.Text),
    column("rounds", sa.Integer, nullable=True),
    column("table_size", sa.Integer),
    column("scoring", sa.Text),
    column("place_points", JsonColumn, nullable=True),
    column("tie_breaks", JsonColumn, nullable=True),
    column("visibility", sa.Text),
    column("standings_hidden", sa.Boolean),
    column("entries_closed", sa.Boolean),
    column("format", sa.Text, server_default="rounds"),
    column("minimum_games", sa.Integer, nullable=True),
    column("best_games", sa.Integer, nullable=True),
    column("state", sa.Text, default="open"),
    column("demo", sa.Boolean, default=False),
    # Set by an admin, to keep its games off the ratings and the server's leaderboards.
    column("excluded", sa.Boolean, server_default=sa.false()),
    # Set by its organizer. It keeps all its rows, but is on no list and takes no changes.
    column("discarded", sa.Boolean, server_default=sa.false()),
    # Raised by every change to anything in the tournament; its reads' ETags come from it.
    column("revision", sa.BigInteger, default=1),
    # For one that was restored: its id where it began, and a hash of the archive.
    column("origin", KeyText, nullable=True),
    column("archive_digest", sa.Text, nullable=True),
    created_at(),
    sa.Index(None, "date", "id"),
    sa.CheckConstraint("rounds >= 1", name="rounds"),
    sa.CheckConstraint("table_size BETWEEN 2 AND 5", name="table_size"),
    sa.CheckConstraint("visibility IN ('public', 'private')", name="visibility"),
    sa.CheckConstraint("state IN ('open', 'closed')", name="state"),
)

# Only for rounds that depart from their tournament; null follows the tournament.
round_overrides = sa.Table(
    "round_overrides",
    metadata,
    reference("tournament_id", "tournaments", primary_key=True),
    column("round", sa.Integer, primary_key=True),
    column("layout", sa.Text, nullable=True),
    column("rules", sa.Text, nullable=True),
    sa.CheckConstraint("round >= 1", name="round"),
)

entrants = sa.Table(
    "entrants",
    metadata,
    reference("tournament_id", "tournaments", primary_key=True),
    reference("player_id", "players", primary_key=True, index=True),
    column("number", sa.Integer),
    column("first_round", sa.Integer, default=1),
    column("sits_out", JsonColumn, default=list),
    column("withdrawn_after", sa.Integer, nullable=True),
    column("disqualified", sa.Boolean, default=False),
    # Entered only by a result, and so removed again if a correction shows the name was a typo.
    column("on_the_spot", sa.Boolean, default=False),
    # The round that was being played then. Release 1.0.0 did not record it.
    column("disqualified_in", sa.Integer, nullable=True),
    column("category", sa.Text, nullable=True),
    column("fixed_table", sa.Integer, nullable=True),
    sa.UniqueConstraint("tournament_id", "number"),
    sa.CheckConstraint("number >= 1 AND first_round >= 1 AND withdrawn_after >= 0", name="numbers"),
)

adjustments = sa.Table(
    "adjustments",
    metadata,
    id_column("j"),
    reference("tournament_id", "tournaments", index=True),
    column("player_id", KeyText),
    column("round", sa.Integer, nullable=True),
    column("amount", FractionText),
    column("reason", sa.Text),
    created_at(),
    entrant_reference(),
)
