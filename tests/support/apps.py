"""The application in this process, on a database that many tests use in turn."""

from contextlib import closing, contextmanager

import sqlalchemy as sa

from qwixx.accounts import service as accounts
from qwixx.config import Settings
from qwixx.database import migrate
from qwixx.database.tables.base import metadata
from qwixx.web.app import create_app
from tests.support.client import Client

_DELETIONS = [sa.delete(table) for table in reversed(metadata.sorted_tables)]


@contextmanager
def migrated(url, catalog_dir):
    app = create_app(Settings(url, rate_limit=False, catalog_dir=catalog_dir))
    with closing(app.extensions["database"]) as database:
        if database.engine.dialect.name == "sqlite":
            sa.event.listen(database.engine, "connect", _do_not_wait_for_the_disk)
        migrate.upgrade(database)
        yield app


def _do_not_wait_for_the_disk(connection, _):
    """As on the throwaway PostgreSQL. The servers that tests start do wait."""
    connection.execute("PRAGMA synchronous = OFF")


def empty(database):
    with database.writing() as db:
        for deletion in _DELETIONS:
            db.execute(deletion)


def sign_up(app, name, role="organizer"):
    """A client with a new key. The account is made if the name is new."""
    with app.extensions["database"].writing() as db:
        caller = accounts.local_caller(db, name, role)
        return Client(app, accounts.create_key(db, caller, name).secret)
