"""Two large imports and some malformed archives, each on a new server and database.

The imports have no target of their own: compare them with another checkout's, by `--against`.
"""

import os
import random
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

import orjson

from benchmarks import servers
from benchmarks.report import Row, show
from qwixx import limits
from qwixx.judging.json_forms import dump_game
from qwixx.rules import replay
from qwixx.rules.simulation import simulate
from qwixx.tournaments.results.stored_json import Json
from tests.support.postgres import throwaway_database
from tests.support.server import Server, bearer

PLAYERS, ROUNDS, SEATS = 1000, 19, 4
REFUSAL_SECONDS, REFUSAL_MEMORY_FACTOR = 3, 20
_PATIENCE_SECONDS = 600
_MOMENT = "2026-03-14T09:30:00Z"
_AUTHOR = f"k_{0:020}"
_PLAYER_IDS = [f"p_{number:020}" for number in range(PLAYERS)]
_VERSION = {
    "layout": "classic",
    "rules": "relaxed",
    "ended_early": False,
    "ruling": None,
    "void": False,
    "reason": None,
    "disputes": [],
    "confirmed_at": None,
    "created_at": _MOMENT,
}


class Cost(NamedTuple):
    seconds: float
    peak_growth: int  # of the worker's resident memory, in bytes


def results_file() -> bytes:
    dice, names = random.Random(1), [f"Player {number}" for number in range(PLAYERS)]
    lines = ["round,table,player,total"]
    for round_ in range(1, ROUNDS + 1):
        for seat, name in enumerate(dice.sample(names, PLAYERS)):
            lines.append(f"{round_},{seat // SEATS + 1},{name},{dice.randint(40, 99)}")
    return "\n".join(lines).encode()


def entrants_file() -> bytes:
    return "\n".join(["name", *(f"Player {n}" for n in range(limits.ENTRANTS))]).encode()


def archive(results: Sequence[Json], audit: Sequence[Json] = ()) -> bytes:
    tournament = {"name": "Invented", "date": "2026-03-14", "state": "open", "created_at": _MOMENT}
    numbered = list(enumerate(_PLAYER_IDS, 1))
    document = {
        "format": "qwixx-archive/1",
        "id": "t_1",
        "tournament": tournament,
        "authors": [{"id": _AUTHOR, "account": "Dice Club"}],
        "players": [{"id": id_, "name": f"Player {number}"} for number, id_ in numbered],
        "entrants": [{"player_id": id_, "number": number} for number, id_ in numbered],
        "results": results,
        "audit": audit,
    }
    empty = ("rounds", "keep_apart", "seatings", "adjustments", "cuts", "roll_offs")
    return orjson.dumps(document | dict.fromkeys(empty, ()))


def room_in(size: int) -> int:
    """Count the bytes that an archive of this size has for results or audit entries."""
    return size - len(archive([]))


def empty_versions(size: int) -> bytes:
    return archive([{"id": "r_1", "versions": [{}] * 1000}] * (room_in(size) // 3030))


def versions_of_one_member(size: int) -> bytes:
    result = {"id": "r_1", "versions": [{"round": 1, "x": 1}] * 1000}
    return archive([result] * (room_in(size) // 18_030))


def as_many_as_fit(size: int, record: Callable[[int], Json]) -> list[Json]:
    """Make numbered records until they fill an archive of this size."""
    records: list[Json] = []
    room = room_in(size)
    while (room := room - len(orjson.dumps(new := record(len(records)))) - 1) >= 0:
        records.append(new)
    return records


def results_of(size: int, evidence: str) -> list[Json]:
    """Make sound results as the server writes them, of totals, whole sheets or logs."""
    game = simulate(1, players=SEATS)
    log = {name: value for name, value in dump_game(game).items() if name != "players"}
    sheets: dict[str, list[Json]] = {
        "totals": [{"total": 70, "penalties": None}] * SEATS,
        "sheets": [{"rows": s.rows, "penalties": s.penalties} for s in replay(game).sheets],
    }

    def result(number: int) -> Json:
        round_, table = divmod(number, PLAYERS // SEATS)
        ids = _PLAYER_IDS[table * SEATS :][:SEATS]
        version: Json = {"round": round_ + 1, "table": table + 1, "by": _AUTHOR, **_VERSION}
        if evidence == "logs":
            version["game"] = {"player_ids": ids, **log}
        else:
            seats = zip(ids, sheets[evidence], strict=True)
            version["sheets"] = [{"player_id": id_, **sheet} for id_, sheet in seats]
        return {"id": f"r_{number:020}", "source": None, "versions": [version]}

    return as_many_as_fit(size, result)


def last_result_malformed(size: int) -> bytes:
    return archive([*results_of(size, "totals"), {}])


def last_author_unknown(size: int, evidence: str) -> bytes:
    """Make an archive whose one fault shows only when its parts are compared."""
    results = results_of(size, evidence)
    results[-1]["versions"][0]["by"] = "k_1"
    return archive(results)


def last_audit_entry_malformed(size: int) -> bytes:
    def entry(number: int) -> Json:
        details = {"result_id": f"r_{number:020}", "player_ids": _PLAYER_IDS[:SEATS]}
        return {"action": "result_posted", "details": details, "by": _AUTHOR, "created_at": _MOMENT}

    return archive([], audit=[*as_many_as_fit(size, entry)[: limits.ARCHIVE_RECORDS - 1], {}])


@contextmanager
def signed_in(cluster_url: str) -> Iterator[Server]:
    with throwaway_database(cluster_url) as url, servers.product(url) as server:
        server.http.headers.update(bearer(server.key()))
        yield server


def send(server: Server, path: str, body: bytes, media_type: str, status: int) -> Cost:
    before, started = servers.peak_bytes(server), time.perf_counter()
    headers = {"Content-Type": media_type}
    answer = server.http.post(path, content=body, headers=headers, timeout=_PATIENCE_SECONDS)
    seconds = time.perf_counter() - started
    if answer.status_code != status:
        raise RuntimeError(f"{path} answered {answer.status_code}: {answer.text[:500]}")
    return Cost(seconds, servers.peak_bytes(server) - before)


def import_file(server: Server, body: bytes) -> Cost:
    tournament = server.http.post("/v1/tournaments", json={"name": "Invented Open"}).json()
    return send(server, f"/v1/tournaments/{tournament['id']}/imports", body, "text/csv", 201)


def restore(server: Server, body: bytes) -> Cost:
    return send(server, "/v1/archives", body, "application/json", 422)


def malformed_archives() -> Iterator[tuple[str, bytes]]:
    yield "of empty versions", empty_versions(900_000)
    # Release 1.0.0 would need many gigabytes for the rest.
    if servers.CHECKOUT not in os.environ:
        largest = limits.ARCHIVE_BYTES - 1000
        yield "of empty versions", empty_versions(largest)
        yield "of versions that lack most members", versions_of_one_member(largest)
        yield "whose last result is malformed", last_result_malformed(largest)
        yield "whose last audit entry is malformed", last_audit_entry_malformed(largest)
        for evidence in ("totals", "sheets", "logs"):
            yield f"of {evidence}, the last by no author", last_author_unknown(largest, evidence)


def main() -> int:
    rows = []
    with servers.postgres() as cluster_url:
        for what, body in (
            (f"Importing {PLAYERS * ROUNDS:,} rows of totals", results_file()),
            (f"Importing {limits.ENTRANTS:,} entrants", entrants_file()),
        ):
            with signed_in(cluster_url) as server:
                rows.append(Row([what, f"{import_file(server, body).seconds:.2f}", ""]))
        for what, body in malformed_archives():
            with signed_in(cluster_url) as server:
                seconds, growth = restore(server, body)
            factor = growth / len(body)
            what = f"Refusing an archive of {len(body) / 1e6:.1f} MB {what}"
            rows.append(
                Row(
                    [what, f"{seconds:.2f}", f"{factor:.1f}"],
                    f"within {REFUSAL_SECONDS} s and {REFUSAL_MEMORY_FACTOR} times",
                    seconds <= REFUSAL_SECONDS and factor <= REFUSAL_MEMORY_FACTOR,
                )
            )
    return show(["", "Seconds", "Memory over its size"], rows)


if __name__ == "__main__":
    sys.exit(main())
