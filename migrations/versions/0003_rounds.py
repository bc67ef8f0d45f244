"""Seatings, cuts and roll-offs."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

Key = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
Timestamp = sa.DateTime(timezone=True)


def upgrade() -> None:
    op.create_table(
        "cuts",
        sa.Column("tournament_id", Key, nullable=False),
        sa.Column("stage", sa.Integer(), nullable=False),
        sa.Column("first_round", sa.Integer(), nullable=False),
        sa.Column("rounds_before", sa.Integer(), nullable=True),
        sa.Column("created_at", Timestamp, nullable=False),
        sa.CheckConstraint("stage >= 1 AND first_round >= 2", name=op.f("ck_cuts_numbers")),
        sa.ForeignKeyConstraint(
            ["tournament_id"], ["tournaments.id"], name=op.f("fk_cuts_tournament_id")
        ),
        sa.PrimaryKeyConstraint("tournament_id", "stage", name=op.f("pk_cuts")),
        sa.UniqueConstraint(
            "tournament_id", "first_round", name=op.f("uq_cuts_tournament_id_first_round")
        ),
    )
    op.create_table(
        "seatings",
        sa.Column("tournament_id", Key, nullable=False),
        sa.Column("round", sa.Integer(), nullable=False),
        sa.Column("method", sa.Text(), nullable=False),
        sa.Column("seed", sa.Integer(), nullable=True),
        sa.Column("plan", sa.JSON(), nullable=False),
        sa.Column("created_at", Timestamp, nullable=False),
        sa.CheckConstraint("round >= 1", name=op.f("ck_seatings_round")),
        sa.ForeignKeyConstraint(
            ["tournament_id"], ["tournaments.id"], name=op.f("fk_seatings_tournament_id")
        ),
        sa.PrimaryKeyConstraint("tournament_id", "round", name=op.f("pk_seatings")),
    )
    op.create_table(
        "keep_apart",
        sa.Column("tournament_id", Key, nullable=False),
        sa.Column("player_id", Key, nullable=False),
        sa.Column("other_id", Key, nullable=False),
        sa.CheckConstraint("player_id <> other_id", name=op.f("ck_keep_apart_two_players")),
        sa.ForeignKeyConstraint(
            ["tournament_id", "other_id"],
            ["entrants.tournament_id", "entrants.player_id"],
            name=op.f("fk_keep_apart_tournament_id_other_id"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["tournament_id", "player_id"],
            ["entrants.tournament_id", "entrants.player_id"],
            name=op.f("fk_keep_apart_tournament_id_player_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint(
            "tournament_id", "player_id", "other_id", name=op.f("pk_keep_apart")
        ),
    )
    op.create_table(
        "qualifiers",
        sa.Column("tournament_id", Key, nullable=False),
        sa.Column("stage", sa.Integer(), nullable=False),
        sa.Column("player_id", Key, nullable=False),
        sa.Column("seed", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["tournament_id", "player_id"],
            ["entrants.tournament_id", "entrants.player_id"],
            name=op.f("fk_qualifiers_tournament_id_player_id"),
        ),
        sa.ForeignKeyConstraint(
            ["tournament_id", "stage"],
            ["cuts.tournament_id", "cuts.stage"],
            name=op.f("fk_qualifiers_tournament_id_stage"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("tournament_id", "stage", "player_id", name=op.f("pk_qualifiers")),
    )
    op.create_table(
        "roll_offs",
        sa.Column("tournament_id", Key, nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("player_id", Key, nullable=False),
        sa.Column("stage", sa.Integer(), nullable=False),
        sa.Column("place", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["tournament_id", "player_id"],
            ["entrants.tournament_id", "entrants.player_id"],
            name=op.f("fk_roll_offs_tournament_id_player_id"),
        ),
        sa.PrimaryKeyConstraint("tournament_id", "number", "player_id", name=op.f("pk_roll_offs")),
        sa.UniqueConstraint(
            "tournament_id", "number", "place", name=op.f("uq_roll_offs_tournament_id_number_place")
        ),
    )
    op.create_table(
        "seats",
        sa.Column("tournament_id", Key, nullable=False),
        sa.Column("round", sa.Integer(), nullable=False),
        sa.Column("table_number", sa.Integer(), nullable=False),
        sa.Column("seat", sa.Integer(), nullable=False),
        sa.Column("player_id", Key, nullable=False),
        sa.CheckConstraint(
            "table_number >= 1 AND seat BETWEEN 0 AND 4", name=op.f("ck_seats_numbers")
        ),
        sa.ForeignKeyConstraint(
            ["tournament_id", "player_id"],
            ["entrants.tournament_id", "entrants.player_id"],
            name=op.f("fk_seats_tournament_id_player_id"),
        ),
        sa.ForeignKeyConstraint(
            ["tournament_id", "round"],
            ["seatings.tournament_id", "seatings.round"],
            name=op.f("fk_seats_tournament_id_round"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint(
            "tournament_id", "round", "table_number", "seat", name=op.f("pk_seats")
        ),
        sa.UniqueConstraint(
            "tournament_id",
            "player_id",
            "round",
            name=op.f("uq_seats_tournament_id_player_id_round"),
        ),
    )
