"""Directors, named sign-in links, invitations to a series, and rights to others' players."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"

_KEY = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    op.add_column(
        "keys", sa.Column("director", sa.Boolean, nullable=False, server_default=sa.false())
    )
    op.add_column("sign_in_tokens", sa.Column("name", sa.Text, nullable=True))
    op.add_column("series", sa.Column("tie_break", sa.Text, nullable=False, server_default="none"))
    op.create_table(
        "invitations",
        sa.Column("id", _KEY, primary_key=True),
        sa.Column(
            "series_id", _KEY, sa.ForeignKey("series.id", ondelete="CASCADE"), nullable=False
        ),
        sa.Column("secret_hash", _KEY, nullable=False, unique=True),
        sa.Column("uses_left", sa.Integer, nullable=False),
        sa.Column("expires_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.CheckConstraint("uses_left >= 0", name=op.f("ck_invitations_uses_left")),
    )
    op.create_index(op.f("ix_invitations_series_id"), "invitations", ["series_id"])
    op.create_table(
        "player_grants",
        sa.Column("player_id", _KEY, sa.ForeignKey("players.id"), primary_key=True),
        sa.Column("account_id", _KEY, sa.ForeignKey("accounts.id"), primary_key=True),
        sa.Column("series_id", _KEY, nullable=True),
        sa.Column("qualifier_id", _KEY, nullable=True),
        sa.ForeignKeyConstraint(
            ["series_id", "qualifier_id"],
            ["series_events.series_id", "series_events.tournament_id"],
            ondelete="CASCADE",
        ),
    )
    op.create_index(
        op.f("ix_player_grants_series_id_qualifier_id"),
        "player_grants",
        ["series_id", "qualifier_id"],
    )
