"""The server is killed, stopped, out of disk space, and started several times over."""

import json
import os
import resource
import signal
import subprocess
import sys
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection

import pytest
import sqlalchemy as sa

from qwixx.config import Settings
from qwixx.database import migrate
from qwixx.database.connections import Database
from tests.support.server import QWIXX, Server, eventually, listens
from tests.support.traffic import Event, result


@contextmanager
def files_cannot_grow(server):
    """Past the size of SQLite's journal now, which leaves room for the log."""
    children = subprocess.check_output(["ps", "-o", "pid=", "--ppid", str(server.process.pid)])
    size = (server.folder / "data/qwixx.sqlite3-wal").stat().st_size
    workers = [int(pid) for pid in children.split()]
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    for worker in workers:
        resource.prlimit(worker, resource.RLIMIT_FSIZE, (size, usual[1]))
    yield
    for worker in workers:
        resource.prlimit(worker, resource.RLIMIT_FSIZE, usual)


def test_a_server_killed_during_writes_has_every_acknowledged_result_whole(new_database_url):
    with Server("--workers", "2", DATABASE_URL=new_database_url()) as server:
        event = Event(server.http, server.key())
        with event.posting():
            eventually(lambda: len(event.acknowledged) >= 20)
            server.kill()
            eventually(lambda: event.unanswered)
        server.start()
        event.check_nothing_is_lost_or_doubled()


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can limit another process.")
def test_a_full_disk_refuses_writes_whole_and_recovers_without_a_restart():
    with Server() as server:
        event = Event(server.http, server.key())
        event.post(1).raise_for_status()
        with files_cannot_grow(server):
            assert [event.post(table).status_code for table in (2, 3)] == [503, 503]
            assert event.stored() == event.acknowledged
        event.check_nothing_is_lost_or_doubled()


def test_a_request_in_flight_is_finished_and_logged_after_sigterm():
    with Server(QWIXX_LOG_LEVEL="info") as server:
        event = Event(server.http, server.key())
        body = json.dumps(result(1)).encode()
        headers = event.headers | {"Content-Type": "application/json", "Expect": "100-continue"}
        with closing(HTTPConnection("127.0.0.1", server.port, timeout=30)) as slow:
            slow.request(
                "POST", f"{event.path}/results", None, headers | {"Content-Length": len(body)}
            )
            assert slow.sock.recv(100).startswith(b"HTTP/1.1 100")
            server.process.terminate()
            eventually(lambda: not listens(server.port))
            slow.send(body)
            assert slow.getresponse().status == 201
        assert server.process.wait(20) == 0
        assert '/results","status":201' in server.output


def test_workers_do_not_outlive_a_killed_server():
    with Server("--workers", "2") as server:
        server.process.kill()
        assert eventually(lambda: not listens(server.port))


def test_closing_the_terminal_stops_the_server(request):
    # The server inherits this, and the tests themselves may run under nohup.
    before = signal.signal(signal.SIGHUP, signal.SIG_DFL)
    request.addfinalizer(lambda: signal.signal(signal.SIGHUP, before))
    with Server() as server:
        os.killpg(server.process.pid, signal.SIGHUP)
        assert server.process.wait(20) == 0
        assert not listens(server.port)


def test_under_nohup_the_server_outlives_its_terminal():
    with Server(command=("nohup", *QWIXX)) as server:
        os.killpg(server.process.pid, signal.SIGHUP)
        with pytest.raises(subprocess.TimeoutExpired):
            server.process.wait(1)
        assert server.http.get("/healthz").is_success


def test_instances_that_start_at_once_migrate_once(new_database_url):
    url = new_database_url()
    with ExitStack() as running:
        servers = [running.push(Server(DATABASE_URL=url)) for _ in range(3)]
        for server in servers:
            server.start(wait=False)
        for server in servers:
            server.wait_until_serving()
            assert server.http.get("/readyz").status_code == 200
    with closing(Database(Settings(url))) as database, database.reading() as db:
        versions = db.scalars(sa.text("SELECT version_num FROM alembic_version")).all()
    assert versions == migrate.revisions()[-1:]


def test_a_database_newer_than_the_code_is_refused(new_database_url):
    url = new_database_url()
    with closing(Database(Settings(url))) as database:
        migrate.upgrade(database)
        with database.writing() as db:
            db.execute(sa.text("UPDATE alembic_version SET version_num = '9999'"))
    with ExitStack() as folder:
        server = folder.push(Server(DATABASE_URL=url))
        refused = server.run("serve", "--port", str(server.port))
    assert (refused.returncode, refused.stdout) == (1, "")
    (line,) = refused.stderr.splitlines()
    assert "has schema version 9999" in line
    assert "Install the newer release" in line
