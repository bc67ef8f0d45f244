"""Leaderboards through HTTP, at two sizes on PostgreSQL: python -m benchmarks.leaderboards

Invented tournaments are copied straight into the tables that leaderboards are built from, and
`qwixx rebuild`'s own code derives the rest. One client then sends one request at a time, and takes
the two servers in turn, so that whatever else the machine does slows both alike.
"""

import datetime as dt
import http.client
import random
import statistics
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from itertools import count
from typing import Any

import orjson
import psycopg

from qwixx import rules
from qwixx.config import Settings
from qwixx.schemas.leaderboards import METRICS
from qwixx.services import accounts, rebuild
from qwixx.store import migrate, tournaments
from qwixx.store.database import Database
from tests.support.postgres import Cluster, throwaway_database
from tests.support.server import Server

SIZES = (100_000, 1_000_000)
SHEETS_A_PLAYER = 10
FIELD, ROUNDS, SEATS = 100, 4, 4
REQUESTS = 200
READ_MS, POST_MS, GROWTH = 10, 20, 2
POST = "Posting a result"
COLUMNS = {
    "players": "id,account_id,name,match_key,search_key,public_search_key,shared,created_at",
    "entrants": "tournament_id,player_id,number,first_round,sits_out,disqualified,on_the_spot",
    "results": "id,tournament_id,round,table_number,version,void",
    "scores": "result_id,seat,tournament_id,round,table_number,player_id,layout,total,place",
}
SETTINGS = {
    "name": "Invented Open",
    "time_zone": "UTC",
    "layout": "classic",
    "rules": "relaxed",
    "table_size": SEATS,
    "scoring": "total-score",
    "visibility": "public",
    "standings_hidden": False,
    "entries_closed": False,
    "state": "closed",
}
Rows = defaultdict[str, list[tuple[Any, ...]]]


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
                play(
                    rows,
                    tournaments.add(db, account_id=owner, date=day, **SETTINGS).id,
                    field,
                    dice,
                )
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


def play(rows: Rows, event: str, field: list[str], dice: random.Random) -> None:
    rows["entrants"] += [(event, p, n, 1, "[]", False, False) for n, p in enumerate(field, 1)]
    for round_ in range(1, ROUNDS + 1):
        dice.shuffle(field)
        for table in range(1, FIELD // SEATS + 1):
            result = f"r_{len(rows['results']):020x}"
            rows["results"].append((result, event, round_, table, 1, False))
            totals = [round(dice.gauss(70, 18)) for _ in range(SEATS)]
            for seat, place in enumerate(rules.places(totals)):
                where = (result, seat, event, round_, table, field[(table - 1) * SEATS + seat])
                rows["scores"].append((*where, "classic", totals[seat], place))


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
        self._key = server.key()
        self._connection = http.client.HTTPConnection("127.0.0.1", server.port)

    def send(self, path: str, body: Any = None) -> tuple[Any, float]:
        """The answer, and the milliseconds it took."""
        signed = {"Authorization": f"Bearer {self._key}", "Content-Type": "application/json"}
        request = ("POST", path, orjson.dumps(body), signed) if body else ("GET", path, None, {})
        started = time.perf_counter()
        self._connection.request(*request)
        response = self._connection.getresponse()
        answer = response.read()
        elapsed = time.perf_counter() - started
        if response.status >= 300:
            raise RuntimeError(f"{path} answered {answer.decode()}")
        return orjson.loads(answer), elapsed * 1000

    def reads(self, metric: str) -> dict[str, Callable[[], float]]:
        board = f"/v1/leaderboards/{metric}"
        cursors, ranked = [], []
        page = self.send(f"{board}?limit=200")[0]
        while page["next"]:
            cursors.append(page["next"])
            ranked += [item["player"]["id"] for item in page["items"]]
            page = self.send(f"{board}?limit=200&cursor={page['next']}")[0]
        pick = self._dice.choice
        return {
            "Any page of 100": lambda: self.send(f"{board}?cursor={pick(cursors)}")[1],
            "Any page of 200": lambda: self.send(f"{board}?limit=200&cursor={pick(cursors)}")[1],
            "100 around a player": lambda: self.send(f"{board}?around={pick(ranked)}")[1],
            "One player's rank": lambda: self.send(f"{board}?limit=1&around={pick(ranked)}")[1],
        }

    def profile(self) -> float:
        return self.send(f"/v1/players/{self._dice.choice(self._ids)}")[1]

    def poster(self) -> Callable[[], float]:
        """Posts totals for four entrants who have played before."""
        event = f"/v1/tournaments/{self.send('/v1/tournaments', {'name': 'Today'})[0]['id']}"
        field, rounds = self._dice.sample(self._ids, FIELD), count(1)
        for player_id in field:
            self.send(f"{event}/entrants", {"player_id": player_id})

        def post() -> float:
            table = self._dice.sample(field, SEATS)
            sheets = [{"player_id": p, "total": self._dice.randint(40, 99)} for p in table]
            body = {"round": next(rounds), "table": 1, "sheets": sheets}
            return self.send(f"{event}/results", body)[1]

        return post


def timed(requests: list[Callable[[], float]]) -> list[tuple[float, float]]:
    """Each site's median and 95th percentile."""
    turns = [[request() for request in requests] for _ in range(REQUESTS)]
    return [
        (statistics.median(times), statistics.quantiles(times, n=20)[-1])
        for times in zip(*turns, strict=True)
    ]


def measure(sites: list[Site]) -> dict[str, list[tuple[float, float]]]:
    """For each kind of read, the figures of the metric that is slowest at the larger size."""
    by_metric = defaultdict(list)
    for metric in METRICS:
        reads = [site.reads(metric) for site in sites]
        for kind in reads[0]:
            by_metric[kind].append(timed([each[kind] for each in reads]))
    figures = {kind: max(found, key=lambda pair: pair[-1]) for kind, found in by_metric.items()}
    figures["A player, with all four ranks"] = timed([site.profile for site in sites])
    figures[POST] = timed([site.poster() for site in sites])
    return figures


def main() -> int:
    """Print the table, and return 1 if a median misses its target."""
    dice = random.Random(1)
    with ExitStack() as stack:
        cluster = stack.enter_context(Cluster(durable=True))
        urls = [stack.enter_context(throwaway_database(cluster.url)) for _ in SIZES]
        loaded = [load(url, sheets, dice) for url, sheets in zip(urls, SIZES, strict=True)]
        servers = [stack.enter_context(Server(DATABASE_URL=url)) for url in urls]
        figures = measure([Site(s, ids, dice) for s, (ids, _) in zip(servers, loaded, strict=True)])
    print(f"| Median (95th percentile), ms | {SIZES[0]:,} sheets | {SIZES[1]:,} sheets | Target |")
    print("|---|--:|--:|---|")
    all_met = True
    for kind, (small, large) in figures.items():
        allowed = POST_MS if kind == POST else READ_MS
        met = large[0] < allowed and large[0] <= GROWTH * small[0]
        all_met &= met
        cells = " | ".join(f"{median:.1f} ({high:.1f})" for median, high in (small, large))
        print(f"| {kind} | {cells} | {allowed} ms: {'met' if met else 'missed'} |")
    print("| `qwixx rebuild` |", " | ".join(f"{seconds:.0f} s" for _, seconds in loaded), "| |")
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
