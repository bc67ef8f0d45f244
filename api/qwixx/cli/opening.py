"""How every command gets at the database."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

import click

from qwixx.config import Settings
from qwixx.database import DBAPIError, dialects, migrate
from qwixx.database.connections import Database, why
from qwixx.problems import DatabaseUnavailable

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
        except (DatabaseUnavailable, DBAPIError) as error:
            cause = why(error) if isinstance(error, DatabaseUnavailable) else dialects.cause(error)
            place = dialects.place(database.engine)
            raise click.ClickException(f"Cannot use {place}: {cause}") from None
