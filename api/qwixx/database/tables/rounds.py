"""Who plays in a round, and where they sit."""

import sqlalchemy as sa

from qwixx.database.tables.base import (
    JsonColumn,
    KeyText,
    column,
    created_at,
    entrant_reference,
    metadata,
    reference,
)

seatings = sa.Table(
    "seatings",
    metadata,
    reference("tournament_id", "tournaments", primary_key=True),
    column("round", sa.Integer, primary_key=True),
    column("method", sa.Text),
    column("seed", sa.Integer, nullable=True),
    # The later rounds that were planned with this one, as pairs of a round and its tables.
    column("plan", JsonColumn, default=list),
    created_at(),
    sa.CheckConstraint("round >= 1", name="round"),
)

seats = sa.Table(
    "seats",
    metadata,
    column("tournament_id", KeyText, primary_key=True),
    column("round", sa.Integer, primary_key=True),
    column("table_number", sa.Integer, primary_key=True),
    column("seat", sa.Integer, primary_key=True),
    column("player_id", KeyText),
    entrant_reference(),
    sa.ForeignKeyConstraint(
        ["tournament_id", "round"], ["seatings.tournament_id", "seatings.round"], ondelete="CASCADE"
    ),
    sa.UniqueConstraint("tournament_id", "player_id", "round"),
    sa.CheckConstraint("table_number >= 1 AND seat BETWEEN 0 AND 4", name="numbers"),
)

keep_apart = sa.Table(
    "keep_apart",
    metadata,
    column("tournament_id", KeyText, primary_key=True),
    column("player_id", KeyText, primary_key=True),
    column("other_id", KeyText, primary_key=True),
    entrant_reference(ondelete="CASCADE"),
    entrant_reference("other_id", ondelete="CASCADE"),
    sa.CheckConstraint("player_id <> other_id", name="two_players"),
)

# Each cut starts a stage, numbered from 1. The opening rounds are stage 0, and have no row.
cuts = sa.Table(
    "cuts",
    metadata,
    reference("tournament_id", "tournaments", primary_key=True),
    column("stage", sa.Integer, primary_key=True),
    column("first_round", sa.Integer),
    # What to go back to if the cut is undone.
    column("rounds_before", sa.Integer, nullable=True),
    column("method", sa.Text, server_default="standings"),
    column("ties", sa.Text, server_default="earlier-stage"),
    # The new stage's own scoring, and the one pinned for the stage before. Null follows the
    # tournament.
    column("scoring", JsonColumn, nullable=True),
    column("scoring_before", JsonColumn, nullable=True),
    created_at(),
    sa.UniqueConstraint("tournament_id", "first_round"),
    sa.CheckConstraint("stage >= 1 AND first_round >= 2", name="numbers"),
)

qualifiers = sa.Table(
    "qualifiers",
    metadata,
    column("tournament_id", KeyText, primary_key=True),
    column("stage", sa.Integer, primary_key=True),
    column("player_id", KeyText, primary_key=True),
    column("seed", sa.Integer),
    # For a substitute, who made the cut with this seed.
    column("replaces_id", KeyText, nullable=True),
    entrant_reference(),
    entrant_reference("replaces_id"),
    sa.ForeignKeyConstraint(
        ["tournament_id", "stage"], ["cuts.tournament_id", "cuts.stage"], ondelete="CASCADE"
    ),
)

# One row for each player of each roll-off; a tournament's roll-offs are numbered from 1.
roll_offs = sa.Table(
    "roll_offs",
    metadata,
    column("tournament_id", KeyText, primary_key=True),
    column("number", sa.Integer, primary_key=True),
    column("player_id", KeyText, primary_key=True),
    column("stage", sa.Integer),
    column("place", sa.Integer),
    entrant_reference(),
    sa.UniqueConstraint("tournament_id", "number", "place"),
)
