"""The servers that are measured: one worker each, on loopback."""

import os
import re
import secrets
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tests.support.postgres import Cluster
from tests.support.server import QWIXX, Server

_ROOT = Path(__file__).parents[1]
# The variable that names another checkout, whose service is then measured instead of this one's.
CHECKOUT = "QWIXX_BENCH_CHECKOUT"


class _OtherCheckout(Server):  # type: ignore[misc]
    def key(self, name: str = "Dice Club", role: str = "organizer") -> str:
        """Make the key with that checkout's command, as its schema may differ from this one's."""
        made = self.run("keys", "create", "--role", role, "--name", name)
        made.check_returncode()
        return str(made.stdout.strip())


@contextmanager
def postgres() -> Iterator[str]:
    """The URL of an empty database, on a server that flushes each commit to disk."""
    with Cluster(durable=True) as cluster:
        yield cluster.url


def product(database_url: str | None, *launcher: str, **settings: str) -> Server:
    """`qwixx serve` as in production: it logs each request, to a file, and keeps metrics.

    Only the rate limits are off, as they would refuse this much from one address. Without a
    `database_url` it uses SQLite. `launcher` is a command to start it with, such as `taskset`.
    """
    production = {"QWIXX_LOG_LEVEL": "info", "QWIXX_METRICS_TOKEN": secrets.token_hex()}
    kind = Server
    if checkout := os.environ.get(CHECKOUT):
        kind, production["PYTHONPATH"] = _OtherCheckout, str(Path(checkout, "api"))
    return kind(command=(*launcher, *QWIXX), DATABASE_URL=database_url, **production | settings)


def baseline(name: str) -> Server:
    """One of benchmarks/baselines. It keeps no log and no metrics."""
    return Server(name, command=(sys.executable, "-m", "benchmarks.baselines"), PYTHONPATH=_ROOT)


def peak_bytes(server: Server) -> int:
    """Read the most memory that the worker has had, as Linux reports it."""
    processes = subprocess.check_output(["ps", "-A", "-o", "ppid=", "-o", "pid="], text=True)
    family = [map(int, line.split()) for line in processes.splitlines()]
    children = [pid for parent, pid in family if parent == server.process.pid]
    statuses = "".join(Path(f"/proc/{pid}/status").read_text() for pid in children)
    return 1024 * max(map(int, re.findall(r"VmHWM:\s*(\d+)", statuses)))
