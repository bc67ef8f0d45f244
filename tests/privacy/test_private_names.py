"""A player who has a public name is known by no other outside their tournaments' staff."""

import pytest

from qwixx.tournaments.results.result_views import WITHHELD
from tests.support.archives import opened
from tests.support.boards import board
from tests.support.events import Event, totals

MIA = {"name": "Mia Holm", "public_name": "Kid 1"}


@pytest.fixture
def event(organizer):
    return Event(organizer)


@pytest.fixture
def mia(event):
    return event.post("/entrants", MIA).json["id"]


def with_ben(**sheet):
    return totals(1, 1) | {"sheets": [sheet | {"total": 50}, {"player": "Ben", "total": 40}]}


def test_an_archive_follows_no_id_in_free_text(mia, rival):
    theirs = Event(rival, name=mia)
    theirs.post("/close")
    theirs.post("/reopen", {"reason": mia})
    theirs.patch("", {"name": "Other"})

    archive = theirs.get("/archive").json

    assert archive["players"] == []
    assert mia in [entry["reason"] for entry in archive["audit"]]


@pytest.mark.parametrize("shared", [False, True])
def test_an_archive_follows_no_id_in_restored_details(mia, rival, admin, shared):
    admin.patch(f"/v1/players/{mia}", {"shared": shared})
    archive = Event(rival).get("/archive").json
    archive["audit"][0]["details"] = {"player_id": mia, "player_ids": [mia], "pairs": [[mia, mia]]}

    restored = rival.post("/v1/archives?copy=true", archive).json["tournament"]

    assert opened(rival, restored["id"]).get("/archive").json["players"] == []


def test_an_archive_still_names_an_entrant_who_was_removed(event, mia):
    event.delete(f"/entrants/{mia}")
    assert [player["name"] for player in event.get("/archive").json["players"]] == ["Mia Holm"]


@pytest.mark.parametrize("closed", [True, False])
@pytest.mark.parametrize("name", [None, "Kid 1", "Somebody"])
def test_an_id_tells_another_tournaments_scorekeeper_no_name(organizer, mia, closed, name):
    other = Event(organizer, entries_closed=closed)
    other.enter("Ben")
    body = with_ben(player_id=mia, player=name)

    refusal = other.scorekeeper().post(f"{other.url}/results", body, expect="unknown_player")

    assert "Mia" not in refusal.text
    assert list(other.ids()) == ["Ben"]


def test_a_scorekeeper_may_use_the_id_of_a_player_whose_name_they_know(organizer, event, mia):
    (cy,) = event.enter("Cy")
    (unlisted,) = Event(organizer, visibility="private").enter("Di")

    def post(expect, **sheet):
        other = Event(organizer, visibility="private")
        other.scorekeeper().post(f"{other.url}/results", with_ben(**sheet), expect=expect)

    post(201, player_id=cy)
    post(201, player_id=mia, player="mia holm")
    post("unknown_player", player_id=unlisted)


@pytest.mark.parametrize(
    ("name", "ruling"),
    [("Mia Holm", "Mia locked early"), ("Søren Holm", "Soren Holm did"), ("田中", "田中さんが")],
)
def test_the_public_reads_no_ruling_where_an_entrant_has_a_public_name(event, public, name, ruling):
    result = event.post("/results", totals(1, 1, Ana=5, Ben=6) | {"ruling": {"reason": ruling}})
    address = f"/tournaments/{event.id}/results/{result.json['id']}"
    assert public.get(f"/v1{address}").json["ruling"] == {"reason": ruling}

    child = event.post("/entrants", {"name": name, "public_name": "Kid 1"}).json["id"]

    assert public.get(f"/v1{address}").json["ruling"] == {"reason": WITHHELD}
    assert public.items(f"{event.url}/results")[0]["ruling"] == {"reason": WITHHELD}
    for shown in (public.get(address).text, public.get(f"{event.url}/results.csv").text):
        assert WITHHELD in shown
        assert ruling not in shown
    assert event.scorekeeper().get(f"/v1{address}").json["ruling"] == {"reason": ruling}
    # Erasing takes the public name away, and leaves a first name in the ruling.
    event.organizer.post(f"/v1/players/{child}/erase")
    assert public.get(f"/v1{address}").json["ruling"] == {"reason": WITHHELD}


def by_removal(event, mia):
    event.enter("Mia Holm")
    event.delete(f"/entrants/{mia}")


def by_correction(event, mia):
    mistaken = event.play(2, 1, **{"Mia Holm": 50, "Ben": 40})
    event.correct(mistaken, totals(2, 1, Ana=50, Ben=40), expect=200)


@pytest.mark.parametrize("leave", [by_removal, by_correction])
def test_rulings_stay_withheld_when_that_entrant_leaves_the_list(organizer, mia, public, leave):
    event = Event(organizer)
    event.post("/results", totals(1, 1, Ana=5, Ben=6) | {"ruling": {"reason": "Mia Holm left"}})

    leave(event, mia)

    assert mia not in event.ids().values()
    for path in ("/results", "/results.csv"):
        shown = public.get(event.url + path).text
        assert WITHHELD in shown
        assert "Mia" not in shown


def test_a_restored_removal_does_not_tell_whether_a_stranger_has_a_public_name(mia, rival, public):
    theirs = Event(rival)
    theirs.post("/results", totals(1, 1, Ana=5, Ben=6) | {"ruling": {"reason": "Agreed"}})
    archive = theirs.get("/archive").json
    for entry, named in zip(archive["audit"][:2], [mia, [mia]], strict=True):
        entry |= {"action": "entrant_removed", "details": {"player_id": named}}

    restored = rival.post("/v1/archives?copy=true", archive).json["tournament"]

    (result,) = public.items(f"/v1/tournaments/{restored['id']}/results")
    assert result["ruling"] == {"reason": "Agreed"}


def by_post(event, name):
    event.play(1, 1, **{name: 50, "Ben": 40})


def by_entry(event, name):
    event.enter(name)


def by_results_file(event, name):
    event.post("/imports", data=f"round,table,player,total\n1,1,{name},50\n1,1,Ben,40\n")


def by_numbered_list(event, name):
    for _ in range(2):
        event.post("/imports", data=f"number,name\n7,{name}\n")


WAYS = pytest.mark.parametrize("enter", [by_post, by_entry, by_results_file, by_numbered_list])


@WAYS
@pytest.mark.parametrize("spelling", ["Mia Holm", "Mia K. Holm"])
def test_a_name_finds_a_player_who_was_merged_away(mia, rival, admin, public, enter, spelling):
    theirs = Event(rival).post("/entrants", MIA | {"name": spelling}).json["id"]
    admin.post(f"/v1/players/{theirs}/merge", {"into": mia})
    later = Event(rival)

    enter(later, spelling)

    assert later.ids()["Mia Holm"] == mia
    assert "Mia" not in str(board(public, "wins")) + public.get("/v1/players").text


@WAYS
def test_a_name_finds_a_shared_player_only_for_those_who_entered_them(mia, rival, admin, enter):
    admin.patch(f"/v1/players/{mia}", {"shared": True})
    Event(rival).post("/entrants", {"player_id": mia})
    later, unrelated = Event(rival), Event(admin)

    enter(later, "Mia Holm")
    enter(unrelated, "Mia Holm")

    assert later.ids()["Mia Holm"] == mia
    assert unrelated.ids()["Mia Holm"] != mia


def test_a_player_who_is_no_longer_shared_is_not_made_anew_in_silence(mia, rival, admin):
    admin.patch(f"/v1/players/{mia}", {"shared": True})
    Event(rival).post("/entrants", {"player_id": mia})
    admin.patch(f"/v1/players/{mia}", {"shared": False})
    later = Event(rival)

    later.post("/entrants", {"name": "Mia Holm"}, expect="forbidden")

    assert later.post("/entrants", MIA | {"namesake": True}).json["id"] != mia


def test_a_spelling_that_was_merged_away_finds_the_entrant_who_remains(organizer, event, mia):
    (typo,) = event.enter("Mia Hlom")
    organizer.post(f"/v1/players/{typo}/merge", {"into": mia})

    assert event.play(1, 1, **{"Mia Hlom": 50, "Ben": 40})["players"][0]["id"] == mia
    event.post("/entrants", {"name": "Mia Hlom"}, expect="already_entered")


@pytest.mark.parametrize("ours_remains", [True, False])
def test_a_merge_across_organizers_shows_the_name_to_those_two_only(
    mia, organizer, rival, admin, sign_up, ours_remains
):
    theirs, third = Event(rival).post("/entrants", MIA).json["id"], sign_up("Third Club")
    merged, survivor = (theirs, mia) if ours_remains else (mia, theirs)
    assert not admin.post(f"/v1/players/{merged}/merge", {"into": survivor}).json["shared"]

    for club in (organizer, rival):
        assert [each["name"] for each in club.items("/v1/players", mine="true")] == ["Mia Holm"]
        assert Event(club).enter("Mia Holm") == [survivor]
    assert third.get(f"/v1/players/{survivor}").json["name"] == "Kid 1"
    assert third.items("/v1/players", mine="true") == []
    Event(third).post("/entrants", {"player_id": survivor}, expect="forbidden")

    (again,) = Event(third).enter("Mia H.")
    admin.post(f"/v1/players/{survivor}/merge", {"into": again})
    for club in (organizer, rival, third):
        assert club.get(f"/v1/players/{again}").json["name"] == "Mia H."
    admin.patch(f"/v1/players/{again}", {"shared": False})
    assert rival.get(f"/v1/players/{again}").json["name"] == "Kid 1"


@pytest.mark.parametrize("has_left", [False, True])
def test_only_an_admin_unmasks_a_player_whom_another_organizer_has_entered(
    mia, organizer, rival, admin, has_left
):
    address, theirs = f"/v1/players/{mia}", Event(rival)
    admin.patch(address, {"shared": True})
    organizer.patch(address, {"public_name": None})
    organizer.patch(address, {"public_name": "Kid 1"})
    theirs.post("/entrants", {"player_id": mia})
    if has_left:
        theirs.delete(f"/entrants/{mia}")

    for unmasking in (None, "holm mia", "Mia Holm (9)"):
        organizer.patch(address, {"public_name": unmasking}, expect="forbidden")
    organizer.patch(address, {"name": "Kid 1", "public_name": "Mia Holm"}, expect="forbidden")
    organizer.patch(address, {"name": "Mia Holme", "public_name": "Mia H."})
    assert admin.patch(address, {"public_name": None}).json["public_name"] is None
