"""Standings that stay as they were, and warnings of what is unfinished."""

import pytest
import sqlalchemy as sa

from qwixx import limits
from qwixx.database.tables.tournaments import entrants
from tests.support.events import Event, totals

SENT_AWAY = {"disqualified": True, "reason": "Loaded dice"}


def codes(answer):
    return [(each["code"], each["rounds"]) for each in answer.json["warnings"]]


def test_a_later_disqualification_leaves_an_earlier_round_as_it_was(organizer, database):
    event = Event(organizer, rounds=1)
    event.play(1, 1, A=90, B=80, C=70, D=60)
    ids = event.ids()
    event.post("/cuts", {"size": 2})
    before = event.standings("rank", "status", after_round=1)
    for name in "AC":
        event.patch(f"/entrants/{ids[name]}", SENT_AWAY)
    assert event.standings("rank", "status", after_round=1) == before
    assert event.standings("rank", after_round=2)[2:] == [("A", None), ("C", None)]
    assert event.items("/cuts")[0]["now_in"] == []
    with database.writing() as db:
        db.execute(sa.update(entrants).values(disqualified_in=None))
    assert event.standings("rank", after_round=1) == [("A", 1), ("B", 2), ("D", 3), ("C", None)]


def test_undoing_a_cut_moves_a_disqualification_before_the_next_one(organizer):
    event = Event(organizer, rounds=1)
    event.play(1, 1, A=90, B=80, C=70)
    event.post("/cuts", {"size": 2})
    event.patch(f"/entrants/{event.ids()['A']}", SENT_AWAY)
    event.delete("/cuts/1?reason=Again")
    assert event.standings("rank", after_round=1) == [("B", 1), ("C", 2), ("A", None)]


def test_a_late_entrant_has_no_rank_before_they_came(organizer, public):
    event = Event(organizer)
    event.enter("Absent")
    event.play(1, 1, A=90, B=80)
    late = event.post("/entrants", {"name": "Late", "first_round": 2}).json["id"]
    event.play(2, 1, A=10, Late=20, Walker=30)
    event.post("/adjustments", {"player_id": late, "amount": 85, "reason": "To catch up"})
    assert event.standings(after_round=1) == [("A",), ("B",), ("Absent",)]
    assert len(event.standings(after_round=2)) == 5
    assert "Late" not in public.get(f"{event.url}/standings.csv?after_round=1").text
    assert public.get(f"/tournaments/{event.id}?after_round=1&player={late}").status_code == 200


def test_a_cut_with_two_long_reasons_can_be_restored(organizer):
    event, reason = Event(organizer, rounds=2), "x" * limits.REASON_LENGTH
    event.play(1, 1, A=90, B=80, C=70)
    by_hand = {"method": "manual", "player_ids": [*event.ids().values()][1:], "reason": reason}
    event.post("/cuts", by_hand | {"override": {"reason": reason}})
    organizer.post("/v1/archives", event.get("/archive").json | {"id": "t_copy"}, expect=201)


@pytest.fixture
def event(organizer):
    """Table 1 of round 1 is disputed, and table 2 is still out."""
    event = Event(organizer, rounds=2, table_size=2)
    a, b, c, d = event.enter(*"ABCD")
    event.seat(1, tables=[[a, b], [c, d]])
    event.play(1, 1, A=50, B=40)
    event.scorekeeper().post(f"{event.url}/results", totals(1, 1, A=5, B=40), expect=409)
    return event


MISSING = ("results_missing", [{"round": 1, "tables": [2]}])
DISPUTED = ("disputes_open", [{"round": 1, "tables": [1]}])


def test_seating_by_standing_warns_and_succeeds(event):
    foretold = codes(event.get("/warnings?before=seating&round=2"))
    seated = event.post("/rounds/2/seating", {"method": "standings"}, expect=201)
    assert codes(seated) == foretold == [MISSING, DISPUTED]
    assert codes(event.post("/rounds/2/seating", {"replace": True})) == []
    event.get("/warnings?before=seating", expect=(400, 422))


def test_a_cut_warns_and_succeeds(event):
    event.play(1, 2, C=30, D=20)
    foretold = codes(event.get("/warnings?before=cutting&round=1"))
    assert codes(event.post("/cuts", {"size": 2, "after_round": 1})) == foretold == [DISPUTED]


def test_closing_warns_and_succeeds(event):
    foretold = codes(event.get("/warnings"))
    closed = event.post("/close")
    missing = ("results_missing", [*MISSING[1], {"round": 2, "tables": []}])
    assert (closed.json["state"], codes(closed)) == ("closed", foretold)
    assert foretold == [missing, DISPUTED]


def test_a_cut_does_not_wait_for_a_complete_round_but_names_who_missed_it(organizer):
    event = Event(organizer)
    event.play(1, 1, A=90, B=80)
    event.play(2, 1, A=10, B=20, C=30)
    assert event.get("/rounds/1").json["status"] == "complete"
    assert codes(event.get("/warnings")) == []
    (warning,) = event.post("/cuts", {"size": 2}, expect=201).json["warnings"]
    assert (warning["code"], warning["message"]) == ("games_missed", "Round 1 has no result for C.")
