import pytest

from tests.support.events import Event, names_at_tables, totals


@pytest.fixture
def event(organizer):
    """Ten players after their one round, from A with 90 down to J with 45."""
    event = Event(organizer, rounds=1)
    event.results = [
        event.play(1, 1, A=90, B=85, C=80, D=75, E=70),
        event.play(1, 2, F=65, G=60, H=55, I=50, J=45),
    ]
    return event


def names(players):
    return "".join(player["name"] for player in players)


def order(event):
    return "".join(name for (name,) in event.standings())


def test_a_cut_seeds_in_snake_order_and_a_stage_can_be_cut_again(event):
    assert names(event.post("/cuts", {"size": 8, "layout": "mixx-b"}).json["players"]) == "ABCDEFGH"
    assert names_at_tables(event.get("/rounds/2/seating").json) == [[*"ADEH"], [*"BCFG"]]
    assert event.play(2, 1, A=10, D=20, E=30, H=80)["layout"] == "mixx-b"
    event.play(2, 2, B=15, C=25, F=35, G=70)
    event.post("/cuts", {"size": 2, "rounds": 2})
    event.play(3, 1, H=5, G=6)
    event.post("/results", totals(4, 1, G=1, A=2), expect="not_in_round")
    assert [set(table) for table in event.seat(4)] == [{"G", "H"}]
    assert order(event) == "GHFECDBAIJ"
    assert [each["stage"] for each in event.items("/rounds")] == [0, 1, 2, 2]
    last = event.items("/standings")[-1]
    assert [each["status"] for each in last["results"]] == ["played", "eliminated", "eliminated"]


def test_a_cut_waits_for_missing_results_unless_overridden(event):
    event.patch("", {"rounds": 3})
    table, *_ = event.seat(2)
    event.play(2, 1, **dict.fromkeys(table, 0))
    refusal = event.post("/cuts", {"size": 4}, expect="results_missing").json
    assert refusal["missing"] == [{"round": 2, "tables": [2, 3]}, {"round": 3, "tables": []}]
    event.post("/cuts", {"size": 4, "after_round": 1}, expect="invalid_request")
    body = {"size": 4, "after_round": 2, "override": {"reason": "The hall closes"}}
    assert event.post("/cuts", body).json["first_round"] == 3
    assert event.items("/audit")[0]["reason"] == "The hall closes"


def test_without_seating_a_cut_waits_for_everyone_who_is_present(event):
    (late,) = event.enter("Kim")
    assert "Kim" in event.post("/cuts", {"size": 4}, expect="results_missing").json["detail"]
    event.patch(f"/entrants/{late}", {"sits_out": [1]})
    event.post("/cuts", {"size": 4}, expect=201)


def test_a_cut_passes_over_those_who_left_or_were_disqualified(event):
    ids = event.ids()
    event.patch(f"/entrants/{ids['A']}", {"withdrawn_after": 1})
    event.patch(f"/entrants/{ids['C']}", {"disqualified": True, "reason": "Loaded dice"})
    event.post("/cuts", {"size": 9}, expect="invalid_request")
    cut = event.post("/cuts", {"size": 3}).json
    assert (names(cut["players"]), cut["now_in"], cut["now_out"]) == ("BDE", [], [])


def test_a_full_tie_across_the_cut_stops_it_until_a_roll_off(event):
    event.correct(event.results[0], totals(1, 1, A=90, B=85, C=70, D=70, E=70))
    tie = event.post("/cuts", {"size": 4}, expect="roll_off_needed").json["players"]
    assert names(tie) == "CDE"
    ids = event.ids()
    for wrong in ("CD", "CDEF", "AB"):
        event.post("/roll-offs", {"player_ids": [ids[name] for name in wrong]}, expect="not_tied")
    for rolled in ("DEC", "ECD"):
        event.post("/roll-offs", {"player_ids": [ids[name] for name in rolled]})
    assert event.standings("decided_by")[3] == ("C", "roll_off")
    assert names(event.post("/cuts", {"size": 4}).json["players"]) == "ABEC"


def test_a_correction_that_changes_who_made_the_cut_says_so_and_reseats_nobody(event):
    event.post("/cuts", {"size": 4})
    seated, ids = event.get("/rounds/2/seating").json, event.ids()
    harmless = event.correct(event.results[1], totals(1, 2, F=66, G=60, H=55, I=50, J=45)).json
    assert harmless["warnings"] == []
    changed = event.correct(harmless, totals(1, 2, F=76, G=60, H=55, I=50, J=45)).json
    ((code, details),) = [(each["code"], each["details"]) for each in changed["warnings"]]
    assert (code, details["now_in"], details["now_out"]) == ("cut_changed", [ids["F"]], [ids["D"]])
    assert event.get("/rounds/2/seating").json == seated
    (cut,) = event.items("/cuts")
    assert [names(cut[name]) for name in ("players", "now_in", "now_out")] == ["ABCD", "F", "D"]


def test_a_cut_can_be_undone_until_its_rounds_have_results(event):
    event.post("/cuts", {"size": 2, "layout": "longo"})
    assert event.items("/audit")[0]["details"]["layout"] == "longo"
    final = event.play(2, 1, A=1, B=2)
    event.delete("/cuts/1?reason=Four+go+on", expect="round_has_results")
    event.void(final)
    event.delete("/cuts/1?reason=Four+go+on", expect=204)
    event.delete("/cuts/1?reason=Four+go+on", expect="not_found")
    assert event.get().json["rounds"] == 1
    event.post("/cuts", {"size": 4})
    assert event.get("/rounds/2").json["layout"] == "classic"


def test_a_finalists_adjustment_counts_in_the_final(event):
    event.post("/cuts", {"size": 2})
    event.play(2, 1, A=50, B=48)
    event.post("/adjustments", {"player_id": event.ids()["A"], "amount": -5, "reason": "Coached"})
    assert order(event)[:3] == "BAC"


def test_an_adjustment_stays_in_the_stage_that_it_was_made_for(event):
    ids = event.ids()
    bonus = {"player_id": ids["E"], "amount": 50, "reason": "A bye", "round": 2}
    event.patch("", {"rounds": 2})
    made = event.post("/adjustments", bonus).json
    event.post("/cuts", {"size": 4, "after_round": 1}, expect="invalid_request")
    event.delete(f"/adjustments/{made['id']}?reason=No+second+round")
    event.post("/cuts", {"size": 4, "after_round": 1})
    event.post("/adjustments", bonus, expect="invalid_request")
    event.post("/adjustments", bonus | {"player_id": ids["D"]})
    event.delete("/cuts/1?reason=Two+go+on", expect="round_has_results")


def test_a_result_that_comes_in_after_the_cut_says_if_it_would_have_changed_it(event):
    event.void(event.results[1])
    event.post("/cuts", {"size": 2})
    event.patch("", {"standings_hidden": True})
    assert event.play(1, 2, F=10, G=20)["warnings"] == []
    (warning,) = event.play(1, 3, H=88, I=20)["warnings"]
    assert (warning["code"], warning["details"]["now_in"]) == ("cut_changed", [event.ids()["H"]])
    by_volunteer = event.scorekeeper().post(f"{event.url}/results", totals(1, 4, J=99, K=20))
    assert by_volunteer.json["warnings"] == event.play(2, 1, A=1, B=2)["warnings"] == []


def test_a_roll_off_can_be_listed_and_taken_back(event):
    event.correct(event.results[0], totals(1, 1, A=90, B=90, C=80, D=75, E=70))
    ids = event.ids()
    wrong = event.post("/roll-offs", {"player_ids": [ids["B"], ids["C"]]}, expect="not_tied").json
    assert wrong["detail"].startswith("B is level with A.")
    event.post("/roll-offs", {"player_ids": ["p_nobody", ids["A"]]}, expect="invalid_request")
    made = event.post("/roll-offs", {"player_ids": [ids["B"], ids["A"]]}).json
    assert (event.items("/roll-offs"), order(event)[:2]) == ([made], "BA")
    address = f"/roll-offs/{made['number']}?reason=They+share+the+trophy"
    event.delete(address, expect=204)
    event.delete(address, expect="not_found")
    assert event.standings("rank")[:2] == [("A", 1), ("B", 1)]
    assert event.items("/audit")[0]["action"] == "roll_off_removed"
