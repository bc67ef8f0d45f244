"""The day on which each score was played."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("scores", sa.Column("played_on", sa.Date, nullable=True))
    op.execute(
        "UPDATE scores SET played_on ="
        " (SELECT date FROM tournaments WHERE tournaments.id = scores.tournament_id)"
    )
    with op.batch_alter_table("scores") as scores:
        scores.alter_column("played_on", existing_type=sa.Date, nullable=False)
