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
from itertools import count, product
from typing import Any, NamedTuple

import psycopg

from benchmarks import servers
from benchmarks.load import Client, Reply, Request
from benchmarks.report import Row, latency, ratio, show
from qwixx import limits, rules
from qwixx.accounts import service as accounts
from qwixx.config import Settings
from qwixx.database import migrate
from qwixx.database.connections import Database
from qwixx.leaderboards import rebuild
from qwixx.leaderboards.series import service as series
from qwixx.leaderboards.series.model import SeriesSettings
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
# The club has this many of the tournaments, from all over the history: 20,000 sheets at any size.
CLUB_EVENTS = 50
FIRST_DAY = dt.date(2016, 1, 1)
SCOPED_REQUESTS, SCOPED_TIMES = 40, 5
WIDE_REQUESTS, WIDE_MS = 3, 500
POST = "Posting four totals"
# The organizer whose players they all are.
OWNER = "Big"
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


class Loaded(NamedTuple):
    """The players' ids, the queries of small and of wide scopes by name, and the rebuild's time."""

    ids: list[str]
    small_scopes: dict[str, str]
    wide_scopes: dict[str, str]
    seconds: float


def load(url: str, sheets: int, dice: random.Random) -> Loaded:
    """Fill an empty database with a tournament a day. One organizer has all but the club's."""
    events = sheets // (FIELD * ROUNDS)
    of_club: list[str] = []
    of_owner: list[str] = []
    ids = [f"p_{dice.getrandbits(80):020x}" for _ in range(sheets // SHEETS_A_PLAYER)]
    rows: Rows = defaultdict(list)
    with closing(Database(Settings(url))) as database:
        migrate.upgrade(database)
        with database.writing() as db:
            big, club = (accounts.local_caller(db, name, "organizer") for name in (OWNER, "Club"))
            for number, field in enumerate(fields(ids, events, dice)):
                day = FIRST_DAY + dt.timedelta(number)
                settings = NewTournamentSchema().read({"name": "Invented Open", "date": str(day)})
                owner, own = (
                    (big, of_owner) if number % (events // CLUB_EVENTS) else (club, of_club)
                )
                tournament = tournament_queries.add(db, owner.account_id or "", settings)
                own.append(tournament.id)
                tournament_queries.save(db, replace(tournament, state="closed"))
                play(rows, tournament.id, day, field, dice)
            season, longest = (
                series.create(db, caller, SeriesSettings("Season", [1], "public", own, None)).id
                for caller, own in ((club, of_club), (big, of_owner[: limits.SERIES_TOURNAMENTS]))
            )
        for number, id_ in enumerate(ids):
            rows["players"].append(
                (id_, big.account_id, *[f"player {number}"] * 4, False, "2016-01-01")
            )
        copy(url, rows)
        started = time.perf_counter()
        rebuild.everything(database)
        seconds = time.perf_counter() - started
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute("VACUUM ANALYZE")
        connection.execute("CHECKPOINT")
    fifty_days = f"from={FIRST_DAY + dt.timedelta(100)}&to={FIRST_DAY + dt.timedelta(149)}"
    all_days = f"from={FIRST_DAY + dt.timedelta(1)}&to=2099-12-31"
    small = {
        "An organizer": f"account_id={club.account_id}",
        "A series": f"series_id={season}",
        "A span of dates": fifty_days,
        "A mix of those": f"account_id={club.account_id}&series_id={season}&{all_days}",
        "A tournament (400 sheets)": f"tournament_id={of_club[0]}",
    }
    last_allowed = FIRST_DAY + dt.timedelta(limits.SCOPE_PLAYER_DAYS // FIELD - 1)
    most_days = f"to={last_allowed}&minimum_games=1"
    wide = {
        "The server, as many days as are allowed": most_days,
        "The server, one year": "from=2016-01-01&to=2016-12-31&minimum_games=1",
        "An organizer of nearly all those days": f"account_id={big.account_id}&{most_days}",
        "The longest series": f"series_id={longest}&minimum_games=1",
        "`minimum_games` alone": "minimum_games=2",
    }
    return Loaded(ids, small, wide, seconds)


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

    def __init__(self, server: Server, loaded: Loaded, dice: random.Random) -> None:
        self.loaded, self._ids, self._dice = loaded, loaded.ids, dice
        self._signed = {"Authorization": f"Bearer {server.key(OWNER)}"}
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

    def scoped(self, metric: str, scope: str, *, around: bool = False) -> Callable[[], Reply]:
        """Reads a narrowed board's first page, or that around one of its first 200 players."""
        board = f"/v1/leaderboards/{metric}?{scope}"
        top = self._get(f"{board}&limit=200").json["items"] if around else []
        return lambda: self._get(f"{board}&around={top[-1]['player']['id']}" if top else board)

    def download(self, metric: str, scope: str, suffix: str) -> Callable[[], Reply]:
        return lambda: self._get(f"/v1/leaderboards/{metric}.{suffix}?{scope}")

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


def timed(requests: list[Callable[[], Reply]], repeats: int = REQUESTS) -> list[Times]:
    """Each site's times."""
    turns = [[request().ms for request in requests] for _ in range(repeats)]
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
    times["A player, with all their ranks"] = timed([site.profile for site in sites])
    times[POST] = timed([site.poster() for site in sites])
    return times


def small_scopes(sites: list[Site]) -> Iterator[Row]:
    """For each scope, time the slowest metric at both sizes and beside its unscoped page."""
    for name in sites[0].loaded.small_scopes:
        found = []
        for metric, around in product(METRICS, (False, True)):
            reads = [s.scoped(metric, s.loaded.small_scopes[name], around=around) for s in sites]
            unscoped = sites[-1].scoped(metric, "", around=around)
            found.append(timed([*reads, unscoped], SCOPED_REQUESTS))
        small, large, plain = max(found, key=lambda times: ratio(times[1], times[2]))
        growth, times = ratio(large, small), ratio(large, plain)
        cells = [name, latency(small), latency(large), f"{growth:.1f}", f"{times:.1f}"]
        target = f"{SCOPED_TIMES} times, growth {GROWTH}"
        yield Row(cells, target, times <= SCOPED_TIMES and growth <= GROWTH)


def wide_scopes(sites: list[Site]) -> Iterator[Row]:
    """For each scope, find the slowest single request, of any metric: a page, and a download."""

    def pages(site: Site, scope: str) -> list[Callable[[], Reply]]:
        return [site.scoped(m, scope, around=around) for m in METRICS for around in (False, True)]

    def files(site: Site, scope: str) -> list[Callable[[], Reply]]:
        return [site.download(m, scope, suffix) for m in METRICS for suffix in ("csv", "xlsx")]

    kinds = (("", pages, WIDE_REQUESTS), (", downloaded", files, 1))
    for name, (how, requests, repeats) in product(sites[0].loaded.wide_scopes, kinds):
        slowest = [
            max(map(max, timed(requests(site, site.loaded.wide_scopes[name]), repeats)))
            for site in sites
        ]
        cells = [name + how, *(f"{ms:.0f}" for ms in slowest)]
        yield Row(cells, f"{WIDE_MS} ms", slowest[-1] < WIDE_MS)


def main() -> int:
    dice = random.Random(1)
    sites, rebuilds = [], []
    with ExitStack() as stack:
        cluster = stack.enter_context(servers.postgres())
        for sheets in SIZES:
            url = stack.enter_context(throwaway_database(cluster))
            loaded = load(url, sheets, dice)
            sites.append(Site(stack.enter_context(servers.product(url)), loaded, dice))
            rebuilds.append(f"{loaded.seconds:.0f} s")
        sizes = [f"{sheets:,} sheets" for sheets in SIZES]
        heads = ["A scope of 20,000 sheets, ms", *sizes, "Growth", "Times unscoped"]
        missed = show(heads, list(small_scopes(sites)))
        print()
        missed |= show(["A wide scope's slowest request, ms", *sizes], list(wide_scopes(sites)))
        print()
        times = measure(sites)
    rows = []
    for kind, (small, large) in times.items():
        allowed, growth = POST_MS if kind == POST else READ_MS, ratio(large, small)
        met = statistics.median(large) < allowed and growth <= GROWTH
        cells = [kind, latency(small), latency(large), f"{growth:.1f}"]
        rows.append(Row(cells, f"{allowed} ms, growth {GROWTH}", met))
    rows.append(Row(["`qwixx rebuild`", *rebuilds, ""]))
    return missed | show(["Median (95th percentile), ms", *sizes, "Growth"], rows)


if __name__ == "__main__":
    sys.exit(main())
