"""What a connection to PostgreSQL is set up to do. scripts/check-cluster covers PgBouncer."""

from contextlib import closing

import sqlalchemy as sa

from qwixx.config import Settings
from qwixx.database.connections import Database


def test_a_direct_connection_prepares_what_it_runs_often(postgres_url):
    with closing(Database(Settings(postgres_url))) as database, database.reading() as db:
        for _ in range(10):
            db.exec_driver_sql("SELECT 'often'")
        assert "SELECT 'often'" in db.scalars(
            sa.text("SELECT statement FROM pg_prepared_statements")
        )
