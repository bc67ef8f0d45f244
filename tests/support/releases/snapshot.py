"""A database with some of everything, as JSON that loads into SQLite and PostgreSQL alike."""

import datetime as dt
import re
from contextlib import closing

import sqlalchemy as sa

from qwixx.accounts import service as accounts
from qwixx.config import Settings
from qwixx.database import migrate
from qwixx.leaderboards import rebuild
from qwixx.web.app import create_app
from tests.support.archives import full_history
from tests.support.client import Client, resolved, security, specification
from tests.support.events import TABLE, Event, Ladder
from tests.support.seasons import qualifier

LOG = {
    "players": ["Zoë", "李明"],
    "turns": [
        {
            "dice": {"white": [4, 1], "red": 2, "yellow": 6, "green": 1, "blue": 6},
            "moves": [{"white": {"row": "red", "number": 5}}, {}],
        }
    ],
}


def take(url):
    """Fill a new database through the API. Returns its rows, and what each reader is answered."""
    app = create_app(Settings(url, rate_limit=False))
    with closing(app.extensions["database"]) as database:
        migrate.upgrade(database)
        with database.writing() as db:
            caller = accounts.local_caller(db, "Dice Club", "admin")
            admin = Client(app, accounts.create_key(db, caller, "Club laptop").secret)
            accounts.create_sign_in_token(db, caller)
        things = fill(admin)
        answers = {
            "admin": read(admin, things),
            "public": read(admin.with_key(None), things[:1]),
        }
        with database.reading() as db:
            return {
                "revision": migrate.revisions()[-1],
                "key": admin.key,
                "rows": dump(db),
            }, answers


def fill(admin):
    """Returns sets of values for the parts of a path."""
    closed = full_history(admin)
    # Some changes to the leaderboards are folded into the histograms, and some are yet to be.
    rebuild.everything(admin.app.extensions["database"])
    closed.post("/reopen", {"reason": "A second look"})
    closed.post("/close")
    ids = closed.ids()
    series = admin.post("/v1/series", {"name": "Winter League", "tournament_ids": [closed.id]}).json
    admin.patch(f"/v1/players/{ids['Ben']}", {"name": "Benjamin"})
    admin.post(f"/v1/players/{ids['Di']}/erase")

    running = Event(admin, name="Café night", visibility="private", rounds=3)
    logged = {"round": 1, "table": 1, "game": LOG, "ended_early": True}
    result = running.post("/results", logged, headers={"Idempotency-Key": "first-table"}).json
    misspelt = [TABLE["sheets"][0] | {"player": "Anne"}, TABLE["sheets"][1] | {"player": "Finn"}]
    running.post("/results", TABLE | {"table": 2, "sheets": misspelt})
    admin.post(f"/v1/players/{running.ids()['Anne']}/merge", {"into": ids["Ana"]})
    running.post("/imports", data=b"round,table,player,total\n2,1,Ana,40\n2,1,Finn,55\n")
    running.seat(3)
    running.director()
    _add_guest(admin, series["id"])

    ladder = Ladder(admin, time_zone="Europe/Berlin")
    ladder.play("2026-03-03T23:30:00Z", Ana=61, Finn=48)
    late = ladder.play("2026-01-06T19:00:00Z", Finn=70, Gil=52)

    played = {
        "tournament_id": closed.id,
        "result_id": closed.items("/results")[1]["id"],
        "round": 1,
    }
    people = {"player_id": ids["Ana"], "other_id": ids["Ben"], "series_id": series["id"]}
    return [
        played | people | {"metric": "rating"},
        {"tournament_id": running.id, "result_id": result["id"], "round": 3, "metric": "wins"},
        {"tournament_id": ladder.id, "result_id": late["id"]},
        {"player_id": ids["Di"], "metric": "best-score"},
    ]


def _add_guest(admin, series_id):
    """Another organizer joins the series, and their winner is entered in a final."""
    account = admin.post("/v1/accounts", {"name": "Corner Shop"}).json
    key = admin.post("/v1/keys", {"name": "Till", "account_id": account["id"]}).json
    guest = qualifier(admin.with_key(key["secret"]), 1, {"Gus": 50, "Hal": 40})
    invitation = admin.post(f"/v1/series/{series_id}/invitations").json["secret"]
    guest.post("/series", {"invitation": invitation})
    Event(admin, name="Final").post("/qualifiers", {"series_id": series_id, "top": 1})


def read(client, things):
    """The answer of each route that reads stored data as JSON, if this client may call it."""
    answers = {}
    for path, item in specification()["paths"].items():
        operation = item.get("get")
        ways = security(operation, specification()) if operation else []
        if not ways or not (client.key or {} in ways):
            continue
        if (
            "application/json"
            in resolved(operation["responses"]["200"], specification())["content"]
        ):
            for parts in things:
                if {*re.findall(r"{(\w+)}", path)} <= parts.keys():
                    answers[path.format(**parts)] = client.get(path.format(**parts)).json
    return answers


def tables(db):
    """As this database has them, whatever the code declares today. Parents come first."""
    found = sa.MetaData()
    found.reflect(db)
    return [table for table in found.sorted_tables if table.name != "alembic_version"]


def dump(db):
    def plain(value):
        if isinstance(value, dt.datetime):
            value = value.replace(tzinfo=value.tzinfo or dt.UTC).astimezone(dt.UTC)
        return value.isoformat() if isinstance(value, dt.date) else value

    def rows(table):
        # A row that refers to its own table comes after the rows that do not.
        inward = [key.parent.is_not(None) for key in table.foreign_keys if key.references(table)]
        found = db.execute(sa.select(table).order_by(*inward, *table.primary_key)).mappings()
        return [{name: plain(value) for name, value in row.items()} for row in found]

    return {table.name: rows(table) for table in tables(db)}


def load(db, rows):
    def typed(value, column):
        if value is None:
            return sa.null()
        if isinstance(column.type, sa.DateTime | sa.Date):
            return column.type.python_type.fromisoformat(value)
        return value

    for table in tables(db):
        for row in rows[table.name]:
            db.execute(table.insert().values({n: typed(v, table.c[n]) for n, v in row.items()}))
        if db.dialect.name == "postgresql" and (serial := table.autoincrement_column) is not None:
            sequence = sa.func.pg_get_serial_sequence(table.name, serial.name)
            db.execute(sa.select(sa.func.setval(sequence, sa.func.max(serial))))
