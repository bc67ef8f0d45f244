"""Runs migrations on the application's connection, or on DATABASE_URL for the alembic command."""

import sqlalchemy as sa
from alembic import context

from qwixx.config import Settings
from qwixx.store import dialects
from qwixx.store.database import Database
from qwixx.store.tables import metadata


def run(db: sa.Connection) -> None:
    context.configure(connection=db, target_metadata=metadata, render_as_batch=True)
    # Held until the caller commits, so that of several starting instances one migrates.
    dialects.lock_for_migration(db)
    context.run_migrations()


if connection := context.config.attributes.get("connection"):
    run(connection)
else:
    with Database(Settings.from_environment()).writing() as connection:
        run(connection)
