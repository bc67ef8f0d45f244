import datetime as dt
from functools import partial

import pytest
import sqlalchemy as sa

from qwixx.database.tables.accounts import idempotency_records
from qwixx.database.tables.base import now
from tests.support.events import ANA, BEN, TABLE, Event, at_once, totals, with_rows

TYPO = TABLE | {"sheets": [BEN, with_rows(ANA, red=[2, 3, 6, 9])]}
KEY = {"Idempotency-Key": "5d1c"}


@pytest.fixture
def event(organizer):
    return Event(organizer)


def status_of_table(event):
    return event.get("/rounds/1/progress").json["tables"][0]["status"]


@pytest.mark.parametrize(
    "again",
    [
        TABLE,
        TABLE | {"sheets": [BEN | {"player": "BEN"}, with_rows(ANA, red=[8, 6, 3, 2])]},
        totals(1, 1, Ben=38, Ana=70),
    ],
)
def test_the_same_result_again_stores_no_second_game(event, again):
    first = event.post("/results", TABLE, expect=201)
    second = event.post("/results", again, expect=200)
    assert (second.json, second.location) == (first.json, first.location)
    assert event.standings("games") == [("Ana", 1), ("Ben", 1)]
    assert status_of_table(event) == "unconfirmed"


def test_the_same_result_from_a_second_key_confirms_the_table_until_it_is_corrected(event):
    result = event.post("/results", TABLE).json
    assert event.scorekeeper().post(f"{event.url}/results", TABLE, expect=200).json["confirmed"]
    assert status_of_table(event) == "confirmed"
    event.correct(result, TYPO)
    assert status_of_table(event) == "unconfirmed"


def test_an_illegal_sheet_confirms_nothing_even_if_its_total_agrees(event):
    event.play(1, 1, Ana=70, Ben=38)
    illegal = TABLE | {"sheets": [with_rows(ANA, yellow=[3, 5, 13, 8]), BEN]}
    assert event.post("/results", illegal, expect="illegal_result").json["violations"]
    assert (
        event.organizer.post("/v1/tables/adjudicate", {"sheets": illegal["sheets"]}).json["scores"][
            0
        ]["total"]
        == 70
    )
    assert status_of_table(event) == "unconfirmed"


def test_a_different_result_is_a_dispute_and_makes_no_version(event):
    stored = event.post("/results", TABLE).json
    volunteer = event.scorekeeper("Vera")
    for _ in range(2):
        conflict = volunteer.post(f"{event.url}/results", TYPO, expect="result_conflict").json
    assert conflict["current"] == stored
    assert conflict["differences"] == [
        {
            "pointer": "/sheets/1/rows/red",
            "player_id": stored["players"][0]["id"],
            "subject": "row",
            "row": "red",
            "stored": [2, 3, 6, 8],
            "posted": [2, 3, 6, 9],
        }
    ]
    (dispute,) = event.items("/disputes", status="open")
    assert (dispute["by"]["key_name"], dispute["sheets"][1]["player"]) == ("Vera", "Ana")
    assert event.items("/results") == [stored]
    assert status_of_table(event) == "disputed"


@pytest.mark.parametrize(
    ("other", "subjects"),
    [
        (totals(1, 1, Ana=71, Ben=38), ["total"]),
        (totals(1, 1, Anna=70, Ben=38), ["players"]),
        (TABLE | {"ended_early": True}, ["ended_early"]),
        (TABLE | {"sheets": [ANA, BEN | {"penalties": 0}]}, ["penalties"]),
        (
            TABLE
            | {
                "sheets": [
                    ANA,
                    {
                        "player": "Ben",
                        "counts": {"red": 7, "yellow": 2, "green": 3, "blue": 3},
                        "penalties": 1,
                    },
                ]
            },
            ["crosses", "crosses"],
        ),
    ],
)
def test_every_kind_of_difference_is_named(event, other, subjects):
    event.post("/results", TABLE)
    conflict = event.post("/results", other, expect="result_conflict").json
    assert [difference["subject"] for difference in conflict["differences"]] == subjects
    assert list(event.ids()) == ["Ana", "Ben"]
    assert len(event.items("/disputes")) == 1


def test_each_different_game_is_kept_as_a_dispute_at_the_table_it_was_posted_for(event):
    result = event.post("/results", TABLE).json
    for strangers in ({"Cleo": 1, "Dan": 2}, {"Eve": 3, "Finn": 4}):
        event.post("/results", totals(1, 1, **strangers), expect="result_conflict")
    event.correct(result, TABLE | {"table": 2})
    kept = [(each["table"], each["sheets"][0]["total"]) for each in event.items("/disputes")]
    assert kept == [(1, 1), (1, 3)]


def test_a_dispute_ends_by_dismissal_or_by_a_correction(event):
    result = event.post("/results", TABLE).json
    first = event.post("/results", TYPO, expect=409).json["dispute_id"]
    event.post(f"/disputes/{first}/dismiss", {"reason": "The paper says 8"})
    assert status_of_table(event) == "unconfirmed"
    event.post("/results", totals(1, 1, Ana=71, Ben=38), expect=409)
    event.correct(result, totals(1, 1, Ana=71, Ben=38))
    assert [each["status"] for each in event.items("/disputes")] == ["dismissed", "superseded"]


def test_agreeing_withdraws_ones_own_dispute_which_can_be_raised_again(event):
    event.post("/results", TABLE)
    vera, omar, address = (
        event.scorekeeper("Vera"),
        event.scorekeeper("Omar"),
        f"{event.url}/results",
    )
    first = vera.post(address, TYPO, expect=409).json["dispute_id"]
    omar.post(address, TABLE, expect=200)
    assert status_of_table(event) == "disputed"
    vera.post(address, TABLE, expect=200)
    assert status_of_table(event) == "confirmed"
    (entry,) = [each for each in event.items("/audit") if each["action"] == "dispute_withdrawn"]
    assert entry["details"]["dispute_id"] == first

    second = vera.post(address, TYPO, expect=409).json["dispute_id"]
    assert status_of_table(event) == "disputed"
    event.post(f"/disputes/{second}/dismiss", {"reason": "The paper says 8"})
    assert vera.post(address, TYPO, expect=409).json["dispute_id"] == second
    assert [each["status"] for each in event.items("/disputes")] == ["dismissed"] * 2


def test_agreeing_leaves_open_a_dispute_that_is_another_game(event):
    event.post("/results", TABLE)
    event.post("/results", totals(1, 1, Cleo=1, Dan=2), expect=409)
    event.post("/results", TABLE, expect=200)
    assert status_of_table(event) == "disputed"


def test_a_repeat_with_its_key_gets_the_first_answer_even_after_a_correction(event):
    first = event.post("/results", TABLE, headers=KEY, expect=201)
    event.correct(first.json, TYPO)
    reordered = dict(reversed(TABLE.items()))
    again = event.post("/results", reordered, headers=KEY, expect=201)
    assert (again.data, again.location, again.get_etag()) == (
        first.data,
        first.location,
        ("1", False),
    )
    assert event.items("/disputes") == []


def test_the_same_key_with_another_body_is_refused(event):
    event.post("/results", TABLE, headers=KEY)
    event.post("/results", TABLE | {"round": 2}, headers=KEY, expect="idempotency_key_reused")


def test_a_key_is_scoped_to_its_caller_and_route(event):
    event.post("/results", TABLE, headers=KEY, expect=201)
    event.scorekeeper().post(f"{event.url}/results", TABLE | {"round": 2}, headers=KEY, expect=201)
    event.post("/entrants", {"name": "Cleo"}, headers=KEY, expect=201)


@pytest.mark.parametrize(("days", "tournaments"), [(6.9, 1), (7.1, 2)])
def test_a_key_is_kept_for_seven_days(organizer, database, days, tournaments):
    organizer.post("/v1/tournaments", {"name": "Open"}, headers=KEY)
    with database.writing() as db:
        db.execute(
            sa.update(idempotency_records).values(created_at=now() - dt.timedelta(days=days))
        )
    organizer.post("/v1/tournaments", {"name": "Open"}, headers=KEY, expect=201)
    assert len(organizer.items("/v1/tournaments")) == tournaments


def test_old_answers_are_swept_away(organizer, database):
    organizer.post("/v1/tournaments", {"name": "Old"}, headers=KEY)
    with database.writing() as db:
        db.execute(sa.update(idempotency_records).values(created_at=now() - dt.timedelta(days=8)))
    organizer.post("/v1/tournaments", {"name": "New"}, headers={"Idempotency-Key": "new"})
    with database.reading() as db:
        assert db.scalars(sa.select(idempotency_records.c.idempotency_key)).all() == ["new"]


def test_concurrent_repeats_wait_for_the_first_answer(organizer):
    create = partial(organizer.post, "/v1/tournaments", {"name": "Open"}, headers=KEY, expect=201)
    assert len({answer.data for answer in at_once([create] * 6)}) == 1
    assert len(organizer.items("/v1/tournaments")) == 1


def test_racing_posts_leave_one_current_result_at_the_table(event):
    bodies = [totals(1, 1, Ana=50 + seat % 3, Ben=40) for seat in range(6)]
    answers = at_once([partial(event.post, "/results", body, expect=None) for body in bodies])
    assert sorted(answer.status_code for answer in answers) == [200, 201, 409, 409, 409, 409]
    assert len(event.items("/results")) == 1


def test_racing_posts_give_a_player_one_table_in_a_round(event):
    bodies = [totals(1, table, Ana=50, **{f"B{table}": 40}) for table in range(1, 6)]
    answers = at_once([partial(event.post, "/results", body, expect=None) for body in bodies])
    assert sorted(answer.status_code for answer in answers) == [201, 409, 409, 409, 409]
    assert len(event.ids()) == 2


def test_of_racing_corrections_one_wins(event):
    result = event.play(1, 1, Ana=50, Ben=40)
    bodies = [totals(1, 1, Ana=60 + more, Ben=40) for more in range(4)]
    answers = at_once([partial(event.correct, result, body, expect=None) for body in bodies])
    assert sorted(answer.status_code for answer in answers) == [200, 412, 412, 412]


def test_racing_tournaments_make_one_player_of_a_new_name(organizer):
    events = [Event(organizer) for _ in range(5)]
    results = at_once([partial(event.play, 1, 1, Ana=50, Ben=40) for event in events])
    assert len({player["id"] for result in results for player in result["players"]}) == 2
