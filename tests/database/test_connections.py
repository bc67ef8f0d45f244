"""What a connection to PostgreSQL is set up to do. scripts/check-cluster covers PgBouncer."""

import datetime as dt
from contextlib import closing

import psycopg
import pytest
import sqlalchemy as sa

from qwixx.config import Settings
from qwixx.database.connections import Database
from qwixx.database.postgresql_urls import read_parameters
from tests.support.postgres import Cluster, free_port, throwaway_database


def test_a_direct_connection_prepares_what_it_runs_often(postgres_url):
    with closing(Database(Settings(postgres_url))) as database, database.reading() as db:
        for _ in range(10):
            db.exec_driver_sql("SELECT 'often'")
        assert "SELECT 'often'" in db.scalars(
            sa.text("SELECT statement FROM pg_prepared_statements")
        )


def ask(database, query):
    with database.reading() as db:
        return db.scalar(sa.text(query))


@pytest.mark.parametrize(
    ("url", "parameters"),
    [
        ("postgresql://", {}),
        ("postgresql://a:1,b:2/db", {"host": "a,b", "port": "1,2", "dbname": "db"}),
        ("postgresql://[::1]:1,b:2", {"host": "::1,b", "port": "1,2"}),
        ("postgresql:///db?host=a,b", {"host": "a,b", "dbname": "db"}),
        ("postgresql://?host=a:1&host=b:2", {"host": "a,b", "port": "1,2"}),
        ("postgresql://?host=a:1", {"host": "a", "port": "1"}),
        ("postgresql://?host=::1", {"host": "::1"}),
        ("postgresql://%2Frun%2Fpg/my db", {"host": "/run/pg", "dbname": "my db"}),
        ("postgres://me@b:p/%?%40@a", {"user": "me@b", "password": "p/%?@", "host": "a"}),
        ("postgresql+psycopg://a?options=-c+x=y", {"host": "a", "options": "-c x=y"}),
    ],
)
def test_urls_are_read_in_libpqs_forms_and_in_sqlalchemys(url, parameters):
    assert read_parameters(url, "DATABASE_URL") == parameters


def test_of_several_hosts_the_next_takes_over_from_one_that_is_down_or_hangs(monkeypatch):
    monkeypatch.setenv("PGCONNECT_TIMEOUT", "2")
    with Cluster() as first, Cluster() as second:
        hosts = ",".join(f"127.0.0.1:{port}" for port in (free_port(), first.port, second.port))
        url = f"postgresql://qwixx@{hosts}/postgres?target_session_attrs=read-write"
        with closing(Database(Settings(url))) as database:
            assert ask(database, "SELECT inet_server_port()") == first.port
            with first.frozen():
                assert ask(database, "SELECT inet_server_port()") == second.port


@pytest.mark.parametrize(("query", "seconds"), [("", "17"), ("?connect_timeout=9", "9")])
def test_libpqs_variables_win_over_the_defaults(postgres_url, monkeypatch, query, seconds):
    monkeypatch.setenv("PGCONNECT_TIMEOUT", "17")
    monkeypatch.setenv("PGAPPNAME", "hall")
    with closing(Database(Settings(postgres_url + query))) as database, database.reading() as db:
        used = {each.keyword: each.val for each in db.connection.dbapi_connection.pgconn.info}
        assert used[b"connect_timeout"].decode() == seconds
        assert db.scalar(sa.text("SHOW application_name")) == "hall"


def test_times_are_read_whatever_the_date_style(postgres_url):
    with throwaway_database(postgres_url) as url, closing(Database(Settings(url))) as database:
        with psycopg.connect(url) as other:
            other.execute(f"ALTER DATABASE {other.info.dbname} SET DateStyle = German")
        read = ask(database, "SELECT timestamptz '2026-03-04 05:00Z'")
    assert read == dt.datetime(2026, 3, 4, 5, tzinfo=dt.UTC)
