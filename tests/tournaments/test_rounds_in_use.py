"""Nothing counts, or is kept, for a round that the tournament does not have."""

import pytest
import sqlalchemy as sa

from qwixx.database.tables.tournaments import tournaments
from tests.support.events import Event


@pytest.fixture
def event(organizer):
    event = Event(organizer, rounds=5)
    event.play(1, 1, Ana=70, Ben=60, Cy=50)
    return event


def adjust(event, round_):
    bonus = {"player_id": event.ids()["Cy"], "amount": 30, "reason": "A bye", "round": round_}
    return event.post("/adjustments", bonus).json["id"]


def lower_rounds_as_1_0_0_did(database):
    with database.writing() as db:
        db.execute(sa.update(tournaments).values(rounds=1))


def test_a_round_with_an_adjustment_cannot_be_dropped(event):
    adjustment = adjust(event, 2)

    for refusal in (
        event.patch("", {"rounds": 1}, expect="invalid_request"),
        event.post("/cuts", {"size": 2, "after_round": 1}, expect="invalid_request"),
    ):
        assert "Round 2 would be dropped, but it has an adjustment" in refusal.json["detail"]

    event.delete(f"/adjustments/{adjustment}?reason=No+second+round")
    event.patch("", {"rounds": 1})
    assert event.post("/cuts", {"size": 2}).json["first_round"] == 2


def test_a_cut_names_an_adjustment_that_an_earlier_release_left_behind(event, database):
    adjust(event, 2)
    lower_rounds_as_1_0_0_did(database)

    refusal = event.post("/cuts", {"size": 2}, expect="invalid_request").json

    assert "has an adjustment. Take that back first." in refusal["detail"]


@pytest.mark.parametrize("dropped_by", ["a change", "an earlier release"])
def test_a_dropped_rounds_layout_does_not_come_back_for_the_final(event, database, dropped_by):
    event.patch("/rounds/2", {"layout": "longo"})
    if dropped_by == "a change":
        event.patch("", {"rounds": 1})
    else:
        lower_rounds_as_1_0_0_did(database)

    event.post("/cuts", {"size": 2})

    assert event.get("/rounds/2").json["layout"] == "classic"


def test_a_round_that_a_cut_drops_leaves_no_layout_either(event):
    event.patch("/rounds/3", {"layout": "longo"})
    event.post("/cuts", {"size": 2, "after_round": 1})
    event.patch("", {"rounds": 3})
    assert event.get("/rounds/3").json["layout"] == "classic"


def test_nobody_is_entered_for_a_round_that_does_not_exist(event):
    refusal = event.post("/entrants", {"name": "Di", "first_round": 9}, expect="invalid_request")
    assert refusal.json["errors"] == [
        {"pointer": "/first_round", "detail": "This tournament has rounds 1 to 5."}
    ]
    assert "Di" not in event.ids()


@pytest.mark.parametrize(
    "change", [{"first_round": 6}, {"sits_out": [2, 6]}, {"withdrawn_after": 6}]
)
def test_nobody_misses_a_round_that_does_not_exist(event, change):
    refusal = event.patch(f"/entrants/{event.ids()['Cy']}", change, expect="invalid_request").json
    assert refusal["errors"][0]["pointer"] == f"/{next(iter(change))}"


def test_an_absence_from_a_round_that_was_dropped_since_blocks_no_other_change(event):
    cy = f"/entrants/{event.ids()['Cy']}"
    event.patch(cy, {"sits_out": [5]})
    event.patch("", {"rounds": 3})
    assert event.patch(cy, {"sits_out": [2, 5]}).json["sits_out"] == [2, 5]
