"""The servers that are measured: one worker each, on loopback."""

import secrets
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tests.support.postgres import Cluster
from tests.support.server import Server

_ROOT = Path(__file__).parents[1]


@contextmanager
def postgres() -> Iterator[str]:
    """The URL of an empty database, on a server that flushes each commit to disk."""
    with Cluster(durable=True) as cluster:
        yield cluster.url


def product(database_url: str, **settings: str) -> Server:
    """`qwixx serve` as in production: it logs each request, to a file, and keeps metrics.

    Only the rate limits are off, as they would refuse this much from one address.
    """
    production = {"QWIXX_LOG_LEVEL": "info", "QWIXX_METRICS_TOKEN": secrets.token_hex()}
    return Server(DATABASE_URL=database_url, **production | settings)


def baseline(name: str) -> Server:
    """One of benchmarks/baselines. It keeps no log and no metrics."""
    return Server(name, command=(sys.executable, "-m", "benchmarks.baselines"), PYTHONPATH=_ROOT)
