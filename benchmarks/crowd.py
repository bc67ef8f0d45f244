"""Many tournaments at once: their requests at their natural pace, and the cores that those take."""

import os
import random
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from benchmarks import screens, servers
from benchmarks.events import Event
from benchmarks.load import Client, Request
from benchmarks.report import Row, latency, show

TOURNAMENTS, SCALED_TO = 50, 10_000
PLAYERS, ROUND_SECONDS = 24, 20 * 60
SECONDS, CONNECTIONS = 24, 10
LATE_SECONDS_ALLOWED = 1


class Habit(NamedTuple):
    """Something that is done every `period` seconds. `act` returns its time in milliseconds."""

    kind: str
    period: float
    act: Callable[[Client], float]


def habits(client: Client, key: str) -> Iterator[Habit]:
    """Set up a tournament in its second round, with its screens open, and say what is done."""
    event = Event(client, key, PLAYERS)
    tables = event.tables(2)
    for table in islice(tables, PLAYERS // 4):
        client.send(event.posting(table))
    first = event.posting(next(tables))
    second = first._replace(headers=event.signed | {"Idempotency-Key": event.path}, status=200)

    def type_twice(client: Client) -> float:
        return client.send(first).ms + client.send(second).ms

    yield Habit("A result, typed twice", ROUND_SECONDS / (PLAYERS / 4), type_twice)
    page = Request("GET", event.path.removeprefix("/v1"))
    opening = ROUND_SECONDS / (2 * PLAYERS)
    yield Habit("A player opens the standings", opening, lambda client: client.send(page).ms)
    polls = [("The projector's poll", 5, screens.projector(event))]
    polls += [("A scorekeeper's poll", 4, screens.scorekeepers_page(event, 2)) for _ in range(2)]
    for kind, period, screen in polls:
        screen.refresh(client)
        yield Habit(kind, period, screen.refresh)


def timetable(everything: list[Habit]) -> list[tuple[float, Habit]]:
    """Spread each kind evenly over its period, so that a short run has the right number of each."""
    by_kind = defaultdict(list)
    for habit in everything:
        by_kind[habit.kind].append(habit)
    due = []
    for alike in by_kind.values():
        random.Random(0).shuffle(alike)
        gap = alike[0].period / len(alike)
        due += [((n + 0.5) * gap, alike[n % len(alike)]) for n in range(round(SECONDS / gap))]
    return sorted(due, key=lambda entry: entry[0])


def follow(port: int, start: float, due: list[tuple[float, Habit]]) -> list[tuple[str, float]]:
    times = []
    with closing(Client(port)) as client:
        for at, habit in due:
            time.sleep(max(0, start + at - time.monotonic()))
            times.append((habit.kind, habit.act(client)))
    return times


def others_cpu_seconds() -> float:
    """The CPU time of everything on this Linux machine, apart from this process."""
    user, nice, system = map(int, Path("/proc/stat").read_text().split()[1:4])
    return (user + nice + system) / os.sysconf("SC_CLK_TCK") - time.process_time()


def main() -> int:
    with ExitStack() as stack:
        server = stack.enter_context(servers.product(stack.enter_context(servers.postgres())))
        client, key = stack.enter_context(closing(Client(server.port))), server.key()
        due = timetable([habit for _ in range(TOURNAMENTS) for habit in habits(client, key)])
        senders = stack.enter_context(ThreadPoolExecutor(CONNECTIONS))
        shares = [due[first::CONNECTIONS] for first in range(CONNECTIONS)]
        start, used = time.monotonic(), others_cpu_seconds()
        times = defaultdict(list)
        for kind, ms in chain(*senders.map(partial(follow, server.port, start), shares)):
            times[kind].append(ms)
        cores, took = (others_cpu_seconds() - used) / SECONDS, time.monotonic() - start
    rows = [Row([kind, f"{len(ms) / SECONDS:.2f}", latency(ms)]) for kind, ms in times.items()]
    show([f"{TOURNAMENTS} tournaments", "A second", "Median (95th percentile), ms"], rows)
    print()
    cells = [f"{took:.1f} s", f"{cores:.3f}", f"{cores * SCALED_TO / TOURNAMENTS:.0f}"]
    row = Row(cells, "keeps up", took < SECONDS + LATE_SECONDS_ALLOWED)
    return show([f"{SECONDS} s of requests took", "Cores busy", f"Scaled to {SCALED_TO:,}"], [row])


if __name__ == "__main__":
    sys.exit(main())
