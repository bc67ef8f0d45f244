"""A throwaway PostgreSQL server, and throwaway databases on any server."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import psycopg
import sqlalchemy as sa


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def binaries():
    """The folder that holds initdb. Debian keeps it off PATH."""
    if initdb := shutil.which("initdb"):
        return Path(initdb).resolve().parent
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    if not debian:
        raise RuntimeError("PostgreSQL's initdb was not found. scripts/test installs it.")
    return debian[-1].parent


class Cluster:
    """A server on loopback that lasts for a `with` block, perhaps as another's replica."""

    def __init__(self, *, durable=False, replica_of=None):
        self._primary = replica_of
        # PostgreSQL refuses to run as root.
        self.user = "nobody" if os.geteuid() == 0 else None
        self.folder = Path(tempfile.mkdtemp(prefix="qwixx-postgres-"))
        self.data = self.folder / "data"
        self.port = free_port()
        self.url = f"postgresql://qwixx@127.0.0.1:{self.port}/postgres"
        self._fsync = "on" if durable else "off"

    def __enter__(self):
        if self.user:
            shutil.chown(self.folder, self.user)
        if self._primary:
            source = ("-d", self._primary.url, "--checkpoint=fast", "--write-recovery-conf")
            self.run("pg_basebackup", "-D", self.data, "-N", *source)
        else:
            self.run("initdb", "-D", self.data, "-U", "qwixx", "-A", "trust", "-E", "UTF8", "-N")
        self.start()
        return self

    def __exit__(self, *_):
        if (self.data / "postmaster.pid").exists():
            self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k '' -c fsync={self._fsync}"
        self.run("pg_ctl", "start", "-w", "-D", self.data, "-l", "log", "-o", options)

    def stop(self):
        self.run("pg_ctl", "stop", "-w", "-D", self.data, "-m", "immediate")

    @contextmanager
    def frozen(self):
        """Its sockets stay open and nothing answers, as when its disk or its network hangs."""
        postmaster = int((self.data / "postmaster.pid").read_text().split()[0])
        with psycopg.connect(self.url) as last, ExitStack() as thaw:
            _freeze(postmaster, thaw)
            others = "SELECT pid FROM pg_stat_activity WHERE pid <> pg_backend_pid()"
            for (pid,) in last.execute(others).fetchall():
                _freeze(pid, thaw)
            yield

    def run(self, program, *arguments):
        command = [binaries() / program, *arguments]
        done = subprocess.run(command, cwd=self.folder, user=self.user, capture_output=True)
        assert done.returncode == 0, done.stderr.decode()


def _freeze(pid, thaw):
    with suppress(ProcessLookupError):
        os.kill(pid, signal.SIGSTOP)
        thaw.callback(os.kill, pid, signal.SIGCONT)


@contextmanager
def throwaway_database(server_url):
    """The URL of a new, empty database, which is dropped afterwards."""
    name = f"qwixx_test_{secrets.token_hex(6)}"
    with psycopg.connect(server_url, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name}")
        try:
            yield sa.make_url(server_url).set(database=name).render_as_string(hide_password=False)
        finally:
            server.execute(f"DROP DATABASE {name} WITH (FORCE)")
