"""Tournaments that their organizer has discarded."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column(
        "tournaments", sa.Column("discarded", sa.Boolean, nullable=False, server_default=sa.false())
    )
