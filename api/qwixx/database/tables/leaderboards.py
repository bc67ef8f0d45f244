"""What spans tournaments: series, and all that `qwixx rebuild` can recompute."""

import sqlalchemy as sa

from qwixx.database.tables.base import (
    JsonColumn,
    KeyText,
    Serial,
    UtcTimestamp,
    column,
    created_at,
    id_column,
    metadata,
    reference,
)

# A player's games on one layout, in tournaments whose scores are public.
totals = sa.Table(
    "totals",
    metadata,
    reference("player_id", "players", primary_key=True),
    column("layout", KeyText, primary_key=True),
    column("games", sa.Integer),
    column("wins", sa.Integer),
    column("total_score", sa.BigInteger),
    # Null keeps the player off that board.
    column("best_score", sa.Integer, nullable=True),
    column("average_key", sa.BigInteger, nullable=True),
    column("win_rate_key", sa.BigInteger, nullable=True),
    sa.Index(None, "layout", "wins", "player_id"),
    sa.Index(None, "layout", "best_score", "player_id"),
    sa.Index(None, "layout", "average_key", "player_id"),
    sa.Index(None, "layout", "win_rate_key", "player_id"),
)

# A player's games of one day on one layout in one tournament, whether or not it is public.
day_totals = sa.Table(
    "day_totals",
    metadata,
    reference("tournament_id", "tournaments", primary_key=True),
    column("player_id", KeyText, primary_key=True),
    column("played_on", sa.Date, primary_key=True, index=True),
    column("layout", KeyText, primary_key=True),
    column("games", sa.Integer),
    column("wins", sa.Integer),
    column("total_score", sa.BigInteger),
    column("best_score", sa.Integer),
)

# A player's rating after each rated tournament. `games` only grows, so it orders the steps.
rating_steps = sa.Table(
    "rating_steps",
    metadata,
    reference("player_id", "players", primary_key=True),
    column("games", sa.Integer, primary_key=True),
    reference("tournament_id", "tournaments"),
    # The number of a ladder's game, or 0 for a whole tournament.
    column("round", sa.Integer, server_default="0"),
    column("mu", sa.Double),
    column("sigma", sa.Double),
    sa.Index(None, "tournament_id", "round"),
)

# Each player's last step, as the board shows it.
ratings = sa.Table(
    "ratings",
    metadata,
    reference("player_id", "players", primary_key=True),
    column("games", sa.Integer),
    column("value", sa.Integer),
    sa.Index(None, "value", "player_id"),
    # Gives a narrowed board the ratings of its players without a visit to the table.
    sa.Index(None, "player_id", "value", "games"),
)

# How many players of a board have a key that, shifted right by `shift` bits, is `bucket`.
histograms = sa.Table(
    "histograms",
    metadata,
    column("board", KeyText, primary_key=True),
    column("shift", sa.Integer, primary_key=True),
    column("bucket", sa.BigInteger, primary_key=True),
    column("players", sa.Integer),
)

# Changes to players' keys that the histograms do not count yet. Null is off the board. Writers only
# add rows here, so none waits for another, as it would for a bucket that both change.
key_changes = sa.Table(
    "key_changes",
    metadata,
    column("id", Serial, primary_key=True),
    column("board", KeyText),
    column("old_key", sa.BigInteger, nullable=True),
    column("new_key", sa.BigInteger, nullable=True),
)

# The final rank of everyone who played in a closed tournament; null for the disqualified.
finishes = sa.Table(
    "finishes",
    metadata,
    reference("tournament_id", "tournaments", primary_key=True),
    reference("player_id", "players", primary_key=True),
    column("rank", sa.Integer, nullable=True),
)

series = sa.Table(
    "series",
    metadata,
    id_column("s"),
    reference("account_id", "accounts"),
    column("name", sa.Text),
    column("points", JsonColumn),
    column("best", sa.Integer, nullable=True),
    column("tie_break", sa.Text, server_default="none"),
    column("visibility", sa.Text),
    created_at(),
    sa.CheckConstraint("best >= 1", name="best"),
    sa.CheckConstraint("visibility IN ('public', 'private')", name="visibility"),
)

series_events = sa.Table(
    "series_events",
    metadata,
    reference("series_id", "series", primary_key=True),
    reference("tournament_id", "tournaments", primary_key=True),
)

invitations = sa.Table(
    "invitations",
    metadata,
    id_column("i"),
    column("series_id", KeyText, sa.ForeignKey("series.id", ondelete="CASCADE"), index=True),
    column("secret_hash", KeyText, unique=True),
    column("uses_left", sa.Integer),
    column("expires_at", UtcTimestamp),
    created_at(),
    sa.CheckConstraint("uses_left >= 0", name="uses_left"),
)
