"""Heavy things that one user can do while staying inside every limit.

Each function sets its load up, and returns the requests of each caller who takes part in it.
"""

import random
import socket
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from itertools import count, product, repeat
from pathlib import Path
from typing import Any

import orjson

from benchmarks.load import Client, Request

SLOW_TABLE = orjson.loads((Path(__file__).parents[1] / "tests/data/slow-table.jsonl").read_bytes())
TOTALS = "round,table,player,total"

# One caller's requests. It may use its own connection to make ready for each.
Caller = Callable[[Client], Iterator[Request]]


class Neighbor:
    """An organizer with a key. What a load puts on `stack` lasts as long as the load."""

    def __init__(self, client: Client, key: str, other_key: str, stack: ExitStack) -> None:
        self.client, self.stack = client, stack
        self.signed = {"Authorization": f"Bearer {key}"}
        self.other_signed = {"Authorization": f"Bearer {other_key}"}

    def tournament(self, client: Client | None = None, **settings: Any) -> str:
        new = Request("POST", "/v1/tournaments", {"name": "Next Door"} | settings, self.signed, 201)
        return f"/v1/tournaments/{(client or self.client).send(new).json['id']}"

    def upload(self, path: str, lines: list[str], status: int = 201) -> Request:
        return Request("POST", f"{path}/imports", "\n".join(lines).encode(), self.signed, status)

    def played(self, players: int) -> str:
        """Import 1,000 games, and return the address of the tournament's page."""
        path = self.tournament()
        self.client.send(self.upload(path, _games(players)))
        return path.removeprefix("/v1")


def _games(players: int, tables: int = 1) -> list[str]:
    """The lines of a file of 1,000 games for four, with `tables` of them in each round."""
    dice = random.Random(players)
    return [TOTALS] + [
        f"{round_ + 1},{seat // 4 + 1},Guest {player},{dice.randint(40, 99)}"
        for round_ in range(1000 // tables)
        for seat, player in enumerate(dice.sample(range(players), 4 * tables))
    ]


def _again_and_again(request: Request, callers: int = 1) -> list[Caller]:
    return [lambda _: repeat(request)] * callers


def _in_new_tournaments(
    neighbor: Neighbor, lines: list[str], begun: Callable[[str], None] = lambda _: None
) -> Caller:
    def imports(client: Client) -> Iterator[Request]:
        while True:
            path = neighbor.tournament(client)
            begun(path)
            yield neighbor.upload(path, lines)

    return imports


def slow_tables(_: Neighbor) -> list[Caller]:
    """Four callers without a key adjudicate a table that is hard to prove"""
    return _again_and_again(Request("POST", "/v1/tables/adjudicate", SLOW_TABLE), 4)


def club_page(neighbor: Neighbor) -> list[Caller]:
    """Eight people open the page of a club with 40 players and 1,000 games"""
    return _again_and_again(Request("GET", neighbor.played(40)), 8)


def long_standings(neighbor: Neighbor) -> list[Caller]:
    """The page of 300 players over 1,000 rounds"""
    return _again_and_again(Request("GET", neighbor.played(300)))


def projector(neighbor: Neighbor) -> list[Caller]:
    """The projector of 2,000 entrants over 1,000 rounds"""
    page = neighbor.played(2000)
    entrants = ["name", *(f"Guest {player}" for player in range(2000))]
    neighbor.client.send(neighbor.upload(f"/v1{page}", entrants))
    return _again_and_again(Request("GET", f"{page}/projector"))


def public_standings(neighbor: Neighbor) -> list[Caller]:
    """One caller without a key reads the standings of 300 players, 24 times at once"""
    return _again_and_again(Request("GET", f"/v1{neighbor.played(300)}/standings?limit=200"), 24)


def keyed_standings(neighbor: Neighbor) -> list[Caller]:
    """The same with one key"""
    path = f"/v1{neighbor.played(300)}/standings?limit=200"
    return _again_and_again(Request("GET", path, None, neighbor.signed), 24)


def fresh_pages(neighbor: Neighbor) -> list[Caller]:
    """160 readers at once ask for pages of one tournament, of which no two are the same"""
    page, numbers = neighbor.played(300), count()
    return [lambda _: (Request("GET", f"{page}?name=Guest+{n}") for n in numbers)] * 160


def dry_runs(neighbor: Neighbor) -> list[Caller]:
    """One key sends 60 dry runs of an import of 400 rows at once"""
    path, file = f"{neighbor.tournament()}/imports?dry_run=true", "\n".join(_games(300)[:401])
    return _again_and_again(Request("POST", path, file.encode(), neighbor.signed), 60)


def import_and_rename(neighbor: Neighbor) -> list[Caller]:
    """An import of 4,000 rows, while another organizer renames a player"""

    def post(path: str, name: str) -> Any:
        request = Request("POST", path, {"name": name}, neighbor.other_signed, 201)
        return neighbor.client.send(request).json

    tournament = post("/v1/tournaments", "Across the Street")
    entrant = post(f"/v1/tournaments/{tournament['id']}/entrants", "Ana")
    path = f"/v1/players/{entrant['id']}"

    def renames(_: Client) -> Iterator[Request]:
        for number in count():
            time.sleep(0.1)
            yield Request("PATCH", path, {"name": f"Ana {number}"}, neighbor.other_signed)

    return [_in_new_tournaments(neighbor, _games(200, tables=50)), renames]


def import_and_posts(neighbor: Neighbor) -> list[Caller]:
    """An import of 4,000 rows, while six posts wait for its tournament"""
    paths, tables = [neighbor.tournament()], count()

    def posts(_: Client) -> Iterator[Request]:
        while True:
            time.sleep(0.2)
            table = next(tables) + 1
            sheets = [{"player": f"{name} {table}", "total": 50} for name in ("Ana", "Ben")]
            result = {"round": 1, "table": 50 + table, "sheets": sheets}
            yield Request("POST", f"{paths[-1]}/results", result, neighbor.signed, 201)

    return [_in_new_tournaments(neighbor, _games(200, tables=50), paths.append), *[posts] * 6]


def slow_import(neighbor: Neighbor) -> list[Caller]:
    """An import of ten tables that are hard to prove"""
    colors = list(SLOW_TABLE["sheets"][0]["rows"])
    lines = [f"round,table,player,{','.join(colors)},penalties"]
    for round_, sheet in product(range(1, 11), SLOW_TABLE["sheets"]):
        rows = ",".join(" ".join(map(str, sheet["rows"][color])) for color in colors)
        lines.append(f"{round_},1,{sheet['player']},{rows},{sheet['penalties']}")
    return [_in_new_tournaments(neighbor, lines)]


def unknown_names(neighbor: Neighbor) -> list[Caller]:
    """An import of 80 unknown names against a closed list of 2,000"""
    path = neighbor.tournament(entries_closed=True)
    neighbor.client.send(neighbor.upload(path, ["name", *(f"Guest {n}" for n in range(2000))]))
    lines = [TOTALS, *(f"1,{n // 4 + 1},Gueste {n},50" for n in range(80))]
    return _again_and_again(neighbor.upload(path, lines, 422))


def malformed_archive(neighbor: Neighbor) -> list[Caller]:
    """An archive of 0.9 MB that is made of empty versions"""
    download = Request("GET", f"{neighbor.tournament()}/archive", None, neighbor.signed)
    archive = neighbor.client.send(download).json | {"results": [{"versions": [{}] * 1000}] * 300}
    return _again_and_again(Request("POST", "/v1/archives", archive, neighbor.signed, 422))


def stalled_senders(neighbor: Neighbor) -> list[Caller]:
    """64 connections from the same address stall in the middle of a body"""
    unfinished = Request("POST", "/v1/tables/adjudicate", SLOW_TABLE).on_the_wire()[:-1]
    for _ in range(64):
        sender = socket.create_connection(("127.0.0.1", neighbor.client.port))
        neighbor.stack.enter_context(sender).sendall(unfinished)
    return []


LOADS = {
    load.__name__.replace("_", "-"): load
    for load in (
        slow_tables,
        club_page,
        long_standings,
        projector,
        public_standings,
        keyed_standings,
        fresh_pages,
        dry_runs,
        import_and_rename,
        import_and_posts,
        slow_import,
        unknown_names,
        malformed_archive,
        stalled_senders,
    )
}
