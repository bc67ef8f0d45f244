"""A writing block that ends without an error is stored whole, and any other not at all."""

from contextlib import closing, suppress

import pytest
import sqlalchemy as sa

from qwixx.config import Settings
from qwixx.database.connections import Database

ADD = "INSERT INTO dice VALUES (1, NULL)"


@pytest.fixture
def database(new_database_url):
    with closing(Database(Settings(new_database_url(), pool_size=1))) as database:
        with database.writing() as db:
            db.exec_driver_sql(
                "CREATE TABLE dice"
                " (id int PRIMARY KEY, beside int REFERENCES dice DEFERRABLE INITIALLY DEFERRED)"
            )
        yield database


def stored(database):
    return database.read_without_transaction(
        lambda db: db.scalar(sa.text("SELECT count(*) FROM dice")), lagging=False
    )


def test_a_released_savepoint_is_taken_back_with_its_transaction(database):
    with suppress(KeyError), database.writing() as db:
        with db.begin_nested():
            db.exec_driver_sql(ADD)
        raise KeyError
    assert stored(database) == 0


def test_a_transaction_that_an_ignored_error_ended_does_not_pass_for_stored(database, backend):
    fatal = ADD.replace("INSERT", "INSERT OR ROLLBACK") if backend == "sqlite" else ADD

    def write_carelessly(db):
        db.exec_driver_sql(ADD)
        with suppress(sa.exc.IntegrityError):
            db.exec_driver_sql(fatal)

    with pytest.raises(RuntimeError, match="ended before"), database.writing() as db:
        write_carelessly(db)
    assert stored(database) == 0


def test_a_failed_commit_leaves_nothing_to_the_next_request(database):
    with pytest.raises(sa.exc.IntegrityError), database.writing() as db:
        db.exec_driver_sql("INSERT INTO dice VALUES (1, 2)")
    assert stored(database) == 0
    with database.writing() as db:
        db.exec_driver_sql(ADD)
    assert stored(database) == 1
