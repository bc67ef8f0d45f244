"""What one ordinary tournament's screens ask of a worker, one request at a time."""

import sys
from contextlib import ExitStack, closing

from benchmarks import screens, servers
from benchmarks.events import Event
from benchmarks.load import Client, Request
from benchmarks.report import Row, latency, show
from benchmarks.screens import Screen

PLAYERS, ROUNDS = 24, 4
TURNS = 100


def turn(client: Client, event: Event, projector: Screen, staff: Screen) -> dict[str, float]:
    event.change()
    return {
        "The projector, after a change": projector.refresh(client),
        "The projector, unchanged": projector.refresh(client),
        "The public standings page": client.send(Request("GET", event.path.removeprefix("/v1"))).ms,
        "A scorekeeper's page, after a change": staff.refresh(client),
        "A scorekeeper's page, unchanged": staff.refresh(client),
    }


def main() -> int:
    with ExitStack() as stack:
        server = stack.enter_context(servers.product(stack.enter_context(servers.postgres())))
        client = stack.enter_context(closing(Client(server.port)))
        event = Event(client, server.key(), PLAYERS)
        event.play(ROUNDS)
        open_screens = screens.projector(event), screens.scorekeepers_page(event, ROUNDS)
        turns = [turn(client, event, *open_screens) for _ in range(TURNS)]
    rows = [Row([kind, latency([each[kind] for each in turns])]) for kind in turns[0]]
    return show([f"{PLAYERS} players, {ROUNDS} rounds", "Median (95th percentile), ms"], rows)


if __name__ == "__main__":
    sys.exit(main())
