"""Numbers of games that rank, stages with their own rules, categories and fixed tables."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"

KEY_TEXT = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    op.add_column("tournaments", sa.Column("minimum_games", sa.Integer))
    op.add_column("tournaments", sa.Column("best_games", sa.Integer))
    op.add_column("entrants", sa.Column("disqualified_in", sa.Integer))
    op.add_column("entrants", sa.Column("category", sa.Text))
    op.add_column("entrants", sa.Column("fixed_table", sa.Integer))
    op.add_column("cuts", sa.Column("method", sa.Text, nullable=False, server_default="standings"))
    op.add_column(
        "cuts", sa.Column("ties", sa.Text, nullable=False, server_default="earlier-stage")
    )
    op.add_column("cuts", sa.Column("scoring", sa.JSON))
    op.add_column("cuts", sa.Column("scoring_before", sa.JSON))
    with op.batch_alter_table("qualifiers") as qualifiers:
        qualifiers.add_column(sa.Column("replaces_id", KEY_TEXT))
        qualifiers.create_foreign_key(
            op.f("fk_qualifiers_tournament_id_replaces_id"),
            "entrants",
            ["tournament_id", "replaces_id"],
            ["tournament_id", "player_id"],
        )
