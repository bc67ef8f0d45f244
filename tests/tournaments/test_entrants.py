from difflib import SequenceMatcher

import pytest

from qwixx import limits
from qwixx.judging.json_forms import dump_game
from qwixx.rules.simulation import simulate
from qwixx.tournaments.results.result_views import WITHHELD
from tests.support.events import Event, totals


@pytest.fixture
def event(organizer):
    return Event(organizer)


def test_entrants_get_the_lowest_free_number_unless_given_one(event):
    event.post("/entrants", {"name": "Ana", "number": 2})
    ben, _ = event.enter("Ben", "Cleo")
    numbers = [
        (entrant["number"], entrant["name"]) for entrant in event.items("/entrants", limit=2)
    ]
    assert numbers == [(1, "Ben"), (2, "Ana"), (3, "Cleo")]
    event.post("/entrants", {"name": "Dan", "number": 2}, expect="number_taken")
    event.patch(f"/entrants/{ben}", {"number": 3}, expect="number_taken")


def test_two_people_may_share_a_name_which_alone_is_then_ambiguous(event):
    (first,) = event.enter("Ana")
    again = event.post("/entrants", {"name": "ANA"}, expect="already_entered").json
    second = event.post("/entrants", {"name": "Ana", "namesake": True}).json["id"]
    assert again["player_id"] == first != second
    refusal = event.post("/results", totals(1, 1, Ben=1, Ana=2), expect="ambiguous_player").json
    assert refusal["pointer"] == "/sheets/1/player"
    assert [(each["id"], each["number"]) for each in refusal["candidates"]] == [
        (first, 1),
        (second, 2),
    ]
    sheets = [{"player_id": first, "total": 1}, {"player_id": second, "total": 2}]
    event.post("/results", {"round": 1, "table": 1, "sheets": sheets}, expect=201)


@pytest.mark.parametrize("evidence", ["sheets", "game"])
def test_a_name_sent_with_an_id_must_be_that_players(event, public, evidence):
    event.post("/entrants", {"name": "Mia Holm", "public_name": "Mia H."})
    log = dump_game(simulate(1, players=["Mia Holm", "Bne"]))
    result = public.get(event.post("/results", {"round": 1, "table": 1, "game": log}).location).json
    body = {name: result[name] for name in ("round", "table", evidence)}
    event.post("/results", body, expect=200)
    result["sheets"][1]["player"] = result["game"]["players"][1] = "Ben"
    (error,) = event.correct(result, body, expect="invalid_request").json["errors"]
    assert error["pointer"] in ("/sheets/1/player_id", "/game/player_ids/1")
    assert error["detail"].startswith("This is the id of Bne, not of Ben.")
    Event(event.organizer).post("/results", body, expect="invalid_request")


def test_an_entrant_counts_before_a_namesake_among_the_organizers_players(event, organizer):
    event.enter("Ana")
    event.post("/entrants", {"name": "Ana", "namesake": True})
    later = Event(organizer)
    candidates = later.post("/entrants", {"name": "Ana"}, expect="ambiguous_player").json[
        "candidates"
    ]
    later.post("/entrants", {"player_id": candidates[1]["id"]})
    assert later.play(1, 1, Ana=5, Ben=4)["players"][0]["id"] == candidates[1]["id"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("Jerome Vasseur", ["Jérôme Vasseur"]), ("Vaseur", ["Jérôme Vasseur"]), ("Xyz", [])],
)
def test_a_closed_list_refuses_an_unknown_name_with_the_nearest_entrants(event, typed, meant):
    event.enter("Jérôme Vasseur", "Ben")
    event.patch("", {"entries_closed": True})
    body = totals(1, 1, Ben=1, **{typed: 2})
    refusal = event.post("/results", body, expect="unknown_player").json
    assert [suggestion["name"] for suggestion in refusal["suggestions"]] == meant
    event.enter(typed)
    event.post("/results", body, expect=201)


def test_suggestions_compare_few_of_a_long_list_in_full(event, monkeypatch):
    listed = [f"Player {number}" for number in range(200)]
    listed += ["Marta Lind", "Dnil Nitram", "Martin Lund", "Martina Lind", "Martin Linde"]
    event.post("/imports", data="\n".join(["Name", *listed]), content_type="text/csv")
    event.patch("", {"entries_closed": True})
    compared, ratio = [], SequenceMatcher.ratio
    monkeypatch.setattr(SequenceMatcher, "ratio", lambda one: compared.append(one.b) or ratio(one))
    body = totals(1, 1, **{"Player 1": 1, "Martin Lind": 2})
    suggested = event.post("/results", body, expect="unknown_player").json["suggestions"]
    assert [each["name"] for each in suggested] == ["Martina Lind", "Martin Linde", "Martin Lund"]
    assert len(compared) <= 5


def test_search_ignores_case_accents_and_special_letters(event):
    names = {"jerome": "Jérôme", "soren": "Søren", "LUKASZ": "Łukasz", "weiss k": "Katja Weiß"}
    event.enter(*names.values())
    for typed, name in [*names.items(), ("2", "Søren"), ("ø", "Jérôme,Søren"), ("%", "")]:
        assert ",".join(entrant["name"] for entrant in event.items("/entrants", q=typed)) == name


def test_the_public_sees_and_finds_only_a_public_name(event, public):
    event.post("/entrants", {"name": "Mia Holm", "public_name": "Mia H."})
    event.enter("Ben")
    event.seat(1)
    ruling = {"ruling": {"reason": "mia holm spilled juice"}}
    event.post("/results", totals(1, 1, Ben=1, **{"Mia Holm": 2}) | ruling)
    for path in ("/entrants", "/rounds/1/seating", "/results", "/standings"):
        seen = public.get(event.url + path).text
        assert "Mia H." in seen
        assert "holm" not in seen.lower()
        assert "Mia Holm" in event.get(path).text
    assert public.items(f"{event.url}/entrants", q="holm") == []


def test_only_an_entrant_who_has_not_taken_part_can_be_removed(event):
    ana, _, cleo = event.enter("Ana", "Ben", "Cleo")
    event.organizer.put(f"{event.url}/keep-apart", {"pairs": [[ana, cleo]]})
    event.play(1, 1, Ana=5, Ben=4)
    event.delete(f"/entrants/{ana}", expect="entrant_in_use")
    event.delete(f"/entrants/{cleo}", expect=204)
    event.get(f"/entrants/{cleo}", expect="not_found")
    assert event.get("/keep-apart").json == {"pairs": []}


@pytest.mark.parametrize("absence", [{"first_round": 3}, {"sits_out": [2]}, {"withdrawn_after": 1}])
def test_a_result_for_someone_who_is_down_as_absent_is_refused(event, absence):
    (ana,) = event.enter("Ana")
    event.patch(f"/entrants/{ana}", absence)
    event.post("/results", totals(2, 1, Ana=5, Ben=4), expect="not_in_round")


def test_leaving_or_being_disqualified_changes_nothing_that_opponents_earned(organizer):
    event = Event(organizer, scoring="placement", tie_breaks=["opponents_points"])
    event.play(1, 1, Ana=60, Ben=50, Cleo=40)
    earned = ("points", "share", "wins", "opponents_points")
    before, ids = sorted(event.standings(*earned)), event.ids()
    event.patch(f"/entrants/{ids['Ana']}", {"disqualified": True}, expect="invalid_request")
    event.patch(f"/entrants/{ids['Ana']}", {"disqualified": True, "reason": "Loaded dice"})
    event.patch(f"/entrants/{ids['Ben']}", {"withdrawn_after": 1})
    assert sorted(event.standings(*earned)) == before
    assert event.standings("rank", "status") == [
        ("Ben", 1, "withdrawn"),
        ("Cleo", 2, "active"),
        ("Ana", None, "disqualified"),
    ]


def test_a_full_tournament_takes_no_more_entrants(event, monkeypatch):
    monkeypatch.setattr(limits, "ENTRANTS", 2)
    event.enter("Ana", "Ben")
    event.post("/entrants", {"name": "Cleo"}, expect="limit_reached")
    event.post("/results", totals(1, 1, Ana=5, Cleo=4), expect="limit_reached")


def test_a_ruling_shows_the_public_no_full_name_from_any_table(event, public):
    event.post("/entrants", {"name": "Zoë", "public_name": "Z."})
    event.post("/entrants", {"name": "Zoë Holm", "public_name": "Zoë H."})
    ruling = {"ruling": {"reason": "ZOE\u0308  HOLM and Zoë took the dice"}}
    event.post("/results", totals(1, 1, Ana=1, Ben=2) | ruling)
    (result,) = public.items(f"{event.url}/results")
    assert result["ruling"] == {"reason": WITHHELD}


def test_a_newcomer_gets_the_lowest_free_number(event):
    wanted = {"Ana": None, "Ben": 4, "Cleo": None, "Dan": None, "Eve": None}
    entered = [event.post("/entrants", {"name": n, "number": wanted[n]}).json for n in wanted]
    assert [entrant["number"] for entrant in entered] == [1, 4, 2, 3, 5]
