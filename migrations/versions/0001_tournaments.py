"""Accounts, keys and the tournaments that they own."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

Key = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
Serial = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
Timestamp = sa.DateTime(timezone=True)


def upgrade() -> None:
    op.create_table(
        "accounts",
        sa.Column("id", Key, nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("match_key", Key, nullable=False),
        sa.Column("role", sa.Text(), nullable=False),
        sa.Column("created_at", Timestamp, nullable=False),
        sa.CheckConstraint("role IN ('admin', 'organizer')", name=op.f("ck_accounts_role")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_accounts")),
        sa.UniqueConstraint("match_key", name=op.f("uq_accounts_match_key")),
    )
    op.create_table(
        "players",
        sa.Column("id", Key, nullable=False),
        sa.Column("account_id", Key, nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("match_key", Key, nullable=False),
        sa.Column("search_key", Key, nullable=False),
        sa.Column("public_name", sa.Text(), nullable=True),
        sa.Column("shared", sa.Boolean(), nullable=False),
        sa.Column("merged_into", Key, nullable=True),
        sa.Column("erased_at", Timestamp, nullable=True),
        sa.Column("created_at", Timestamp, nullable=False),
        sa.CheckConstraint("merged_into <> id", name=op.f("ck_players_merged_into_another")),
        sa.ForeignKeyConstraint(
            ["account_id"], ["accounts.id"], name=op.f("fk_players_account_id")
        ),
        sa.ForeignKeyConstraint(
            ["merged_into"], ["players.id"], name=op.f("fk_players_merged_into")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_players")),
    )
    op.create_index(
        op.f("ix_players_account_id_match_key"),
        "players",
        ["account_id", "match_key"],
        unique=False,
    )
    op.create_table(
        "sign_in_tokens",
        sa.Column("secret_hash", Key, nullable=False),
        sa.Column("account_id", Key, nullable=False),
        sa.Column("expires_at", Timestamp, nullable=False),
        sa.ForeignKeyConstraint(
            ["account_id"], ["accounts.id"], name=op.f("fk_sign_in_tokens_account_id")
        ),
        sa.PrimaryKeyConstraint("secret_hash", name=op.f("pk_sign_in_tokens")),
    )
    op.create_table(
        "tournaments",
        sa.Column("id", Key, nullable=False),
        sa.Column("account_id", Key, nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("date", sa.Date(), nullable=False),
        sa.Column("time_zone", sa.Text(), nullable=False),
        sa.Column("layout", sa.Text(), nullable=False),
        sa.Column("rules", sa.Text(), nullable=False),
        sa.Column("rounds", sa.Integer(), nullable=True),
        sa.Column("table_size", sa.Integer(), nullable=False),
        sa.Column("scoring", sa.Text(), nullable=False),
        sa.Column("place_points", sa.JSON(), nullable=True),
        sa.Column("tie_breaks", sa.JSON(), nullable=True),
        sa.Column("visibility", sa.Text(), nullable=False),
        sa.Column("standings_hidden", sa.Boolean(), nullable=False),
        sa.Column("entries_closed", sa.Boolean(), nullable=False),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("demo", sa.Boolean(), nullable=False),
        sa.Column("revision", sa.BigInteger(), nullable=False),
        sa.Column("origin", Key, nullable=True),
        sa.Column("archive_digest", sa.Text(), nullable=True),
        sa.Column("created_at", Timestamp, nullable=False),
        sa.CheckConstraint("state IN ('open', 'closed')", name=op.f("ck_tournaments_state")),
        sa.CheckConstraint(
            "visibility IN ('public', 'private')", name=op.f("ck_tournaments_visibility")
        ),
        sa.CheckConstraint("rounds >= 1", name=op.f("ck_tournaments_rounds")),
        sa.CheckConstraint("table_size BETWEEN 2 AND 5", name=op.f("ck_tournaments_table_size")),
        sa.ForeignKeyConstraint(
            ["account_id"], ["accounts.id"], name=op.f("fk_tournaments_account_id")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_tournaments")),
    )
    op.create_index(op.f("ix_tournaments_account_id"), "tournaments", ["account_id"], unique=False)
    op.create_index(op.f("ix_tournaments_date_id"), "tournaments", ["date", "id"], unique=False)
    op.create_table(
        "entrants",
        sa.Column("tournament_id", Key, nullable=False),
        sa.Column("player_id", Key, nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("first_round", sa.Integer(), nullable=False),
        sa.Column("sits_out", sa.JSON(), nullable=False),
        sa.Column("withdrawn_after", sa.Integer(), nullable=True),
        sa.Column("disqualified", sa.Boolean(), nullable=False),
        sa.Column("on_the_spot", sa.Boolean(), nullable=False),
        sa.CheckConstraint(
            "number >= 1 AND first_round >= 1 AND withdrawn_after >= 0",
            name=op.f("ck_entrants_numbers"),
        ),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name=op.f("fk_entrants_player_id")),
        sa.ForeignKeyConstraint(
            ["tournament_id"], ["tournaments.id"], name=op.f("fk_entrants_tournament_id")
        ),
        sa.PrimaryKeyConstraint("tournament_id", "player_id", name=op.f("pk_entrants")),
        sa.UniqueConstraint(
            "tournament_id", "number", name=op.f("uq_entrants_tournament_id_number")
        ),
    )
    op.create_index(op.f("ix_entrants_player_id"), "entrants", ["player_id"], unique=False)
    op.create_table(
        "keys",
        sa.Column("id", Key, nullable=False),
        sa.Column("account_id", Key, nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("secret_hash", Key, nullable=False),
        sa.Column("tournament_id", Key, nullable=True),
        sa.Column("expires_at", Timestamp, nullable=True),
        sa.Column("revoked_at", Timestamp, nullable=True),
        sa.Column("created_at", Timestamp, nullable=False),
        sa.CheckConstraint(
            "tournament_id IS NULL OR expires_at IS NOT NULL", name=op.f("ck_keys_scorekeeper_ends")
        ),
        sa.ForeignKeyConstraint(["account_id"], ["accounts.id"], name=op.f("fk_keys_account_id")),
        sa.ForeignKeyConstraint(
            ["tournament_id"], ["tournaments.id"], name=op.f("fk_keys_tournament_id")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_keys")),
        sa.UniqueConstraint("secret_hash", name=op.f("uq_keys_secret_hash")),
    )
    op.create_index(op.f("ix_keys_account_id"), "keys", ["account_id"], unique=False)
    op.create_table(
        "round_overrides",
        sa.Column("tournament_id", Key, nullable=False),
        sa.Column("round", sa.Integer(), nullable=False),
        sa.Column("layout", sa.Text(), nullable=True),
        sa.Column("rules", sa.Text(), nullable=True),
        sa.CheckConstraint("round >= 1", name=op.f("ck_round_overrides_round")),
        sa.ForeignKeyConstraint(
            ["tournament_id"], ["tournaments.id"], name=op.f("fk_round_overrides_tournament_id")
        ),
        sa.PrimaryKeyConstraint("tournament_id", "round", name=op.f("pk_round_overrides")),
    )
    op.create_table(
        "adjustments",
        sa.Column("id", Key, nullable=False),
        sa.Column("tournament_id", Key, nullable=False),
        sa.Column("player_id", Key, nullable=False),
        sa.Column("round", sa.Integer(), nullable=True),
        sa.Column("amount", sa.Text(), nullable=False),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.Column("created_at", Timestamp, nullable=False),
        sa.ForeignKeyConstraint(
            ["tournament_id", "player_id"],
            ["entrants.tournament_id", "entrants.player_id"],
            name=op.f("fk_adjustments_tournament_id_player_id"),
        ),
        sa.ForeignKeyConstraint(
            ["tournament_id"], ["tournaments.id"], name=op.f("fk_adjustments_tournament_id")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_adjustments")),
    )
    op.create_index(
        op.f("ix_adjustments_tournament_id"), "adjustments", ["tournament_id"], unique=False
    )
    op.create_table(
        "audit_entries",
        sa.Column("id", Serial, nullable=False),
        sa.Column("tournament_id", Key, nullable=True),
        sa.Column("action", sa.Text(), nullable=False),
        sa.Column("reason", sa.Text(), nullable=True),
        sa.Column("details", sa.JSON(), nullable=False),
        sa.Column("account_id", Key, nullable=False),
        sa.Column("key_id", Key, nullable=True),
        sa.Column("created_at", Timestamp, nullable=False),
        sa.ForeignKeyConstraint(
            ["account_id"], ["accounts.id"], name=op.f("fk_audit_entries_account_id")
        ),
        sa.ForeignKeyConstraint(["key_id"], ["keys.id"], name=op.f("fk_audit_entries_key_id")),
        sa.ForeignKeyConstraint(
            ["tournament_id"], ["tournaments.id"], name=op.f("fk_audit_entries_tournament_id")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_audit_entries")),
    )
    op.create_index(
        op.f("ix_audit_entries_tournament_id_id"),
        "audit_entries",
        ["tournament_id", "id"],
        unique=False,
    )
    op.create_table(
        "replays",
        sa.Column("key_id", Key, nullable=False),
        sa.Column("route", Key, nullable=False),
        sa.Column("idempotency_key", Key, nullable=False),
        sa.Column("fingerprint", sa.Text(), nullable=False),
        sa.Column("status", sa.Integer(), nullable=True),
        sa.Column("headers", sa.JSON(), nullable=True),
        sa.Column("body", sa.Text(), nullable=True),
        sa.Column("created_at", Timestamp, nullable=False),
        sa.ForeignKeyConstraint(["key_id"], ["keys.id"], name=op.f("fk_replays_key_id")),
        sa.PrimaryKeyConstraint("key_id", "route", "idempotency_key", name=op.f("pk_replays")),
    )
    op.create_index(op.f("ix_replays_created_at"), "replays", ["created_at"], unique=False)
