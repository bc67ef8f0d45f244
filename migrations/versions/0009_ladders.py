"""Ladders, whose games have a time of play and are rated one by one."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.add_column(
        "tournaments", sa.Column("format", sa.Text, nullable=False, server_default="rounds")
    )
    for table in ("result_versions", "scores"):
        op.add_column(table, sa.Column("played_at", sa.DateTime(timezone=True), nullable=True))
    timed = sa.text("played_at IS NOT NULL")
    op.create_index(
        "ix_scores_ladder_games",
        "scores",
        ["tournament_id", "played_on", "played_at"],
        postgresql_where=timed,
        sqlite_where=timed,
    )
    op.add_column(
        "rating_steps", sa.Column("round", sa.Integer, nullable=False, server_default="0")
    )
    for table in ("results", "rating_steps"):
        op.drop_index(op.f(f"ix_{table}_tournament_id"), table)
        op.create_index(op.f(f"ix_{table}_tournament_id_round"), table, ["tournament_id", "round"])
