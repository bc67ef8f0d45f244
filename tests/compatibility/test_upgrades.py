"""A database that any release filled is upgraded with nothing lost."""

import json
from contextlib import closing

import pytest

from qwixx.config import Settings
from qwixx.database import migrate
from qwixx.tournaments.results.result_views import WITHHELD
from qwixx.web.app import create_app
from tests.support.client import Client
from tests.support.events import Event
from tests.support.releases import RELEASES, snapshot

each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
# Their wording is no part of the promise.
FOR_PEOPLE = {"message"}


def recorded(release, name):
    return json.loads((release / f"{name}.json").read_bytes())


def lost(old, new, where=""):
    """Where `new` departs from `old`, other than by further fields."""
    if isinstance(old, dict) and isinstance(new, dict):
        names = [name for name in old if name not in FOR_PEOPLE]
        inner = [(old[name], new.get(name, ...), f"{where}/{name}") for name in names]
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        inner = [(item, new[index], f"{where}/{index}") for index, item in enumerate(old)]
    else:
        return [] if old == new else [where]
    return [place for each in inner for place in lost(*each)]


def corrected(answers):
    """1.0.0 showed the public a ruling in a tournament where an entrant has a public name."""
    for answer in answers["public"].values():
        for result in answer.get("items", [answer]):
            if result.get("ruling"):
                result["ruling"] = {"reason": WITHHELD}
    return answers


def lost_answers(app, release):
    keys = {"admin": recorded(release, "database")["key"], "public": None}
    answers = corrected(recorded(release, "answers"))
    now = {
        reader: {path: Client(app, key).get(path).json for path in answers[reader]}
        for reader, key in keys.items()
    }
    return lost(answers, now)


def lost_rows(app, release):
    with app.extensions["database"].reading() as db:
        return lost(recorded(release, "database")["rows"], snapshot.dump(db))


@pytest.fixture
def upgraded(release, new_database_url):
    stored = recorded(release, "database")
    app = create_app(Settings(new_database_url(), rate_limit=False))
    with closing(app.extensions["database"]) as database:
        migrate.upgrade(database, stored["revision"])
        with database.writing() as db:
            snapshot.load(db, stored["rows"])
        migrate.upgrade(database)
        yield app


def test_the_newest_schema_has_a_recorded_database():
    revisions = [recorded(release, "database")["revision"] for release in RELEASES]
    assert migrate.revisions()[-1] in revisions, "Run scripts/record-release"


@each_release
def test_every_table_of_a_recorded_database_has_rows(release):
    empty = [table for table, rows in recorded(release, "database")["rows"].items() if not rows]
    assert empty == [], "Fill them in tests/support/releases/snapshot.py"


@each_release
def test_an_upgraded_database_has_every_row_reads_the_same_and_takes_results(upgraded, release):
    assert lost_rows(upgraded, release) == []
    assert lost_answers(upgraded, release) == []

    event = Event(Client(upgraded, recorded(release, "database")["key"]))
    event.play(1, 1, Ana=70, Finn=38)
    event.post("/close")
    assert event.standings("rank") == [("Ana", 1), ("Finn", 2)]


@pytest.mark.parametrize("release", RELEASES[:1], ids=lambda folder: folder.name)
def test_an_upgrade_that_loses_something_is_caught(upgraded, release):
    with upgraded.extensions["database"].writing() as db:
        db.exec_driver_sql("DELETE FROM former_names")
        db.exec_driver_sql("UPDATE adjustments SET amount = '0'")
    assert sorted(lost_rows(upgraded, release)) == ["/adjustments/0/amount", "/former_names"]
    assert any("/standings/" in place for place in lost_answers(upgraded, release))
