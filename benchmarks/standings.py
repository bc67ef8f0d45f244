"""Standings on PostgreSQL: the rate while nothing changes, and the time after a change."""

import math
import statistics
import sys
from contextlib import ExitStack, closing

from benchmarks import games, servers
from benchmarks.events import Event
from benchmarks.load import Client, Load, Request, rates
from benchmarks.report import Row, latency, rate, ratio, show

SMALL, LARGE, ROUNDS = 200, 2000, 8
CHANGES = 30
SHARE_OF_BARE = 0.25
MEDIAN_MS_ALLOWED = 50
N_LOG_N = LARGE * math.log(LARGE) / (SMALL * math.log(SMALL))
READS = {"The first 200 rows, as JSON": "standings?limit=200", "Every row, as CSV": "standings.csv"}


def unchanged(client: Client, port: int, event: Event) -> int:
    def polling(headers: dict[str, str]) -> Load:
        first = Request("GET", f"{event.path}/standings?limit=200", headers=headers)
        known = headers | {"If-None-Match": client.send(first).etag}
        return Load(port, [first._replace(headers=known, status=304)])

    with servers.baseline("bare") as server:
        baseline = Load(server.port, games.move_requests())
        public, bare, keyed = rates(polling({}), baseline, polling(event.signed))
    rows = [
        Row(["The bare Flask route", rate(bare), ""]),
        Row(
            ["304 for the public", rate(public), f"{ratio(public, bare):.2f}"],
            f"at least {SHARE_OF_BARE}",
            ratio(public, bare) >= SHARE_OF_BARE,
        ),
        Row(["304 with a key, which is looked up too", rate(keyed), f"{ratio(keyed, bare):.2f}"]),
    ]
    return show([f"Unchanged, {SMALL} players", "Requests a second", "Share of bare"], rows)


def changed(client: Client, events: list[Event]) -> int:
    def read(event: Event, path: str) -> float:
        event.change()
        return client.send(Request("GET", f"{event.path}/{path}")).ms

    rows = []
    for name, path in READS.items():
        turns = [[read(event, path) for event in events] for _ in range(CHANGES)]
        small, large = zip(*turns, strict=True)
        growth = ratio(large, small)
        cells = [name, latency(small), latency(large), f"{growth:.1f}"]
        met = statistics.median(small) < MEDIAN_MS_ALLOWED and growth <= N_LOG_N
        rows.append(Row(cells, f"{MEDIAN_MS_ALLOWED} ms at {SMALL}, growth {N_LOG_N:.1f}", met))
    sizes = [f"{size:,} players" for size in (SMALL, LARGE)]
    return show(["After a change: median (95th percentile), ms", *sizes, "Growth"], rows)


def main() -> int:
    with ExitStack() as stack:
        server = stack.enter_context(servers.product(stack.enter_context(servers.postgres())))
        client = stack.enter_context(closing(Client(server.port)))
        events = [Event(client, server.key(), players) for players in (SMALL, LARGE)]
        for event in events:
            event.play(ROUNDS)
        missed = changed(client, events)
        print()
        return missed | unchanged(client, server.port, events[0])


if __name__ == "__main__":
    sys.exit(main())
