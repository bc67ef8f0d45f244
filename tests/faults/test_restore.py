"""Backups taken while results come in, and restored by the very commands in the manual."""

import os
import subprocess
import sysconfig

from tests.support import postgres
from tests.support.docs import ROOT, blocks
from tests.support.server import Server, eventually
from tests.support.traffic import Event


def follow_the_manual(words, server, **variables):
    (script,) = [block for block in blocks(ROOT / "docs/deployment.md", "sh") if words in block]
    path = [sysconfig.get_path("scripts"), str(postgres.binaries()), os.environ["PATH"]]
    environment = server.environment | variables | {"PATH": os.pathsep.join(path)}
    subprocess.run(["sh", "-eu", "-c", script], cwd=server.folder, env=environment, check=True)


def back_up_during_writes(words, server):
    """The event, and the results that were acknowledged before the backup began."""
    event = Event(server.http, server.key())
    with event.posting(scorekeepers=1):
        eventually(lambda: len(event.acknowledged) >= 5)
        before = dict(event.acknowledged)
        follow_the_manual(words, server)
    event.post(2400).raise_for_status()
    server.kill()
    return event, before


def check_restored(server, event, before):
    server.start()
    assert before.items() <= event.stored().items() < event.acknowledged.items()
    assert event.post(2401).status_code == 201


def test_sqlite_is_restored_from_a_copy_taken_while_serving():
    with Server() as server:
        event, before = back_up_during_writes("qwixx backup", server)
        follow_the_manual("cp backup", server, FILE=str(server.folder / "data/qwixx.sqlite3"))
        check_restored(server, event, before)


def test_postgresql_is_restored_from_a_dump_taken_while_serving():
    with (
        postgres.Cluster() as cluster,
        postgres.throwaway_database(cluster.url) as empty,
        Server(DATABASE_URL=cluster.url) as server,
    ):
        event, before = back_up_during_writes("pg_dump", server)
        server.environment["DATABASE_URL"] = empty
        follow_the_manual("pg_restore", server)
        check_restored(server, event, before)
