"""Sums by day for narrowed leaderboards, and the leaderboards of win rates."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"

KeyText = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    op.create_table(
        "day_totals",
        sa.Column("tournament_id", KeyText, nullable=False),
        sa.Column("player_id", KeyText, nullable=False),
        sa.Column("played_on", sa.Date, nullable=False),
        sa.Column("layout", KeyText, nullable=False),
        sa.Column("games", sa.Integer, nullable=False),
        sa.Column("wins", sa.Integer, nullable=False),
        sa.Column("total_score", sa.BigInteger, nullable=False),
        sa.Column("best_score", sa.Integer, nullable=False),
        sa.ForeignKeyConstraint(
            ["tournament_id"], ["tournaments.id"], name=op.f("fk_day_totals_tournament_id")
        ),
        sa.PrimaryKeyConstraint(
            "tournament_id", "player_id", "played_on", "layout", name=op.f("pk_day_totals")
        ),
    )
    op.execute(
        "INSERT INTO day_totals SELECT tournament_id, player_id, played_on, layout,"
        " count(*), count(*) FILTER (WHERE place = 1), sum(total), max(total)"
        " FROM scores GROUP BY tournament_id, player_id, played_on, layout"
    )
    op.create_index(op.f("ix_day_totals_played_on"), "day_totals", ["played_on"])
    op.create_index(
        op.f("ix_ratings_player_id_value_games"), "ratings", ["player_id", "value", "games"]
    )

    op.add_column("totals", sa.Column("win_rate_key", sa.BigInteger, nullable=True))
    op.execute(
        "UPDATE totals SET win_rate_key = (CAST(wins AS BIGINT) << 40) / games WHERE games >= 5"
    )
    op.create_index(
        op.f("ix_totals_layout_win_rate_key_player_id"),
        "totals",
        ["layout", "win_rate_key", "player_id"],
    )
    for shift in (34, 28, 0):
        op.execute(
            "INSERT INTO histograms (board, shift, bucket, players)"
            f" SELECT 'win-rate/' || layout, {shift}, win_rate_key >> {shift}, count(*)"
            f" FROM totals WHERE win_rate_key IS NOT NULL GROUP BY layout, win_rate_key >> {shift}"
        )
