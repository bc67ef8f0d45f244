"""Leaderboards through HTTP, at two sizes on PostgreSQL.

Invented tournaments are copied straight into the tables that leaderboards are built from, and
`qwixx rebuild`'s own code derives the rest. One client then sends one request at a time, and takes
the two servers in turn, so that whatever else the machine does slows both alike.
"""

import datetime as dt
import random
import statistics
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from dataclasses import replace
from itertools import count
from typing import Any

import psycopg

from benchmarks import servers
from benchmarks.load import Client, Reply, Request
from benchmarks.report import Row, latency, ratio, show
from qwixx import rules
from qwixx.accounts import service as accounts
from qwixx.config import Settings
from qwixx.database import migrate
from qwixx.database.connections import Database
from qwixx.leaderboards import rebuild
from qwixx.tournaments import queries as tournament_queries
from qwixx.tournaments.leaderboard_updates.metrics import METRICS
from qwixx.tournaments.schemas import NewTournamentSchema
from tests.support.postgres import throwaway_database
from tests.support.server import Server

SIZES = (100_000, 1_000_000)
SHEETS_A_PLAYER = 10
FIELD, ROUNDS, SEATS = 100, 4, 4
REQUESTS = 200
READ_MS, POST_MS, GROWTH = 10, 20, 2
POST = "Posting four totals"
COLUMNS = {
    "players": "id,account_id,name,match_key,search_key,public_search_key,shared,created_at",
    "entrants": "tournament_id,player_id,number,first_round,sits_out,disqualified,on_the_spot",
    "results": "id,tournament_id,round,table_number,version,void",
    "scores": (
        "result_id,seat,tournament_id,round,table_number,player_id,layout,total,place,played_on"
    ),
}
Rows = defaultdict[str, list[tuple[Any, ...]]]
Times = tuple[float, ...]


def load(url: str, sheets: int, dice: random.Random) -> tuple[list[str], float]:
    """Fill an empty database. Returns the players' ids, and the seconds that rebuilding took."""
    ids = [f"p_{dice.getrandbits(80):020x}" for _ in range(sheets // SHEETS_A_PLAYER)]
    rows: Rows = defaultdict(list)
    with closing(Database(Settings(url))) as database:
        migrate.upgrade(database)
        with database.writing() as db:
            owner = accounts.local_caller(db, "Dice Club", "organizer").account_id
            for number, field in enumerate(fields(ids, sheets // (FIELD * ROUNDS), dice)):
                day = dt.date(2016, 1, 1) + dt.timedelta(number)
                settings = NewTournamentSchema().read({"name": "Invented Open", "date": str(day)})
                tournament = tournament_queries.add(db, owner or "", settings)
                tournament_queries.save(db, replace(tournament, state="closed"))
                play(rows, tournament.id, day, field, dice)
        for number, id_ in enumerate(ids):
            rows["players"].append((id_, owner, *[f"player {number}"] * 4, False, "2016-01-01"))
        copy(url, rows)
        started = time.perf_counter()
        rebuild.everything(database)
        seconds = time.perf_counter() - started
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute("VACUUM ANALYZE")
        connection.execute("CHECKPOINT")
    return ids, seconds


def fields(ids: list[str], events: int, dice: random.Random) -> Iterator[list[str]]:
    """Everyone plays once. After that, a few play very often."""
    for start in range(0, events * FIELD, FIELD):
        field = dict.fromkeys(ids[start : start + FIELD])
        while len(field) < FIELD:
            field[ids[int(len(ids) * dice.random() ** 2)]] = None
        yield list(field)


def play(rows: Rows, event: str, day: dt.date, field: list[str], dice: random.Random) -> None:
    rows["entrants"] += [(event, p, n, 1, "[]", False, False) for n, p in enumerate(field, 1)]
    for round_ in range(1, ROUNDS + 1):
        dice.shuffle(field)
        for table in range(1, FIELD // SEATS + 1):
            result = f"r_{len(rows['results']):020x}"
            rows["results"].append((result, event, round_, table, 1, False))
            totals = [round(dice.gauss(70, 18)) for _ in range(SEATS)]
            for seat, place in enumerate(rules.places(totals)):
                where = (result, seat, event, round_, table, field[(table - 1) * SEATS + seat])
                rows["scores"].append((*where, "classic", totals[seat], place, day))


def copy(url: str, rows: Rows) -> None:
    with psycopg.connect(url) as connection:
        # Leaves out the foreign key checks, which would take most of the time.
        connection.execute("SET session_replication_role = replica")
        for table, columns in COLUMNS.items():
            with connection.cursor().copy(f"COPY {table} ({columns}) FROM STDIN") as stream:
                for row in rows.pop(table):
                    stream.write_row(row)
        connection.execute("ANALYZE")


class Site:
    """A loaded server, and the requests to time against it."""

    def __init__(self, server: Server, ids: list[str], dice: random.Random) -> None:
        self._ids, self._dice = ids, dice
        self._signed = {"Authorization": f"Bearer {server.key()}"}
        self._client = Client(server.port)

    def _get(self, path: str) -> Reply:
        return self._client.send(Request("GET", path))

    def _post(self, path: str, body: Any) -> Reply:
        return self._client.send(Request("POST", path, body, self._signed, 201))

    def reads(self, metric: str) -> dict[str, Callable[[], Reply]]:
        board = f"/v1/leaderboards/{metric}"
        cursors, ranked = [], []
        page = self._get(f"{board}?limit=200").json
        while page["next"]:
            cursors.append(page["next"])
            ranked += [item["player"]["id"] for item in page["items"]]
            page = self._get(f"{board}?limit=200&cursor={page['next']}").json
        pick = self._dice.choice
        return {
            "Any page of 100": lambda: self._get(f"{board}?cursor={pick(cursors)}"),
            "Any page of 200": lambda: self._get(f"{board}?limit=200&cursor={pick(cursors)}"),
            "100 around a player": lambda: self._get(f"{board}?around={pick(ranked)}"),
            "One player's rank": lambda: self._get(f"{board}?limit=1&around={pick(ranked)}"),
        }

    def profile(self) -> Reply:
        return self._get(f"/v1/players/{self._dice.choice(self._ids)}")

    def poster(self) -> Callable[[], Reply]:
        """Posts totals for four entrants who have played before."""
        event = f"/v1/tournaments/{self._post('/v1/tournaments', {'name': 'Today'}).json['id']}"
        field, rounds = self._dice.sample(self._ids, FIELD), count(1)
        for player_id in field:
            self._post(f"{event}/entrants", {"player_id": player_id})

        def post() -> Reply:
            table = self._dice.sample(field, SEATS)
            sheets = [{"player_id": p, "total": self._dice.randint(40, 99)} for p in table]
            body = {"round": next(rounds), "table": 1, "sheets": sheets}
            return self._post(f"{event}/results", body)

        return post


def timed(requests: list[Callable[[], Reply]]) -> list[Times]:
    """Each site's times."""
    turns = [[request().ms for request in requests] for _ in range(REQUESTS)]
    return list(zip(*turns, strict=True))


def measure(sites: list[Site]) -> dict[str, list[Times]]:
    """For each kind of read, the times of the metric that is slowest at the larger size."""
    by_metric = defaultdict(list)
    for metric in METRICS:
        reads = [site.reads(metric) for site in sites]
        for kind in reads[0]:
            by_metric[kind].append(timed([each[kind] for each in reads]))
    times = {
        kind: max(found, key=lambda pair: statistics.median(pair[-1]))
        for kind, found in by_metric.items()
    }
    times["A player, with all four ranks"] = timed([site.profile for site in sites])
    times[POST] = timed([site.poster() for site in sites])
    return times


def main() -> int:
    dice = random.Random(1)
    sites, rebuilds = [], []
    with ExitStack() as stack:
        cluster = stack.enter_context(servers.postgres())
        for sheets in SIZES:
            url = stack.enter_context(throwaway_database(cluster))
            ids, seconds = load(url, sheets, dice)
            sites.append(Site(stack.enter_context(servers.product(url)), ids, dice))
            rebuilds.append(f"{seconds:.0f} s")
        times = measure(sites)
    rows = []
    for kind, (small, large) in times.items():
        allowed, growth = POST_MS if kind == POST else READ_MS, ratio(large, small)
        met = statistics.median(large) < allowed and growth <= GROWTH
        cells = [kind, latency(small), latency(large), f"{growth:.1f}"]
        rows.append(Row(cells, f"{allowed} ms, growth {GROWTH}", met))
    rows.append(Row(["`qwixx rebuild`", *rebuilds, ""]))
    sizes = [f"{sheets:,} sheets" for sheets in SIZES]
    return show(["Median (95th percentile), ms", *sizes, "Growth"], rows)


if __name__ == "__main__":
    sys.exit(main())
