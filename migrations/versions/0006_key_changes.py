"""Changes that the leaderboards' histograms do not count yet, and finding removed entrants."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "key_changes",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer, "sqlite"), nullable=False),
        sa.Column(
            "board", sa.Text().with_variant(sa.Text(collation="C"), "postgresql"), nullable=False
        ),
        sa.Column("old_key", sa.BigInteger, nullable=True),
        sa.Column("new_key", sa.BigInteger, nullable=True),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_key_changes")),
    )
    removal = sa.text("action = 'entrant_removed'")
    op.create_index(
        "ix_audit_entries_removals",
        "audit_entries",
        ["id"],
        sqlite_where=removal,
        postgresql_where=removal,
    )
