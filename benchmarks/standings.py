"""Standings on PostgreSQL: the time after a change, a club's pages, and the rate of 304s."""

import math
import os
import statistics
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

from benchmarks import games, servers
from benchmarks.events import Event
from benchmarks.load import Client, Load, Request, rates
from benchmarks.report import Row, latency, rate, ratio, show
from tests.support.server import Server

SMALL, LARGE, ROUNDS = 200, 2000, 8
CHANGES = 30
SHARE_OF_BARE = 0.25
MEDIAN_MS_ALLOWED = 50
N_LOG_N = LARGE * math.log(LARGE) / (SMALL * math.log(SMALL))
READS = {"The first 200 rows, as JSON": "standings?limit=200", "Every row, as CSV": "standings.csv"}
# Players, and tables in each round. The second has ten times the games of the first.
CLUBS = ((40, 1), (40, 10), (300, 1), (2000, 1))
CLUB_ROUNDS, CLUB_GROWTH, WORKER_MB_ALLOWED = 1000, 10, 200
CLUB_READS = {"The page": "{0.page}", "The projector": "{0.page}/projector"}
# Release 1.0.0 cannot leave out the rounds.
if servers.CHECKOUT not in os.environ:
    CLUB_READS["200 rows of JSON, without rounds"] = "{0.path}/standings?limit=200&results=false"
READERS, POSTS, SLOWDOWN_ALLOWED = 8, 50, 5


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


def clubs(client: Client, server: Server) -> int:
    """Time the pages of clubs with many rounds, each time after a change."""
    events = [Event(client, server.key(), players) for players, _ in CLUBS]
    for event, (_, tables) in zip(events, CLUBS, strict=True):
        event.play_freely(CLUB_ROUNDS, tables)

    def read(event: Event, path: str) -> float:
        event.change()
        return client.send(Request("GET", path.format(event))).ms

    rows = []
    for name, path in CLUB_READS.items():
        turns = [[read(event, path) for event in events] for _ in range(CHANGES)]
        times = list(zip(*turns, strict=True))
        growth = ratio(times[1], times[0])
        cells = [name, *map(latency, times), f"{growth:.1f}"]
        rows.append(Row(cells, f"growth {CLUB_GROWTH}", growth <= CLUB_GROWTH))
    peak = servers.peak_bytes(server) / 2**20
    cells = ["The worker's most memory, MB", *[""] * len(CLUBS), f"{peak:.0f}"]
    rows.append(Row(cells, f"under {WORKER_MB_ALLOWED}", peak < WORKER_MB_ALLOWED))
    sizes = [f"{players:,} players, {tables * CLUB_ROUNDS:,} games" for players, tables in CLUBS]
    heading = f"{CLUB_ROUNDS:,} rounds, after a change, ms"
    missed = show([heading, *sizes, "Growth at ten times the games"], rows)
    print()
    return missed | neighbors(client, server, events[0])


def neighbors(client: Client, server: Server, club: Event) -> int:
    """Time another organizer's posts, alone and while people open the club's page all at once.

    The club has changed each time before they do, so its page must be drawn again.
    """
    other = Event(client, server.key("Another club"), 4 * POSTS)
    posts = map(other.posting, other.tables(2))
    quiet, busy = [], []
    with ExitStack() as stack, ThreadPoolExecutor(READERS) as pool:
        readers = [stack.enter_context(closing(Client(server.port))) for _ in range(READERS)]
        for _ in range(POSTS):
            club.change()
            quiet.append(client.send(next(posts)).ms)
            post = next(posts)
            opening = [pool.submit(each.send, Request("GET", club.page)) for each in readers]
            busy.append(client.send(post).ms)
            for page in opening:
                page.result()
    means = statistics.mean(quiet), statistics.mean(busy)
    slowdown = means[1] / means[0]
    cells = [f"{READERS} people open the club's page", *(f"{n:.1f}" for n in (*means, slowdown))]
    row = Row(cells, f"at most {SLOWDOWN_ALLOWED}", slowdown <= SLOWDOWN_ALLOWED)
    return show(["Another organizer's post: mean, ms", "Quiet", "Meanwhile", "Times"], [row])


def main() -> int:
    with ExitStack() as stack:
        server = stack.enter_context(servers.product(stack.enter_context(servers.postgres())))
        client = stack.enter_context(closing(Client(server.port)))
        events = [Event(client, server.key(), players) for players in (SMALL, LARGE)]
        for event in events:
            event.play(ROUNDS)
        missed = changed(client, events)
        print()
        missed |= clubs(client, server)
        print()
        return missed | unchanged(client, server.port, events[0])


if __name__ == "__main__":
    sys.exit(main())
