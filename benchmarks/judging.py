"""The rate of judging moves and games, against other ways to serve the same rules."""

import os
import sys
from contextlib import ExitStack

from benchmarks import games, servers
from benchmarks.load import Load, rates
from benchmarks.report import Row, rate, ratio, show

SHARE_OF_BARE = 0.6
TIMES_MARSHMALLOW = 2
MOVES_A_REPLAY = 8
MOVES_A_STEP = 3


def main() -> int:
    moves = games.move_requests()
    with ExitStack() as stack:
        url = stack.enter_context(servers.postgres())
        silent = {"QWIXX_LOG_LEVEL": "warning", "QWIXX_METRICS_TOKEN": ""}
        contenders = [
            servers.baseline("bare"),
            servers.product(url),
            servers.baseline("marshmallow"),
            servers.baseline("fastapi"),
            servers.product(url, **silent),
            servers.product(url, QWIXX_THREADS="1"),
            servers.product(url, "taskset", "--cpu-list", str(min(os.sched_getaffinity(0)))),
        ]
        loads = [Load(stack.enter_context(server).port, moves) for server in contenders]
        replays = Load(contenders[1].port, [games.replay_request()])
        # Release 1.0.0 has no route for options.
        steps = [] if servers.CHECKOUT in os.environ else [games.option_requests()]
        found = rates(*loads, replays, *(Load(contenders[1].port, each) for each in steps))
    bare, ours, marshmallow, fastapi, unlogged, one_thread, one_core, replayed, *stepped = found

    def against(name: str, theirs: tuple[float, ...]) -> list[str]:
        return [name, rate(theirs), f"{ratio(ours, theirs):.2f}"]

    rows = [
        Row(["**Validating a move**", f"**{rate(ours)}**", ""]),
        Row(
            against("A bare Flask route that only parses the body", bare),
            f"at least {SHARE_OF_BARE}",
            ratio(ours, bare) >= SHARE_OF_BARE,
        ),
        Row(
            against("The same rules behind nested marshmallow schemas", marshmallow),
            f"at least {TIMES_MARSHMALLOW}",
            ratio(ours, marshmallow) >= TIMES_MARSHMALLOW,
        ),
        Row(against("The same rules behind FastAPI on uvicorn", fastapi)),
        Row(against("Validating a move without the request log and metrics", unlogged)),
        Row(against("Validating a move with `QWIXX_THREADS=1`", one_thread)),
        Row(against("Validating a move with the worker kept on one core", one_core)),
        Row(
            against(f"Replaying a game of {games.SEATS} players and {games.TURNS} turns", replayed),
            f"at most {MOVES_A_REPLAY}",
            ratio(ours, replayed) <= MOVES_A_REPLAY,
        ),
    ]
    rows += [
        Row(
            against(f"A step of options for {games.SEATS} players", each),
            f"at most {MOVES_A_STEP}",
            ratio(ours, each) <= MOVES_A_STEP,
        )
        for each in stepped
    ]
    return show(["One worker", "Requests a second", "First row's rate over this"], rows)


if __name__ == "__main__":
    sys.exit(main())
