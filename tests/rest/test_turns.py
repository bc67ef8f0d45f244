"""One caller's crowd of requests waits in its own queue, where it holds up nobody else.

A request is stopped at a gate while it has its turn. A neighbor that had to wait for it would never
finish, so no test measures time.
"""

import threading
import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing
from functools import partial

import pytest
from flask import template_rendered

from qwixx import limits
from qwixx.archives import routes as archive_routes
from qwixx.config import Settings
from qwixx.database import queueing
from qwixx.rest import attachments
from qwixx.spreadsheets.imports import service as imports
from qwixx.tournaments.seating import planning
from qwixx.tournaments.standings.service import Standings
from qwixx.web.app import create_app
from tests.support.events import Event, at_once
from tests.support.server import eventually

NEVER_SECONDS = 30
THREADS, CROWD = 6, 10
FILE = {"data": "round,table,player,total\n1,1,Ana,70\n1,1,Ben,38\n", "content_type": "text/csv"}


@pytest.fixture(scope="module")
def small_worker(_migrated_app):
    """Has fewer threads than a crowd has requests, and small waiting rooms."""
    url = _migrated_app.extensions["settings"].database_url
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(limits, "WAITING_WITHOUT_KEY", 4 * CROWD)
        patch.setattr(limits, "WAITING_LENGTHY_REQUESTS", CROWD - 1)
        app = create_app(Settings(url, rate_limit=False, threads=THREADS))
    with closing(app.extensions["database"]):
        yield app


@pytest.fixture
def app(app, small_worker):
    return small_worker


class Gate:
    """Stops every call of a function until the gate is opened."""

    def __init__(self, database, threads, monkeypatch):
        self._rooms = (database.room_with_key, database.room_without_key)
        self._threads, self._monkeypatch = threads, monkeypatch
        self.opened, self.stopped = threading.Event(), []

    def before(self, owner, name):
        function = getattr(owner, name)

        def gated(*arguments, **options):
            self.stopped.append(name)
            self.opened.wait()
            return function(*arguments, **options)

        self._monkeypatch.setattr(owner, name, gated)

    def start(self, requests):
        """Send these at once, and return when each is stopped, waiting or answered."""
        started = [self._threads.submit(request) for request in requests]

        def are_all_placed():
            placed = len(self.stopped) + sum(room.waiting for room in self._rooms)
            return placed + sum(each.done() for each in started) == len(started)

        eventually(are_all_placed)
        return started

    def finish(self, request):
        return self._threads.submit(request).result(NEVER_SECONDS)

    def open_for(self, started):
        """Return the requests' statuses, in ascending order."""
        self.opened.set()
        return sorted(each.result().status_code for each in as_completed(started, NEVER_SECONDS))


@pytest.fixture
def gate(database, monkeypatch):
    with ThreadPoolExecutor(5 * CROWD) as threads:
        gate = Gate(database, threads, monkeypatch)
        yield gate
        gate.opened.set()


@pytest.fixture
def event(organizer):
    event = Event(organizer)
    event.play(2, 1, Ana=60, Ben=50)
    return event


@pytest.fixture
def neighbors_go_on(gate, rival, public):
    other = Event(rival)

    def check():
        gate.finish(lambda: other.play(1, 1, Cy=70, Dee=38))
        gate.finish(lambda: other.get("/results"))
        gate.finish(lambda: public.get("/readyz"))

    return check


@pytest.fixture
def impatient(monkeypatch):
    """Takes any pause for a standstill."""
    monkeypatch.setattr(queueing, "STANDSTILL_SECONDS", 0)


def slowed(function):
    """Make a function slow enough for a burst of requests to pile up behind it."""

    def call(*arguments, **options):
        time.sleep(0.02)
        return function(*arguments, **options)

    return call


def at(address):
    return {"environ_base": {"REMOTE_ADDR": f"192.0.2.{address}"}}


@pytest.mark.parametrize("with_key", [False, True])
def test_one_callers_reads_take_one_turn(gate, event, public, neighbors_go_on, with_key):
    reader = event.organizer if with_key else public
    gate.before(Standings, "__init__")
    reads = gate.start([lambda: reader.get(f"{event.url}/standings")] * CROWD)
    assert len(gate.stopped) == 1
    neighbors_go_on()
    gate.finish(lambda: public.get(f"{event.url}/results", **at(1)))
    assert gate.open_for(reads) == [200] * CROWD


@pytest.mark.parametrize("file", ["results.xlsx", "standings.csv", "archive"])
def test_a_keys_downloads_take_one_turn_and_leave_it_its_other_reads(gate, event, file):
    gate.before(archive_routes if file == "archive" else attachments, "attachment")
    downloads = gate.start([lambda: event.get(f"/{file}")] * CROWD)
    assert len(gate.stopped) == 1
    gate.finish(lambda: event.get("/rounds/2/progress"))
    assert gate.open_for(downloads) == [200] * CROWD


@pytest.mark.parametrize("addresses", [1, CROWD])
def test_spectators_downloads_take_one_turn_and_leave_the_hall_its_pages(
    gate, event, public, addresses
):
    gate.before(attachments, "attachment")
    download = partial(public.get, f"{event.url}/results.xlsx")
    downloads = gate.start(partial(download, **at(n % addresses)) for n in range(CROWD))
    assert len(gate.stopped) == 1
    gate.finish(lambda: public.get(f"/tournaments/{event.id}", **at(0)))
    gate.finish(lambda: public.get(f"{event.url}/standings", **at(0)))
    assert gate.open_for(downloads) == [200] * CROWD


def test_the_whole_public_takes_a_quarter_of_the_pool(gate, event, public, neighbors_go_on):
    gate.before(Standings, "__init__")
    reads = gate.start(partial(public.get, f"{event.url}/standings", **at(n)) for n in range(CROWD))
    assert len(gate.stopped) == Settings.pool_size // 4
    neighbors_go_on()
    assert gate.open_for(reads) == [200] * CROWD


@pytest.mark.parametrize("addresses", [1, CROWD])
def test_a_hall_waits_for_one_drawing_whatever_its_links_collected(
    gate, event, public, neighbors_go_on, addresses
):
    gate.before(Standings, "__init__")
    page = f"/tournaments/{event.id}?lang=de&fbclid="
    reads = gate.start(partial(public.get, f"{page}{n}", **at(n % addresses)) for n in range(CROWD))
    neighbors_go_on()
    assert gate.open_for(reads) == [200] * CROWD
    assert len(gate.stopped) == 1
    assert "fbclid" not in reads[0].result().text


def test_each_known_parameter_has_a_page_of_its_own(event, public):
    queries, drawn = ["", "name=Ana", "name=Ben", "lang=en", "lang=en&name=Ana", "limit=1"], []
    with template_rendered.connected_to(lambda _, template, **__: drawn.append(template.name)):
        pages = {public.get(f"/tournaments/{event.id}?{each}").text for each in queries * 2}
    assert len(drawn) == len(pages) == len(queries)


@pytest.mark.parametrize("addresses", [1, 5 * CROWD])
def test_a_burst_beyond_the_seats_is_served_while_its_queue_moves(
    event, public, monkeypatch, addresses
):
    monkeypatch.setattr(Standings, "__init__", slowed(Standings.__init__))
    monkeypatch.setattr(queueing, "STANDSTILL_SECONDS", NEVER_SECONDS)
    read = partial(public.get, f"{event.url}/standings", expect=None)
    reads = at_once([partial(read, **at(n % addresses)) for n in range(5 * CROWD)])
    assert {each.status_code for each in reads} == {200}


@pytest.mark.usefixtures("impatient")
def test_an_address_gets_half_of_the_seats_and_then_a_refusal(gate, event, public, neighbors_go_on):
    gate.before(Standings, "__init__")
    page = f"/tournaments/{event.id}?name="
    reads = gate.start(partial(public.get, f"{page}{n}", expect=None) for n in range(2 * CROWD + 3))
    neighbors_go_on()
    assert gate.open_for(reads) == [200] * (2 * CROWD + 1) + [503] * 2


@pytest.mark.usefixtures("impatient")
def test_a_full_room_refuses_the_public_alone(gate, event, public, neighbors_go_on):
    gate.before(Standings, "__init__")
    read = partial(public.get, f"{event.url}/standings?limit=1", expect=None)
    reads = gate.start(partial(read, **at(n)) for n in range(4 * CROWD + 3))
    neighbors_go_on()
    assert gate.open_for(reads) == [200] * (4 * CROWD + 2) + [503]


def test_an_accounts_uploads_take_one_turn_and_leave_it_its_other_work(
    gate, event, neighbors_go_on
):
    director = event.director()
    gate.before(imports, "plan")
    dry_runs = gate.start(
        partial(client.post, f"{event.url}/imports?dry_run=true", **FILE)
        for client in [event.organizer, director] * (CROWD // 2)
    )
    assert len(gate.stopped) == 1
    refused = gate.finish(lambda: event.post("/imports", **FILE, expect="rate_limited"))
    assert refused.headers["Retry-After"] == "5"
    neighbors_go_on()
    gate.finish(lambda: event.seat(3))
    gate.finish(lambda: event.play(4, 1, Ana=60, Ben=50))
    assert gate.open_for(dry_runs) == [200] * CROWD


def test_an_accounts_seatings_take_one_turn(gate, event, neighbors_go_on):
    gate.before(planning, "plan")
    seat = partial(event.post, json={"method": "random"})
    seatings = gate.start(partial(seat, f"/rounds/{n}/seating") for n in range(3, 3 + CROWD))
    assert len(gate.stopped) == 1
    neighbors_go_on()
    assert gate.open_for(seatings) == [201] * CROWD


def test_a_burst_of_seatings_is_served_while_its_queue_moves(event, monkeypatch):
    monkeypatch.setattr(planning, "plan", slowed(planning.plan))
    monkeypatch.setattr(queueing, "STANDSTILL_SECONDS", NEVER_SECONDS)
    seat = partial(event.post, json={"method": "random"}, expect=None)
    seatings = at_once([partial(seat, f"/rounds/{n}/seating") for n in range(3, 3 + 2 * CROWD)])
    assert {each.status_code for each in seatings} == {201}
