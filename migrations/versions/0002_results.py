"""Results, with their versions, scores and disputes."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

Key = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
Timestamp = sa.DateTime(timezone=True)


def upgrade() -> None:
    op.create_table(
        "results",
        sa.Column("id", Key, nullable=False),
        sa.Column("tournament_id", Key, nullable=False),
        sa.Column("round", sa.Integer(), nullable=False),
        sa.Column("table_number", sa.Integer(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("void", sa.Boolean(), nullable=False),
        sa.Column("source", Key, nullable=True),
        sa.CheckConstraint(
            "round >= 1 AND table_number >= 1 AND version >= 1", name=op.f("ck_results_numbers")
        ),
        sa.ForeignKeyConstraint(
            ["tournament_id"], ["tournaments.id"], name=op.f("fk_results_tournament_id")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_results")),
        sa.UniqueConstraint(
            "tournament_id", "source", name=op.f("uq_results_tournament_id_source")
        ),
    )
    op.create_index(op.f("ix_results_tournament_id"), "results", ["tournament_id"], unique=False)
    op.create_index(
        "uq_results_current_table",
        "results",
        ["tournament_id", "round", "table_number"],
        unique=True,
        postgresql_where=sa.text("NOT void"),
        sqlite_where=sa.text("NOT void"),
    )
    op.create_table(
        "result_versions",
        sa.Column("result_id", Key, nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("void", sa.Boolean(), nullable=False),
        sa.Column("reason", sa.Text(), nullable=True),
        sa.Column("round", sa.Integer(), nullable=False),
        sa.Column("table_number", sa.Integer(), nullable=False),
        sa.Column("layout", sa.Text(), nullable=False),
        sa.Column("rules", sa.Text(), nullable=False),
        sa.Column("player_ids", sa.JSON(), nullable=False),
        sa.Column("sheets", sa.JSON(), nullable=False),
        sa.Column("game", sa.JSON(), nullable=True),
        sa.Column("ended_early", sa.Boolean(), nullable=False),
        sa.Column("ruling", sa.Text(), nullable=True),
        sa.Column("verdict", sa.JSON(), nullable=False),
        sa.Column("confirmed_at", Timestamp, nullable=True),
        sa.Column("account_id", Key, nullable=False),
        sa.Column("key_id", Key, nullable=True),
        sa.Column("created_at", Timestamp, nullable=False),
        sa.CheckConstraint(
            "version = 1 OR reason IS NOT NULL", name=op.f("ck_result_versions_change_has_reason")
        ),
        sa.ForeignKeyConstraint(
            ["account_id"], ["accounts.id"], name=op.f("fk_result_versions_account_id")
        ),
        sa.ForeignKeyConstraint(["key_id"], ["keys.id"], name=op.f("fk_result_versions_key_id")),
        sa.ForeignKeyConstraint(
            ["result_id"], ["results.id"], name=op.f("fk_result_versions_result_id")
        ),
        sa.PrimaryKeyConstraint("result_id", "version", name=op.f("pk_result_versions")),
    )
    op.create_table(
        "scores",
        sa.Column("result_id", Key, nullable=False),
        sa.Column("seat", sa.Integer(), nullable=False),
        sa.Column("tournament_id", Key, nullable=False),
        sa.Column("round", sa.Integer(), nullable=False),
        sa.Column("table_number", sa.Integer(), nullable=False),
        sa.Column("player_id", Key, nullable=False),
        sa.Column("layout", sa.Text(), nullable=False),
        sa.Column("total", sa.Integer(), nullable=False),
        sa.Column("place", sa.Integer(), nullable=False),
        sa.CheckConstraint(
            "seat BETWEEN 0 AND 4 AND place BETWEEN 1 AND 5", name=op.f("ck_scores_numbers")
        ),
        sa.ForeignKeyConstraint(["result_id"], ["results.id"], name=op.f("fk_scores_result_id")),
        sa.ForeignKeyConstraint(
            ["tournament_id", "player_id"],
            ["entrants.tournament_id", "entrants.player_id"],
            name=op.f("fk_scores_tournament_id_player_id"),
        ),
        sa.PrimaryKeyConstraint("result_id", "seat", name=op.f("pk_scores")),
        sa.UniqueConstraint(
            "tournament_id",
            "round",
            "player_id",
            name=op.f("uq_scores_tournament_id_round_player_id"),
        ),
    )
    op.create_index(op.f("ix_scores_player_id"), "scores", ["player_id"], unique=False)
    op.create_table(
        "disputes",
        sa.Column("id", Key, nullable=False),
        sa.Column("result_id", Key, nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("player_ids", sa.JSON(), nullable=False),
        sa.Column("sheets", sa.JSON(), nullable=False),
        sa.Column("game", sa.JSON(), nullable=True),
        sa.Column("ended_early", sa.Boolean(), nullable=False),
        sa.Column("differences", sa.JSON(), nullable=False),
        sa.Column("dismissed_at", Timestamp, nullable=True),
        sa.Column("account_id", Key, nullable=False),
        sa.Column("key_id", Key, nullable=True),
        sa.Column("created_at", Timestamp, nullable=False),
        sa.ForeignKeyConstraint(
            ["account_id"], ["accounts.id"], name=op.f("fk_disputes_account_id")
        ),
        sa.ForeignKeyConstraint(["key_id"], ["keys.id"], name=op.f("fk_disputes_key_id")),
        sa.ForeignKeyConstraint(
            ["result_id", "version"],
            ["result_versions.result_id", "result_versions.version"],
            name=op.f("fk_disputes_result_id_version"),
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_disputes")),
    )
    op.create_index(
        op.f("ix_disputes_result_id_version"), "disputes", ["result_id", "version"], unique=False
    )
