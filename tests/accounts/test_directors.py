"""A director runs one tournament, and gains nothing outside it."""

import pytest

from qwixx.rest.routing import Access
from qwixx.web.resources import RESOURCES
from tests.support.events import ANA, BEN, Event, totals, with_rows


@pytest.fixture
def event(organizer):
    return Event(organizer, visibility="private", standings_hidden=True)


@pytest.fixture
def director(event):
    return event.director("Dora")


def test_only_these_routes_of_a_tournament_are_closed_to_its_director():
    closed = {
        route.view.__name__
        for routes in RESOURCES
        for route in routes
        if route.path.startswith("/v1/tournaments/") and route.access is Access.ORGANIZER
    }
    assert closed == {
        "join_series",
        "leave_series",
        "enter_qualifiers",
        "discard_tournament",
        "recover_tournament",
    }


def test_a_director_rules_corrects_and_closes_under_their_own_name(event, director, organizer):
    event.organizer = director
    event.enter("Ana", "Ben")
    event.patch("", {"entries_closed": True})
    event.seat(1)
    sheets = [with_rows(ANA, red=[2, 12]), BEN]
    ruled = totals(1, 1) | {"sheets": sheets, "ruling": {"reason": "Agreed at the table"}}
    result = event.post("/results", ruled, expect=201).json
    event.void(event.correct(result, totals(1, 1, Ana=5, Ben=9)).json)
    assert event.get(f"/results/{result['id']}").json["void"]
    event.play(1, 1, Ana=5, Ben=9)
    assert event.standings("rank") == [("Ben", 1), ("Ana", 2)]
    event.post("/close")

    restored = organizer.post("/v1/archives", event.get("/archive").json | {"id": "t_copy"}).json
    log = organizer.items(f"/v1/tournaments/{restored['tournament']['id']}/audit")
    assert [e["by"]["key_name"] for e in log if e["action"] == "tournament_closed"] == ["Dora"]


def test_a_director_manages_the_tournament_s_keys_but_makes_no_director(event, director, organizer):
    own = director.get("/v1/me").json["key"]
    director.post(f"{event.url}/keys", {"name": "Deputy", "role": "director"}, expect="forbidden")
    helper = director.post(f"{event.url}/keys", {"name": "Sam"}).json

    assert (own["role"], helper["role"]) == ("director", "scorekeeper")
    assert helper["expires_at"] <= own["expires_at"]
    director.delete(f"/v1/keys/{helper['id']}", expect=204)
    for outside in (organizer, Event(organizer).scorekeeper()):
        director.delete(f"/v1/keys/{outside.get('/v1/me').json['key']['id']}", expect="forbidden")


def test_a_director_reaches_nothing_else_of_the_organizer_s(event, director, organizer):
    other = Event(organizer)
    mia = other.post("/entrants", {"name": "Mia Holm", "public_name": "Kid 1"}).json["id"]
    (ana,) = event.enter("Ana")

    assert [each["id"] for each in director.items("/v1/tournaments", mine="true")] == [event.id]
    director.get("/v1/players?mine=true", expect="unauthorized")
    assert director.get(f"/v1/players/{mia}").json["name"] == "Kid 1"
    director.post(f"{event.url}/entrants", {"player_id": mia}, expect="unknown_player")
    director.patch(f"/desk/tournaments/{event.id}/entrants/{ana}", {"name": "An"}, expect=404)
    director.patch(event.url, {"excluded": True, "reason": "Mine"}, expect="forbidden")
