import pytest

from tests.support.events import Event, totals
from tests.support.files import sample
from tests.support.imports import export, state, upload


@pytest.fixture
def event(organizer):
    return Event(organizer)


def rounds(event):
    return [(each["round"], each["scores"][0]["total"]) for each in event.items("/results")]


def test_each_play_is_a_round_in_date_order_and_the_rest_are_counted(event, database):
    report = upload(event, sample("bgstats.json"), media_type="application/json", expect=201)
    assert (report["kind"], report["other_games"]) == ("bgstats", 1)
    assert report["left_out"] == {"missing_score": 1, "anonymous_player": 1}
    assert rounds(event) == [(1, 70), (2, 90)]
    before = state(database)
    assert upload(event, sample("bgstats.json"), expect=200)["known_tables"] == 2
    assert state(database) == before


def test_a_later_export_adds_its_new_plays_after_the_last_round(event):
    upload(event, export((5, 50, 1)))
    event.play(2, 1, Ana=20, Ben=1)
    upload(event, export((9, 90, 1), (5, 50, 1), (1, 10, 1)))
    assert rounds(event) == [(1, 50), (2, 20), (3, 10), (4, 90)]


def test_what_the_organizer_corrected_or_voided_stays_so(event):
    file = export((1, 10, 1), (2, 20, 1))
    upload(event, file)
    first, second = event.items("/results")
    event.correct(first, totals(1, 1, Ana=11, Ben=1))
    event.void(second)
    upload(event, file, expect=200)
    upload(event, export((3, 30, 1)))
    assert rounds(event) == [(1, 11), (3, 30)]


def test_a_play_that_was_edited_since_is_a_problem_but_a_renamed_player_is_not(event):
    upload(event, export((1, 10, 1)))
    refusal = upload(event, export((1, 12, 1)), expect="import_refused")
    assert "Ana's total it has 10, where the file has 12" in refusal["detail"]
    upload(event, export((1, 10, 1), names=("Ana K.", "Ben")), expect=200)


def test_a_play_that_cannot_be_legal_is_named_by_its_date(event):
    (problem,) = upload(event, export((1, 10, 1), (2, 5, 999)), expect="import_refused")["problems"]
    assert (problem["code"], problem["pointer"]) == ("impossible_score", "/plays/1/playerScores/1")
    assert problem["message"].startswith("The play of 2024-03-02 20:00:")
    assert rounds(event) == []


def test_plays_need_as_many_free_rounds(organizer):
    event = Event(organizer, rounds=1)
    (problem,) = upload(event, export((1, 10, 1), (2, 5, 9)), expect="import_refused")["problems"]
    assert problem["code"] == "too_many_rounds"
