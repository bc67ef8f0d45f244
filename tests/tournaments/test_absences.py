"""People who leave, return or never turn up, around rounds that are seated already."""

import pytest

from tests.support.events import Event, totals


@pytest.fixture
def event(organizer):
    """One round, seated as ABC, DEF and GHI."""
    event = Event(organizer, rounds=1)
    event.enter(*"ABCDEFGHI")
    seat_by_hand(event, "ABC", "DEF", "GHI")
    return event


def seat_by_hand(event, *tables):
    ids = event.ids()
    event.seat(1, tables=[[ids[name] for name in table] for table in tables], replace=True)


def change(event, names, **wanted):
    for name in names:
        event.patch(f"/entrants/{event.ids()[name]}", wanted)


def statuses(event):
    return {name: results[0]["status"] for name, results in event.standings("results")}


@pytest.mark.parametrize(
    "absence",
    [{"sits_out": [1]}, {"withdrawn_after": 0}, {"disqualified": True, "reason": "Loaded dice"}],
)
def test_a_table_plays_without_someone_once_they_are_down_as_absent(event, absence):
    refusal = event.post("/results", totals(1, 1, A=50, B=40), expect="not_as_seated").json
    assert "sit this round out" in refusal["detail"]
    change(event, "C", **absence)
    event.post("/results", totals(1, 1, A=50, B=40, D=30), expect="not_as_seated")
    event.play(1, 1, A=50, B=40)
    assert [statuses(event)[name] for name in "BCD"] == ["played", "absent", "pending"]


def test_a_table_that_played_one_short_holds_up_no_later_change(event):
    change(event, "C", sits_out=[1])
    result = event.play(1, 1, A=50, B=40)
    ids = event.ids()
    event.post("/rounds/1/seating/swaps", {"player_ids": [ids["D"], ids["G"]]})
    change(event, "C", sits_out=[])
    corrected = event.correct(result, totals(1, 1, A=50, B=45)).json
    event.correct(corrected, totals(1, 2, A=50, B=45), expect="not_as_seated")
    seat_by_hand(event, "AB", "GEFC", "DHI")
    event.play(1, 2, G=1, E=2, F=3, C=4)


def test_nothing_waits_for_a_table_that_has_nobody_left_to_play(event):
    event.play(1, 1, A=90, B=80, C=70)
    event.play(1, 3, G=60, H=50, I=40)
    change(event, "D", withdrawn_after=0)
    assert [statuses(event)[name] for name in "DE"] == ["absent", "pending"]
    event.post("/cuts", {"size": 4}, expect="results_missing")
    change(event, "E", withdrawn_after=0)
    assert statuses(event)["F"] == "absent"
    assert [table["table"] for table in event.get("/rounds/1/progress").json["tables"]] == [1, 3]
    event.post("/cuts", {"size": 4}, expect=201)


def test_a_table_that_never_plays_can_keep_its_number_when_the_rest_are_seated_again(event):
    event.play(1, 3, G=60, H=50, I=40)
    change(event, "DE", withdrawn_after=0)
    seat_by_hand(event, "ABCF", "DE", "GHI")
    event.play(1, 1, A=1, B=2, C=3, F=4)


def test_a_late_entrant_lacks_a_seat_only_while_a_table_is_still_to_play(event):
    event.enter("Late")
    for number, table in enumerate(("ABC", "DEF", "GHI"), 1):
        assert [each["name"] for each in event.get("/rounds/1/seating").json["unseated"]] == [
            "Late"
        ]
        event.play(1, number, **dict.fromkeys(table, 30))
    assert event.get("/rounds/1/seating").json["unseated"] == []


def test_a_finalist_who_leaves_comes_last_of_the_finalists(organizer):
    event = Event(organizer, rounds=1)
    event.play(1, 1, A=90, B=80, C=70, D=60)
    event.post("/cuts", {"size": 3})
    change(event, "A", withdrawn_after=1)
    event.play(2, 1, B=-5, C=20)
    assert event.standings("rank") == [("C", 1), ("B", 2), ("A", 3), ("D", 4)]


def test_a_namesake_at_the_wrong_table_is_told_apart(event):
    other = event.post("/entrants", {"name": "A", "namesake": True}).json["id"]
    body = totals(1, 1, B=40, C=30)
    body["sheets"].append({"player_id": other, "total": 50})
    assert "same name" in event.post("/results", body, expect="not_as_seated").json["detail"]


def test_players_found_at_each_others_tables_afterwards_are_swapped_between_versions(event):
    results = [event.play(1, 1, A=1, B=2, C=3), event.play(1, 2, D=4, E=5, F=6)]
    swap = {"player_ids": [event.ids()[name] for name in "CD"]}
    refusal = event.post("/rounds/1/seating/swaps", swap, expect="round_has_results").json
    assert "void the result" in refusal["detail"]
    first, second = (event.void(result).json for result in results)
    event.post("/rounds/1/seating/swaps", swap)
    event.correct(first, totals(1, 1, A=1, B=2, D=3))
    event.correct(second, totals(1, 2, C=4, E=5, F=6))
    assert event.standings("total_score")[2:4] == [("C", 4), ("D", 3)]
