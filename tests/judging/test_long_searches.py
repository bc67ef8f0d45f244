"""Tables that are hard to prove are searched in other processes, with the same answers."""

import json
import os
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import pytest

from qwixx import limits
from qwixx.judging import searches
from qwixx.judging.schemas.requests import TableRequestSchema
from qwixx.rules import LAYOUTS, adjudicate, replay
from qwixx.rules.proofs.adjudication import adjudicate_table
from qwixx.rules.proofs.effort import LongSearch
from qwixx.rules.simulation import simulate
from tests.support.server import Server, eventually
from tests.support.traffic import Event, judges

DATA = Path(__file__).parents[1] / "data"
SLOW = json.loads((DATA / "slow-table.jsonl").read_text())
# Counting rules this table out at once, but a mark more leaves it hard to prove.
NEARLY = {
    "sheets": [
        {"penalties": 4},
        {
            "rows": {
                "red": [3, 4, 5, 7, 8, 10],
                "yellow": [3, 4],
                "green": [9, 7, 6, 5, 4, 3],
                "blue": [12, 11, 10],
            }
        },
        {
            "rows": {
                "red": [5, 6, 7, 9, 10],
                "yellow": [3],
                "green": [10, 9, 7, 5, 4],
                "blue": [10, 9, 7, 6, 4],
            }
        },
    ]
}


@pytest.fixture(scope="module")
def server():
    with Server() as server:
        yield server


def ask(server, table=SLOW):
    return server.http.post("/v1/tables/adjudicate", json=table)


def search_processes(server):
    """The niceness of each that is alive, by process id."""
    columns = ["ps", "-ww", "-A", "-o", "pgid=,pid=,nice=,args="]
    rows = [line.split() for line in subprocess.check_output(columns, text=True).splitlines()]
    return {
        int(pid): int(nice)
        for group, pid, nice, *command in rows
        if int(group) == server.process.pid and "qwixx.judging.search_process" in command
    }


@contextmanager
def keyless_search_paused(server):
    ask(server).raise_for_status()
    niceness = search_processes(server)
    pid = max(niceness, key=niceness.get)
    os.kill(pid, signal.SIGSTOP)
    try:
        yield pid
    finally:
        if pid in search_processes(server):
            os.kill(pid, signal.SIGCONT)


def test_a_long_search_gives_the_verdict_and_the_proof_that_the_rules_give():
    moved = 0
    for line in (DATA / "borderline-tables.jsonl").read_text().splitlines():
        case = json.loads(line)
        table = TableRequestSchema().read({name: case[name] for name in ("rules", "sheets")})
        search = partial(adjudicate_table, **table)
        try:
            assert search(quick=True) == search(quick=False)
        except LongSearch:
            moved += 1
            assert searches.run(search, with_key=True) == search(quick=False)
    assert moved


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
def test_every_layout_can_go_to_the_other_process(layout):
    sheets = replay(simulate(3, layout=layout), layout=layout).sheets
    assert searches._WITH_KEY.run(partial(adjudicate, sheets, layout=layout)) == adjudicate(
        sheets, layout=layout
    )


def test_a_full_queue_without_keys_holds_up_nobody_else(server):
    event = Event(server.http, server.key())
    places = limits.LONG_SEARCHES_WITHOUT_KEY
    ordinary = {"sheets": [{"penalties": 4}, {"rows": {"red": [2, 3, 4, 5]}}]}
    with ThreadPoolExecutor(places + 1) as callers:
        with keyless_search_paused(server):
            asked = [callers.submit(ask, server) for _ in range(places + 1)]
            refused = next(as_completed(asked)).result()
            assert (refused.json()["code"], refused.headers["Retry-After"]) == ("rate_limited", "2")
            assert judges(server.http)
            assert ask(server, ordinary).json()["reachability"] == "possible"
            # The verdict is quick, and only its repairs would have had to wait.
            unrepaired = ask(server, NEARLY).json()
            assert (unrepaired["reachability"], unrepaired["repairs"]) == ("impossible", [])
            result = {"round": 1, "table": 1, "sheets": SLOW["sheets"]}
            posted = server.http.post(f"{event.path}/results", json=result, headers=event.headers)
            assert (posted.status_code, posted.json()["reachability"]) == (201, "undecided")
        assert sorted(each.result().status_code for each in asked) == [200] * places + [429]
    assert ask(server, NEARLY).json()["repairs"]
    assert len(search_processes(server)) == 2
    assert min(search_processes(server).values()) > os.nice(0)


def test_a_search_whose_process_is_killed_is_run_again(server):
    with ThreadPoolExecutor(1) as caller, keyless_search_paused(server) as pid:
        asked = caller.submit(ask, server)
        with pytest.raises(TimeoutError):
            asked.result(0.3)
        os.kill(pid, signal.SIGKILL)
        assert asked.result().json()["reachability"] == "undecided"


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGKILL])
def test_the_search_process_ends_with_its_worker(ending):
    with Server() as server:
        ask(server).raise_for_status()
        (pid,) = search_processes(server)
        os.kill(int(subprocess.check_output(["ps", "-o", "ppid=", "-p", str(pid)])), ending)
        assert eventually(lambda: not search_processes(server), 10)
