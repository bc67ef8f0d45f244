"""Which tables are awaited and which round is being played, as the API says it."""

import pytest

from tests.support.events import ANA, BEN, TABLE, Event, totals
from tests.support.rounds import seated_ahead, with_a_table_that_cannot_play


def states(event):
    return [(each["status"], each["tables_awaited"]) for each in event.items("/rounds")]


def marked(event, flag):
    return [each["round"] for each in event.items("/rounds") if each[flag]]


@pytest.mark.parametrize(
    "absence",
    [{"sits_out": [1]}, {"withdrawn_after": 0}, {"disqualified": True, "reason": "Loaded dice"}],
)
def test_a_table_that_cannot_play_does_not_hold_up_its_round(organizer, absence):
    event = with_a_table_that_cannot_play(organizer, absence)
    first = event.get("/rounds/1").json
    assert (first["status"], first["tables_awaited"]) == ("complete", [])
    assert (first["tables_in"], first["tables_expected"], first["tables_seated"]) == (1, 1, 2)
    assert (marked(event, "current"), marked(event, "next_to_seat")) == ([1], [2])
    event.seat(2)
    assert (marked(event, "current"), marked(event, "next_to_seat")) == ([2], [])


def test_the_current_round_moves_on_with_its_last_table(organizer):
    event = seated_ahead(organizer, 3)
    assert states(event) == [("seated", [1, 2])] * 3 + [("not_seated", [])]
    assert (marked(event, "current"), marked(event, "next_to_seat")) == ([1], [4])
    event.play(1, 2, Cy=1, Di=2)
    assert (states(event)[0], marked(event, "current")) == (("playing", [1]), [1])
    last = event.play(1, 1, Ana=1, Ben=2)
    assert (states(event)[0], marked(event, "current")) == (("complete", []), [2])
    event.void(last)
    assert marked(event, "current") == [1]


def test_a_table_missing_from_an_earlier_round_is_awaited_but_holds_up_nothing(organizer):
    event = seated_ahead(organizer, 2)
    event.play(1, 1, Ana=1, Ben=2)
    event.play(2, 1, Ana=1, Ben=2)
    assert (states(event)[:2], marked(event, "current")) == ([("playing", [2])] * 2, [2])


def test_a_closed_tournament_awaits_nothing_until_it_is_reopened(organizer):
    event = seated_ahead(organizer, 2)
    event.play(1, 1, Ana=1, Ben=2)
    event.post("/close")
    assert states(event)[:2] == [("complete", [])] * 2
    assert (marked(event, "current"), marked(event, "next_to_seat")) == ([1], [])
    assert [each["table"] for each in event.get("/rounds/1/progress").json["tables"]] == [1]
    event.post("/reopen", {"reason": "A late table"})
    assert states(event)[:2] == [("playing", [2]), ("seated", [1, 2])]


def test_a_round_without_seating_is_complete_once_a_later_one_has_a_result(organizer):
    event = Event(organizer, rounds=2)
    event.play(1, 1, Ana=1, Ben=2)
    assert states(event) == [("free_seating", []), ("not_seated", [])]
    event.play(2, 1, Ana=1, Ben=2)
    assert states(event) == [("complete", []), ("free_seating", [])]
    assert event.get("/rounds/1").json["tables_expected"] is None


@pytest.mark.parametrize(
    ("ben", "checked"),
    [
        (BEN | {"claimed": {"total": 38}}, True),
        (BEN | {"claimed": {"total": 39}}, True),
        (BEN | {"claimed": {"red": 28}}, False),
        (BEN, False),
        ({"player": "Ben", "total": 38, "claimed": {"total": 38}}, False),
    ],
)
def test_a_table_is_checked_when_every_score_was_compared_with_an_own_total(
    organizer, ben, checked
):
    event = Event(organizer)
    sheets = [ANA | {"claimed": {"total": 70}}, ben]
    assert event.post("/results", TABLE | {"sheets": sheets}).json["totals_checked"] is checked
    assert event.get("/rounds/1/progress").json["tables"][0]["totals_checked"] is checked


def test_a_scorekeeper_sees_who_played_and_what_is_disputed_but_no_score(organizer):
    event = Event(organizer, standings_hidden=True)
    result = event.play(1, 1, Ana=70, Ben=38)
    dispute_id = event.post("/results", totals(1, 1, Ana=71, Ben=38), expect=409).json["dispute_id"]
    ids = event.ids()
    difference = {"subject": "total", "player_id": ids["Ana"], "row": None}
    assert event.scorekeeper().get(f"{event.url}/rounds/1/progress").json["tables"] == [
        {
            "table": 1,
            "status": "disputed",
            "result_id": result["id"],
            "version": 1,
            "player_ids": sorted(ids.values()),
            "warnings": [],
            "ruled": False,
            "totals_checked": False,
            "disputes": [{"id": dispute_id, "differences": [difference]}],
        }
    ]
