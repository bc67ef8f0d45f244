"""A replica that has failed is retried in the background, while the primary answers the public."""

import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psycopg
import pytest

from qwixx.config import Settings
from qwixx.database import connections
from tests.support import postgres
from tests.support.server import eventually

NEVER_SECONDS = 30


@pytest.fixture
def with_replica(tmp_path, monkeypatch):
    """The primary is SQLite, so that a connection's dialect tells which of the two it reaches."""
    monkeypatch.setattr(connections, "REPLICA_REST_SECONDS", 0.01)
    primary = f"sqlite:///{tmp_path}/qwixx.sqlite3"
    return lambda url: closing(connections.Database(Settings(primary, database_read_url=url)))


def who_answers(database):
    glance = database.read_without_transaction(lambda db: db.dialect.name, lagging=True)
    return {glance, database.read_lagging(lambda db: db.dialect.name)}


def test_no_reader_waits_while_a_silent_replica_is_retried(with_replica):
    with ThreadPoolExecutor(8) as readers, socket.create_server(("127.0.0.1", 0)) as replica:
        replica.settimeout(NEVER_SECONDS)
        options = "connect_timeout=600&sslmode=disable&gssencmode=disable"
        with with_replica(f"postgresql://127.0.0.1:{replica.getsockname()[1]}/q?{options}") as both:
            first = [readers.submit(who_answers, both) for _ in range(4)]
            eventually(lambda: both.room_without_key.waiting == 3)
            replica.accept()[0].close()
            retry, _ = replica.accept()
            with retry:
                later = [readers.submit(who_answers, both) for _ in range(4)]
                assert [each.result(NEVER_SECONDS) for each in first + later] == [{"sqlite"}] * 8
                replica.setblocking(False)
                with pytest.raises(BlockingIOError):
                    replica.accept()


def test_the_public_returns_to_a_replica_that_answers_again(with_replica, postgres_url):
    with (
        postgres.throwaway_database(postgres_url) as url,
        psycopg.connect(postgres_url, autocommit=True) as server,
        with_replica(url) as both,
    ):
        name = psycopg.conninfo.conninfo_to_dict(url)["dbname"]
        server.execute(f'ALTER DATABASE "{name}" ALLOW_CONNECTIONS false')
        assert who_answers(both) == {"sqlite"}
        server.execute(f'ALTER DATABASE "{name}" ALLOW_CONNECTIONS true')
        eventually(lambda: who_answers(both) == {"postgresql"})
