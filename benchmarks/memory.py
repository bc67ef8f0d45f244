"""A worker's resident memory over 300,000 requests of many kinds."""

import random
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from functools import partial
from itertools import islice

from benchmarks import games, servers
from benchmarks.events import Event
from benchmarks.load import CONNECTIONS, Client, Request
from benchmarks.report import Row, show
from qwixx import limits

REQUESTS, READINGS = 300_000, 5
MB_ALLOWED = 150
# From the first reading to the last. A leak of 13 bytes a request would exceed it.
GROWTH_MB_ALLOWED = 3
PLAYERS, ROUNDS = 40, 4


def traffic(client: Client, key: str) -> Iterator[Request]:
    """Shuffled batches of 200. The refused requests all differ, as a cache would keep those."""
    finished, running = Event(client, key, PLAYERS), Event(client, key, 200)
    finished.play(ROUNDS)
    standings = Request("GET", f"{finished.path}/standings")
    poll = standings._replace(headers={"If-None-Match": client.send(standings).etag}, status=304)
    page = Request("GET", finished.path.removeprefix("/v1"))
    usual = [*games.move_requests() * 5, *[games.replay_request()] * 10, *[poll] * 57]
    usual += [standings, page, Request("GET", "/v1/leaderboards/wins")]
    for number, table in enumerate(running.tables(limits.ROUNDS)):
        batch = [
            *usual,
            running.posting(table),
            Request("POST", "/v1/tables/adjudicate", {"sheets": games.final_sheets(number)}),
            Request("POST", "/v1/moves/validate", {f"field {number}": 1}, status=422),
            Request("GET", f"/v1/tournaments/t_{number}/standings", status=404),
            Request("GET", standings.path, None, {"Authorization": f"Bearer {number}"}, 401),
        ]
        random.Random(number).shuffle(batch)
        yield from batch


def send(port: int, requests: list[Request]) -> int:
    with closing(Client(port)) as client:
        return len([client.send(request) for request in requests])


def worker_mb(server_pid: int) -> float:
    """The largest child's. The server's own process only watches over its workers."""
    processes = subprocess.check_output(["ps", "-A", "-o", "ppid=", "-o", "rss="], text=True)
    sizes = [map(int, line.split()) for line in processes.splitlines()]
    return max(kib for parent, kib in sizes if parent == server_pid) * 1024 / 1e6


def main() -> int:
    readings, sent = {}, 0
    with ExitStack() as stack:
        server = stack.enter_context(servers.product(stack.enter_context(servers.postgres())))
        client = Client(server.port)
        requests = traffic(client, server.key())
        senders = stack.enter_context(ThreadPoolExecutor(CONNECTIONS))
        for _ in range(READINGS):
            # Left idle, the server would close it. It opens again by itself.
            with closing(client):
                part = list(islice(requests, REQUESTS // READINGS))
            shares = [part[start::CONNECTIONS] for start in range(CONNECTIONS)]
            sent += sum(senders.map(partial(send, server.port), shares))
            readings[f"{sent:,}"] = worker_mb(server.process.pid)
    sizes = list(readings.values())
    row = Row(
        ["Resident MB", *(f"{mb:.1f}" for mb in sizes)],
        f"under {MB_ALLOWED}, growing by under {GROWTH_MB_ALLOWED}",
        max(sizes) < MB_ALLOWED and sizes[-1] - sizes[0] < GROWTH_MB_ALLOWED,
    )
    return show(["After this many requests", *readings], [row])


if __name__ == "__main__":
    sys.exit(main())
