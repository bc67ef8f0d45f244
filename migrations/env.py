"""Runs migrations on the application's connection, or on DATABASE_URL for the alembic command."""

import sqlalchemy as sa
from alembic import context

from qwixx.config import Settings
from qwixx.database.connections import Database
from qwixx.database.tables.base import metadata


def run(db: sa.Connection) -> None:
    context.configure(connection=db, target_metadata=metadata, render_as_batch=True)
    context.run_migrations()


if connection := context.config.attributes.get("connection"):
    run(connection)
else:
    with Database(Settings.from_environment()).migrating() as connection:
        run(connection)
