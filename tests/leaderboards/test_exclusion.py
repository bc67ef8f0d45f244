"""An admin keeps a tournament's games off the ratings and the server's leaderboards."""

import pytest

from qwixx.leaderboards import rebuild
from tests.support.archives import opened
from tests.support.boards import board, derived
from tests.support.events import Event

EXCLUDE = {"excluded": True, "reason": "The results are invented"}
METRICS = ("rating", "wins", "average-score", "best-score")


def boards(public):
    return {metric: board(public, metric) for metric in METRICS}


@pytest.fixture
def ana(organizer, admin):
    """A shared player, with five honest games."""
    honest = Event(organizer, date="2026-03-01")
    for round_ in range(1, 6):
        honest.play(round_, 1, Ana=60, Ben=50)
    honest.post("/close")
    return admin.patch(f"/v1/players/{honest.ids()['Ana']}", {"shared": True}).json["id"]


def invent(rival, ana):
    event = Event(rival, date="2026-02-01")
    event.post("/entrants", {"player_id": ana})
    for round_ in range(1, 7):
        event.play(round_, 1, Ana=61, Zed=120)
    event.post("/close")
    return event


def test_its_games_leave_every_board_and_come_back(ana, rival, admin, public, database):
    honest, profile = boards(public), public.get(f"/v1/players/{ana}").json
    event = invent(rival, ana)
    polluted = boards(public)
    assert {rows[0][1] for rows in polluted.values()} == {"Zed"}

    assert admin.patch(event.url, EXCLUDE).json["excluded"]

    assert boards(public) == honest
    assert public.get(f"/v1/players/{ana}").json == profile
    assert public.items(f"{event.url}/standings")[0]["player"]["name"] == "Zed"
    assert "do not count" in public.get(f"/tournaments/{event.id}").text
    assert event.items("/audit")[0]["reason"] == EXCLUDE["reason"]
    with database.reading() as db:
        before = derived(db)
    rebuild.everything(database)
    with database.reading() as db:
        assert derived(db) == before
    admin.patch(event.url, {"excluded": False, "reason": "They were real"})
    assert boards(public) == polluted


def test_nothing_that_its_organizer_does_brings_it_back(ana, rival, admin, public):
    honest = boards(public)
    event = invent(rival, ana)
    admin.patch(event.url, EXCLUDE)

    event.patch("", {"excluded": False, "reason": "No"}, expect="forbidden")
    for visibility in ("private", "public"):
        event.patch("", {"visibility": visibility, "excluded": True})
    event.post("/reopen", {"reason": "More"})
    event.play(7, 1, Ana=1, Zed=130)
    event.post("/close")

    assert boards(public) == honest


def test_only_an_admin_excludes_and_gives_a_reason(organizer, admin):
    event = Event(organizer)
    event.patch("", EXCLUDE, expect="forbidden")
    admin.patch(event.url, {"excluded": True}, expect="invalid_request")
    organizer.post("/v1/tournaments", {"name": "New", "excluded": True}, expect="invalid_request")
    assert not event.get().json["excluded"]


def test_an_archive_does_not_shed_it_on_the_same_server(ana, rival, sign_up, admin, public):
    honest = boards(public)
    event = invent(rival, ana)
    earlier = event.get("/archive").json
    admin.patch(event.url, EXCLUDE)

    copy = rival.post("/v1/archives?copy=true", earlier, expect=201).json["tournament"]
    passed_on = opened(rival, copy["id"]).get("/archive").json
    friends = sign_up("Friend").post("/v1/archives", passed_on, expect=201).json["tournament"]

    assert (copy["excluded"], friends["excluded"]) == (True, True)
    assert boards(public) == honest
