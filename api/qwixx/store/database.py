"""Connections and transactions."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

import sqlalchemy as sa

from qwixx.config import Settings
from qwixx.problems import DatabaseUnavailable
from qwixx.store import dialects


class Database:
    """Make it in the process that uses it: connections do not survive a fork."""

    def __init__(self, settings: Settings) -> None:
        self.engine = dialects.create_engine(settings.database_url)

    def reading(self) -> AbstractContextManager[sa.Connection]:
        """A transaction that sees the data as of one moment."""
        return self._transaction(writing=False)

    def writing(self) -> AbstractContextManager[sa.Connection]:
        """A transaction that commits unless its block raises."""
        return self._transaction(writing=True)

    def close(self) -> None:
        self.engine.dispose()

    @contextmanager
    def _transaction(self, *, writing: bool) -> Iterator[sa.Connection]:
        try:
            with self.engine.connect() as db:
                dialects.begin(db, writing=writing)
                yield db
                db.commit()
        except (sa.exc.OperationalError, sa.exc.TimeoutError) as error:
            raise DatabaseUnavailable("The database does not answer. Try again shortly.") from error
