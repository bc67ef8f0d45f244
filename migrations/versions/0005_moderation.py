"""Tournaments that an admin has excluded, and finding players by name across organizers."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column(
        "tournaments", sa.Column("excluded", sa.Boolean, nullable=False, server_default=sa.false())
    )
    op.create_index(op.f("ix_players_match_key"), "players", ["match_key"])
