"""Leaderboards, ratings, series and players' former names."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

Key = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
Timestamp = sa.DateTime(timezone=True)


def upgrade() -> None:
    op.add_column("players", sa.Column("public_search_key", Key, nullable=False, server_default=""))
    op.create_index(op.f("ix_players_public_search_key_id"), "players", ["public_search_key", "id"])
    op.create_table(
        "histograms",
        sa.Column("board", Key, nullable=False),
        sa.Column("shift", sa.Integer(), nullable=False),
        sa.Column("bucket", sa.BigInteger(), nullable=False),
        sa.Column("players", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("board", "shift", "bucket", name=op.f("pk_histograms")),
    )
    op.create_table(
        "series",
        sa.Column("id", Key, nullable=False),
        sa.Column("account_id", Key, nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("points", sa.JSON(), nullable=False),
        sa.Column("best", sa.Integer(), nullable=True),
        sa.Column("visibility", sa.Text(), nullable=False),
        sa.Column("created_at", Timestamp, nullable=False),
        sa.CheckConstraint(
            "visibility IN ('public', 'private')", name=op.f("ck_series_visibility")
        ),
        sa.CheckConstraint("best >= 1", name=op.f("ck_series_best")),
        sa.ForeignKeyConstraint(["account_id"], ["accounts.id"], name=op.f("fk_series_account_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_series")),
    )
    op.create_table(
        "finishes",
        sa.Column("tournament_id", Key, nullable=False),
        sa.Column("player_id", Key, nullable=False),
        sa.Column("rank", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name=op.f("fk_finishes_player_id")),
        sa.ForeignKeyConstraint(
            ["tournament_id"], ["tournaments.id"], name=op.f("fk_finishes_tournament_id")
        ),
        sa.PrimaryKeyConstraint("tournament_id", "player_id", name=op.f("pk_finishes")),
    )
    op.create_table(
        "former_names",
        sa.Column("player_id", Key, nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name=op.f("fk_former_names_player_id")
        ),
        sa.PrimaryKeyConstraint("player_id", "name", name=op.f("pk_former_names")),
    )
    op.create_table(
        "rating_steps",
        sa.Column("player_id", Key, nullable=False),
        sa.Column("games", sa.Integer(), nullable=False),
        sa.Column("tournament_id", Key, nullable=False),
        sa.Column("mu", sa.Double(), nullable=False),
        sa.Column("sigma", sa.Double(), nullable=False),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name=op.f("fk_rating_steps_player_id")
        ),
        sa.ForeignKeyConstraint(
            ["tournament_id"], ["tournaments.id"], name=op.f("fk_rating_steps_tournament_id")
        ),
        sa.PrimaryKeyConstraint("player_id", "games", name=op.f("pk_rating_steps")),
    )
    op.create_index(
        op.f("ix_rating_steps_tournament_id"), "rating_steps", ["tournament_id"], unique=False
    )
    op.create_table(
        "ratings",
        sa.Column("player_id", Key, nullable=False),
        sa.Column("games", sa.Integer(), nullable=False),
        sa.Column("value", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name=op.f("fk_ratings_player_id")),
        sa.PrimaryKeyConstraint("player_id", name=op.f("pk_ratings")),
    )
    op.create_index(
        op.f("ix_ratings_value_player_id"), "ratings", ["value", "player_id"], unique=False
    )
    op.create_table(
        "series_events",
        sa.Column("series_id", Key, nullable=False),
        sa.Column("tournament_id", Key, nullable=False),
        sa.ForeignKeyConstraint(
            ["series_id"], ["series.id"], name=op.f("fk_series_events_series_id")
        ),
        sa.ForeignKeyConstraint(
            ["tournament_id"], ["tournaments.id"], name=op.f("fk_series_events_tournament_id")
        ),
        sa.PrimaryKeyConstraint("series_id", "tournament_id", name=op.f("pk_series_events")),
    )
    op.create_table(
        "totals",
        sa.Column("player_id", Key, nullable=False),
        sa.Column("layout", Key, nullable=False),
        sa.Column("games", sa.Integer(), nullable=False),
        sa.Column("wins", sa.Integer(), nullable=False),
        sa.Column("total_score", sa.BigInteger(), nullable=False),
        sa.Column("best_score", sa.Integer(), nullable=True),
        sa.Column("average_key", sa.BigInteger(), nullable=True),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name=op.f("fk_totals_player_id")),
        sa.PrimaryKeyConstraint("player_id", "layout", name=op.f("pk_totals")),
    )
    op.create_index(
        op.f("ix_totals_layout_average_key_player_id"),
        "totals",
        ["layout", "average_key", "player_id"],
        unique=False,
    )
    op.create_index(
        op.f("ix_totals_layout_best_score_player_id"),
        "totals",
        ["layout", "best_score", "player_id"],
        unique=False,
    )
    op.create_index(
        op.f("ix_totals_layout_wins_player_id"),
        "totals",
        ["layout", "wins", "player_id"],
        unique=False,
    )
