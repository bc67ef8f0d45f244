"""On PostgreSQL, long work holds up only its own tournament or account.

The long work is a real request that is stopped just before its commit. A neighbor that had to wait
for it would never finish, so no test measures time.
"""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
import sqlalchemy as sa

from qwixx.database.connections import Database
from qwixx.tournaments.leaderboard_updates.queries import histograms
from tests.support.boards import board, derived
from tests.support.events import Event, totals
from tests.support.server import eventually

NEVER_SECONDS = 60
FILE = "round,table,player,total\n1,1,Ana,70\n1,1,Ben,38\n"
_WAITING = sa.text(
    "SELECT count(*) FROM pg_stat_activity"
    " WHERE wait_event_type = 'Lock' AND datname = current_database()"
)


class Crowd:
    def __init__(self, database, threads):
        self._database = database
        self.start = threads.submit
        self._stopping = threading.local()
        self._stopped, self.resume = threading.Event(), threading.Event()

    def before_commit(self):
        if getattr(self._stopping, "now", False):
            self._stopping.now = False
            self._stopped.set()
            self.resume.wait()

    def finish(self, request):
        return self.start(request).result(NEVER_SECONDS)

    @contextmanager
    def during(self, request):
        """Keep this request's transaction open, with all its locks, throughout the block."""

        def run():
            self._stopping.now = True
            request()

        running = self.start(run)
        assert self._stopped.wait(NEVER_SECONDS), running.exception(0)
        yield
        self.resume.set()
        running.result(NEVER_SECONDS)

    def wait_for_waiters(self, count):
        deadline = time.monotonic() + NEVER_SECONDS
        while self._database.read_without_transaction(lambda db: db.scalar(_WAITING)) < count:
            assert time.monotonic() < deadline
            time.sleep(0.01)


@pytest.fixture
def crowd(backend, database, monkeypatch):
    if backend == "sqlite":
        pytest.skip("SQLite has one writer at a time.")
    monkeypatch.setattr(histograms, "CHANGES_PER_FOLD", 1)
    writing = Database.writing

    @contextmanager
    def stopping_before_commit(*arguments):
        with writing(*arguments) as db:
            yield db
            crowd.before_commit()

    with ThreadPoolExecutor(16) as threads:
        crowd = Crowd(database, threads)
        monkeypatch.setattr(Database, "writing", stopping_before_commit)
        yield crowd
        crowd.resume.set()
    with database.reading() as db:
        derived(db)


def importing(event):
    return lambda: event.post("/imports", data=FILE, content_type="text/csv", expect=201)


def whole_event(event):
    """Enter new names, count the same keys as the import, rename, merge and rate."""
    event.play(1, 1, Cy=70, Dee=38)
    event.play(2, 1, Cyril=70, Dee=38)
    cy = f"/v1/players/{event.ids()['Cy']}"
    event.organizer.patch(cy, {"name": "Cyrus"})
    event.organizer.post(f"{cy}/merge", {"into": event.ids()["Cyril"]})
    event.post("/close")


@pytest.mark.parametrize("work", ["import", "rename", "merge", "erase", "close"])
def test_another_organizer_waits_for_no_long_work(crowd, organizer, rival, work):
    event, other = Event(organizer), Event(rival)
    event.play(2, 1, Ana=70, Ben=38)
    (anna,), ana = event.enter("Anna"), f"/v1/players/{event.ids()['Ana']}"
    request = {
        "import": importing(event),
        "rename": lambda: organizer.patch(ana, {"name": "Ana Ruiz"}),
        "merge": lambda: organizer.post(f"{ana}/merge", {"into": anna}),
        "erase": lambda: organizer.post(f"{ana}/erase"),
        "close": lambda: event.post("/close"),
    }[work]
    with crowd.during(request):
        crowd.finish(lambda: whole_event(other))
    assert [row[0] for row in board(rival, "best-score")] == [1, 1, 3, 3]


def test_posts_that_wait_for_an_import_leave_connections_to_others(crowd, organizer, rival):
    event, own_other, other = Event(organizer), Event(organizer), Event(rival)
    own_other.enter("Eve", "Finn")
    with crowd.during(importing(event)):
        waiting = [crowd.start(event.play, n, 1, Ana=n, Ben=1) for n in range(2, 12)]
        for n in range(1, 6):
            crowd.finish(lambda n=n: other.play(n, 1, Cy=70, Dee=38))
            crowd.finish(lambda n=n: own_other.play(n, 1, Eve=70, Finn=38))
        assert [each.exception() or each.result() for each in waiting if each.done()] == []
    assert [each.result(NEVER_SECONDS)["round"] for each in waiting] == [*range(2, 12)]


def test_renames_that_wait_for_an_import_hold_up_nobody_else(
    crowd, database, organizer, admin, sign_up
):
    # Tournaments on both sides of the importing one, in the order of their ids.
    first, event, last = sorted((Event(organizer) for _ in range(3)), key=lambda each: each.id)
    (ana,), other = event.enter("Ana"), Event(sign_up("Third Club"))
    admin.patch(f"/v1/players/{ana}", {"shared": True})
    for each in (first, last, other):
        each.post("/entrants", {"player_id": ana})
        each.enter("Cy", "Dee")
    with crowd.during(importing(event)):
        renames = [
            crowd.start(organizer.patch, f"/v1/players/{ana}", {"public_name": "Kid 1"})
            for _ in range(8)
        ]
        crowd.wait_for_waiters(1)
        eventually(lambda: database.room_with_key.waiting == 7)
        crowd.finish(lambda: other.play(1, 1, Cy=70, Newcomer=38))
        for each in (first, last):
            crowd.finish(
                lambda each=each: admin.post(f"{each.url}/results", totals(1, 1, Cy=7, Dee=3))
            )
    assert {each.result(NEVER_SECONDS).json["public_name"] for each in renames} == {"Kid 1"}


def test_the_renames_of_many_organizers_leave_connections_to_posts(
    crowd, database, organizer, admin, sign_up
):
    event, other = Event(organizer), Event(sign_up("Third Club"))
    clubs = [Event(sign_up(f"Club {number}")) for number in range(6)]
    guests = {club.enter(f"Guest {n}")[0]: club.organizer for n, club in enumerate(clubs)}
    for guest in guests:
        admin.patch(f"/v1/players/{guest}", {"shared": True})
        event.post("/entrants", {"player_id": guest})
    with crowd.during(importing(event)):
        renames = [
            crowd.start(owner.patch, f"/v1/players/{guest}", {"public_name": "Kid"})
            for guest, owner in guests.items()
        ]
        crowd.wait_for_waiters(2)
        eventually(lambda: database.room_with_key.waiting == 4)
        crowd.finish(lambda: other.play(1, 1, Cy=70, Dee=38))
    assert {each.result(NEVER_SECONDS).json["public_name"] for each in renames} == {"Kid"}


def test_a_shared_player_who_is_being_merged_is_entered_as_the_survivor(
    crowd, organizer, rival, admin
):
    (ana, anna), other = Event(organizer).enter("Ana", "Anna"), Event(rival)
    admin.patch(f"/v1/players/{ana}", {"shared": True})
    with crowd.during(lambda: organizer.post(f"/v1/players/{ana}/merge", {"into": anna})):
        entering = crowd.start(other.post, "/entrants", {"player_id": ana})
        crowd.wait_for_waiters(1)
    assert entering.result(NEVER_SECONDS).json["id"] == anna


def test_a_shared_player_who_is_being_merged_is_restored_as_the_survivor(
    crowd, organizer, rival, admin
):
    event = Event(organizer)
    event.play(1, 1, Ana=70, Ben=38)
    (anna,), ana = Event(organizer).enter("Anna"), event.ids()["Ana"]
    admin.patch(f"/v1/players/{ana}", {"shared": True})
    archive = event.get("/archive").json
    with crowd.during(lambda: organizer.post(f"/v1/players/{ana}/merge", {"into": anna})):
        restoring = crowd.start(rival.post, "/v1/archives", archive)
        crowd.wait_for_waiters(1)
    winner, _ = rival.items(f"{restoring.result(NEVER_SECONDS).location}/standings")
    assert (winner["player"]["id"], winner["total_score"]) == (anna, 70)


def disqualified_guest(organizer, other, admin):
    (mia,) = Event(organizer).enter("Mia Holm")
    admin.patch(f"/v1/players/{mia}", {"shared": True})
    other.post("/entrants", {"player_id": mia})
    other.patch(f"/entrants/{mia}", {"disqualified": True, "reason": "Mia Holm hid a die"})
    return mia


def test_an_erasure_reaches_a_tournament_that_the_player_is_leaving(crowd, organizer, rival, admin):
    other = Event(rival)
    mia = disqualified_guest(organizer, other, admin)
    with crowd.during(lambda: other.delete(f"/entrants/{mia}")):
        erasing = crowd.start(admin.post, f"/v1/players/{mia}/erase")
        crowd.wait_for_waiters(1)
    erasing.result(NEVER_SECONDS)
    reasons = [entry["reason"] for entry in other.items("/audit") if entry["reason"]]
    assert reasons == ["Erased player hid a die"]


def test_a_rename_reaches_a_tournament_that_the_player_is_leaving(crowd, organizer, rival, admin):
    other = Event(rival)
    mia = disqualified_guest(organizer, other, admin)
    organizer.patch(f"/v1/players/{mia}", {"public_name": "Kid 1"})
    with crowd.during(lambda: other.delete(f"/entrants/{mia}")):
        unmasking = crowd.start(
            organizer.patch, f"/v1/players/{mia}", {"public_name": None}, expect="forbidden"
        )
        crowd.wait_for_waiters(1)
    assert "under a public name" in unmasking.result(NEVER_SECONDS).json["detail"]


def test_closes_that_share_a_player_take_turns_at_the_ratings(crowd, organizer, rival, admin):
    event, other = Event(organizer), Event(rival)
    event.play(1, 1, Ana=70, Ben=38)
    admin.patch(f"/v1/players/{event.ids()['Ana']}", {"shared": True})
    other.post("/entrants", {"player_id": event.ids()["Ana"]})
    other.play(1, 1, Ana=70, Cy=38)
    with crowd.during(lambda: other.post("/close")):
        closing = crowd.start(event.post, "/close")
        crowd.wait_for_waiters(1)
    closing.result(NEVER_SECONDS)
    best = organizer.items("/v1/leaderboards/rating")[0]
    assert (best["player"]["name"], best["games"]) == ("Ana", 2)
