"""Cuts by table winners and by hand, a stage's own ranking, and alternates."""

import pytest

from tests.support.archives import everything, opened
from tests.support.events import Event, names_at_tables, totals

WHY = {"reason": "As announced"}


@pytest.fixture
def event(organizer):
    event = Event(organizer, rounds=1)
    event.results = [
        event.play(1, 1, A=100, B=95, C=90),
        event.play(1, 2, D=80, E=70, F=60),
        event.play(1, 3, G=50, H=40, I=30),
    ]
    event.id_of = event.ids()
    return event


def names(players):
    return "".join(player["name"] for player in players)


def order(event):
    return "".join(name for (name,) in event.standings())


def drift(event):
    return [names(cut["now_in"] + cut["now_out"] + cut["now_tied"]) for cut in event.items("/cuts")]


def substitute(event, out, alternate, stage=1, **options):
    body = {"out": event.id_of[out], "in": event.id_of[alternate]} | WHY
    return event.post(f"/cuts/{stage}/substitutions", body, **options)


@pytest.mark.parametrize(("size", "through"), [(None, "ADG"), (4, "ADGB")])
def test_table_winners_go_on_and_the_standings_fill_up(event, size, through):
    event.post("/cuts", {"method": "table-winners", "size": 2}, expect="invalid_request")
    cut = event.post("/cuts", {"method": "table-winners", "size": size}).json
    assert (names(cut["players"]), drift(event)) == (through, [""])
    event.correct(event.results[2], totals(1, 3, G=50, H=55, I=30))
    assert drift(event) == ["HG"]


def test_a_shared_win_needs_a_roll_off_only_if_there_is_room_for_one(event):
    event.correct(event.results[2], totals(1, 3, G=50, H=50, I=30))
    event.patch(f"/entrants/{event.id_of['D']}", {"withdrawn_after": 1})
    by_winners = {"method": "table-winners"}
    assert names(event.post("/cuts", by_winners | {"size": 4}).json["players"]) == "AEGH"
    event.delete("/cuts/1?reason=Three")
    refusal = event.post("/cuts", by_winners | {"size": 3}, expect="roll_off_needed").json
    assert names(refusal["players"]) == "GH"
    event.post("/roll-offs", {"player_ids": [event.id_of["H"], event.id_of["G"]]})
    assert names(event.post("/cuts", by_winners | {"size": 3}).json["players"]) == "AEH"


def test_a_cut_by_hand_needs_a_reason_and_players_who_can_go_on(event):
    by_hand = {"method": "manual", "player_ids": [event.id_of[name] for name in "IAE"]}
    for wrong in ({}, {"size": 4} | WHY, {"method": "standings", "size": 3}):
        event.post("/cuts", by_hand | wrong, expect="invalid_request")
    event.post("/cuts", {}, expect="invalid_request")
    assert names(event.post("/cuts", by_hand | WHY).json["players"]) == "IAE"
    assert (event.items("/audit")[0]["reason"], drift(event)) == (WHY["reason"], [""])
    event.play(2, 1, I=1, A=2, E=3)
    again = by_hand | WHY | {"player_ids": [event.id_of[name] for name in "AB"]}
    refusal = event.post("/cuts", again, expect="invalid_request").json
    assert refusal["errors"][0]["pointer"] == "/player_ids/1"


def test_a_stage_has_its_own_scoring_and_no_change_reopens_a_cut(event, public):
    event.post("/cuts", {"size": 4, "tie_breaks": ["total_score"]}, expect="invalid_request")
    event.post("/cuts", {"size": 4, "table_size": 2, "scoring": "placement"})
    assert order(event) == "ABCDEFGHI"
    event.play(2, 1, A=80, D=90)
    event.play(2, 2, B=10, C=20)
    assert order(event) == "CDABEFGHI"
    assert [row[1][0] for row in event.standings("metrics")[3:5]] == ["points", "total_score"]
    page = public.get(f"/tournaments/{event.id}").text
    assert page.index("First by points") < page.index("First by total score")
    event.patch("", {"scoring": "wins"})
    assert (order(event), drift(event)) == ("CDABEFGHI", [""])
    event.patch("/cuts/1", {"scoring": "total-score"})
    assert (order(event), drift(event)) == ("DACBEFGHI", [""])
    event.post("/cuts", {"size": 2})
    event.patch("/cuts/1", {"scoring": "wins"}, expect="stage_finished")
    event.patch("/cuts/3", {"scoring": "wins"}, expect="not_found")
    assert event.items("/cuts")[1]["scoring"] == "wins"


def test_a_tied_final_is_rolled_off_if_the_organizer_chooses(event):
    event.post("/cuts", {"size": 2, "ties": "roll-off"})
    assert event.standings("rank")[:2] == [("A", 1), ("B", 2)]
    event.play(2, 1, A=70, B=70)
    assert event.standings("rank")[:2] == [("A", 1), ("B", 1)]
    event.post("/roll-offs", {"player_ids": [event.id_of["B"], event.id_of["A"]]})
    assert event.standings("decided_by")[:2] == [("B", None), ("A", "roll_off")]
    event.patch("/cuts/1", {"ties": "earlier-stage"})
    assert event.standings("decided_by")[:2] == [("A", None), ("B", "stage")]


def test_an_alternate_replaces_a_no_show_after_another_table_has_reported(event, organizer):
    event.post("/cuts", {"size": 4, "table_size": 2})
    event.play(2, 1, A=10, D=20)
    substitute(event, "A", "E", expect="round_has_results")
    substitute(event, "F", "E", expect="invalid_request")
    substitute(event, "B", "C", expect="invalid_request")
    substitute(event, "B", "F")
    cut = substitute(event, "F", "E").json
    assert [names([each["out"], each["in"]]) for each in cut["substitutions"]] == ["BE"]
    assert names_at_tables(event.get("/rounds/2/seating").json) == [["A", "D"], ["E", "C"]]
    event.play(2, 2, E=40, C=30)
    assert (order(event)[:6], drift(event)) == ("ECDABF", [""])
    archive = event.get("/archive").json | {"id": f"{event.id}_copy"}
    copy = opened(organizer, organizer.post("/v1/archives", archive).json["tournament"]["id"])
    assert everything(copy)["cuts"] == everything(event)["cuts"]


def test_no_alternate_comes_in_once_the_table_has_played_without_the_no_show(event):
    event.post("/cuts", {"size": 3})
    event.patch(f"/entrants/{event.id_of['C']}", {"sits_out": [2]})
    event.play(2, 1, A=10, B=20)
    substitute(event, "C", "D", expect="round_has_results")


def test_merging_follows_a_substitution(event, organizer):
    (twin,) = event.enter("Twin")
    event.id_of["Twin"] = twin
    chosen = {"method": "manual", "player_ids": [event.id_of["A"], twin], "override": WHY}
    event.post("/cuts", chosen | WHY)
    substitute(event, "Twin", "B")
    organizer.post(f"/v1/players/{twin}/merge", {"into": event.id_of["B"]})
    (cut,) = event.items("/cuts")
    assert (names(cut["players"]), cut["substitutions"]) == ("AB", [])
