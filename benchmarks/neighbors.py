"""A post's mean time while a neighbor keeps the same worker busy, against a quiet worker's."""

import statistics
import sys
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, nullcontext
from http.client import HTTPException

import click

from benchmarks import servers
from benchmarks.events import Event, Table
from benchmarks.load import Client
from benchmarks.neighbor_loads import LOADS, Caller, Neighbor
from benchmarks.report import Row, show

TIMES_ALLOWED = 5
# SQLite has one writer at a time, so there a post has to wait for these loads' writing.
WRITING_LOADS = ("import-and-rename", "import-and-posts")
# Enough tables for the most posts that the times below allow.
PLAYERS, ROUNDS = 120, 9
QUIET_SECONDS, LOADED_SECONDS = 1, 4
PAUSE_SECONDS = 0.02
# A post that takes longer counts as taking this long.
PATIENCE_SECONDS = 10


def post_times(port: int, event: Event, tables: Iterator[Table], seconds: float) -> list[float]:
    times, end = [], time.monotonic() + seconds
    with closing(Client(port, timeout=PATIENCE_SECONDS)) as client:
        while time.monotonic() < end:
            time.sleep(PAUSE_SECONDS)
            try:
                times.append(client.send(event.posting(next(tables))).ms)
            except TimeoutError:
                times.append(1000.0 * PATIENCE_SECONDS)
    return times


def keep_calling(port: int, caller: Caller, over: threading.Event) -> int:
    """Send the caller's requests until the server is gone, and count the answers."""
    answered = 0
    with closing(Client(port)) as client:
        try:
            for request in caller(client):
                client.send(request)
                answered += 1
        except (OSError, HTTPException):
            if not over.is_set():
                raise
    return answered


def measure(name: str, database_url: str | None) -> Row:
    """Each load has a server of its own, which is killed so as not to wait for the load's end."""
    with ExitStack() as stack:
        server = stack.enter_context(servers.product(database_url))
        client = stack.enter_context(closing(Client(server.port)))
        keys = [server.key(f"{who} of {name}") for who in ("Poster", "Neighbor", "Third")]
        event = Event(client, keys[0], PLAYERS)
        tables = iter(list(event.tables(ROUNDS)))
        post_times(server.port, event, tables, 0.2)
        quiet = post_times(server.port, event, tables, QUIET_SECONDS)

        callers, over = LOADS[name](Neighbor(client, keys[1], keys[2], stack)), threading.Event()
        with ThreadPoolExecutor(len(callers) + 1) as threads:
            calling = [threads.submit(keep_calling, server.port, each, over) for each in callers]
            try:
                time.sleep(0.3)
                loaded = post_times(server.port, event, tables, LOADED_SECONDS)
            finally:
                over.set()
                server.kill()
        answered = sum(each.result() for each in calling)
    before, after = statistics.mean(quiet), statistics.mean(loaded)
    figures = (f"{figure:,.1f}" for figure in (before, after, max(loaded), after / before))
    cells = [f"{LOADS[name].__doc__} (`{name}`)", f"{answered:,}", *figures]
    if name in WRITING_LOADS and not database_url:
        return Row(cells)
    return Row(cells, f"at most {TIMES_ALLOWED}", after <= TIMES_ALLOWED * before)


@click.command()
@click.argument("words", nargs=-1, type=click.Choice([*LOADS, "sqlite"]))
def main(words: tuple[str, ...]) -> None:
    """Measure all the loads, or those named. With the word sqlite, do so on SQLite."""
    names = [word for word in words if word in LOADS] or LOADS
    with nullcontext() if "sqlite" in words else servers.postgres() as url:
        rows = [measure(name, url) for name in names]
    first = f"The neighbor's load, on {'PostgreSQL' if url else 'SQLite'}"
    heads = [first, "Its requests answered", "Quiet, ms", "Loaded, ms", "Worst, ms", "Times"]
    sys.exit(show(heads, rows))


if __name__ == "__main__":
    main(prog_name="scripts/bench neighbors")
