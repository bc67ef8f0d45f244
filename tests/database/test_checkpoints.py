"""SQLite's log stays short, and is copied into the database only while nobody can write."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from qwixx.config import Settings
from qwixx.database.checkpoints import LOG_BYTES
from qwixx.database.connections import Database

ROW_BYTES = LOG_BYTES // 8


@pytest.fixture
def file(tmp_path):
    return tmp_path / "real.sqlite3"


@pytest.fixture
def linked(file):
    """A database that is opened through a link. Its log lies beside the real file."""
    file.with_name("link").symlink_to(file)
    with closing(Database(Settings(f"sqlite:///{file.with_name('link')}"))) as database:
        with database.writing() as db:
            db.exec_driver_sql("CREATE TABLE ballast (data)")
        yield database


def write(database, size=ROW_BYTES):
    with database.writing() as db:
        db.exec_driver_sql("INSERT INTO ballast VALUES (zeroblob(?))", (size,))


def test_the_log_starts_over_and_no_write_is_lost(linked, file):
    with ThreadPoolExecutor(4) as writers:
        list(writers.map(write, [linked] * 40))
    assert file.with_name("real.sqlite3-wal").stat().st_size < 2 * LOG_BYTES
    with linked.reading() as db:
        assert db.exec_driver_sql("SELECT count(*) FROM ballast").scalar() == 40
        assert db.exec_driver_sql("PRAGMA integrity_check").scalar() == "ok"


def test_a_checkpoint_runs_only_under_the_write_lock(linked, file, monkeypatch):
    write(linked, 2 * LOG_BYTES)
    assert file.stat().st_size < LOG_BYTES
    connect, refusals = sqlite3.connect, []

    def try_to_write(statement):
        if "wal_checkpoint" in statement:
            with closing(connect(file, timeout=0)) as rival:
                try:
                    rival.execute("BEGIN IMMEDIATE")
                except sqlite3.OperationalError as error:
                    refusals.append(error.sqlite_errorname)

    def traced(path):
        connection = connect(path)
        connection.set_trace_callback(try_to_write)
        return connection

    monkeypatch.setattr(sqlite3, "connect", traced)
    write(linked)
    assert refusals == ["SQLITE_BUSY"]
    assert file.stat().st_size > 2 * LOG_BYTES
