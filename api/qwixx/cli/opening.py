"""How every command gets at the database."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

import click
import sqlalchemy as sa

from qwixx.config import Settings
from qwixx.problems import DatabaseUnavailable
from qwixx.store import dialects, migrate
from qwixx.store.database import Database, why

demo_option = click.option(
    "--demo", is_flag=True, help="Use the demo's database file, unless DATABASE_URL is set."
)


@contextmanager
def open_database(settings: Settings | None = None, *, upgrade: bool = True) -> Iterator[Database]:
    """The database, migrated. Whatever keeps it from being used ends the command in one line."""
    with closing(Database(settings or Settings.from_environment())) as database:
        try:
            if upgrade:
                migrate.upgrade(database)
            yield database
        except (DatabaseUnavailable, sa.exc.DBAPIError) as error:
            cause = why(error) if isinstance(error, DatabaseUnavailable) else dialects.cause(error)
            place = dialects.place(database.engine)
            raise click.ClickException(f"Cannot use {place}: {cause}") from None
