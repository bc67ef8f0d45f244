"""What one ordinary tournament's screens ask of a worker, one request at a time."""

import sys
from contextlib import ExitStack, closing

from benchmarks import servers
from benchmarks.events import Event
from benchmarks.load import Client, Request
from benchmarks.report import Row, latency, show

PLAYERS, ROUNDS = 24, 4
TURNS = 100
# What js/staff/event.js reads at each refresh.
STAFF_READS = (
    "",
    "/entrants",
    "/rounds",
    f"/rounds/{ROUNDS}/progress",
    f"/rounds/{ROUNDS}/seating",
)


def turn(client: Client, event: Event) -> dict[str, float]:
    page = event.path.removeprefix("/v1")
    projector = Request("GET", f"{page}/projector")
    event.change()
    drawn = client.send(projector)
    poll = projector._replace(headers={"If-None-Match": drawn.etag}, status=304)
    staff = [Request("GET", event.path + path, None, event.signed) for path in STAFF_READS]
    return {
        "The projector, after a change": drawn.ms,
        "The projector, unchanged": client.send(poll).ms,
        "The public standings page": client.send(Request("GET", page)).ms,
        "One refresh of a scorekeeper's page": sum(client.send(each).ms for each in staff),
    }


def main() -> int:
    with ExitStack() as stack:
        server = stack.enter_context(servers.product(stack.enter_context(servers.postgres())))
        client = stack.enter_context(closing(Client(server.port)))
        event = Event(client, server.key(), PLAYERS)
        event.play(ROUNDS)
        turns = [turn(client, event) for _ in range(TURNS)]
    rows = [Row([kind, latency([each[kind] for each in turns])]) for kind in turns[0]]
    return show([f"{PLAYERS} players, {ROUNDS} rounds", "Median (95th percentile), ms"], rows)


if __name__ == "__main__":
    sys.exit(main())
