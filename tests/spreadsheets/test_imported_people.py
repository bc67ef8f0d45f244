import pytest

from tests.support.events import Event
from tests.support.files import sample
from tests.support.imports import TOTALS, problems, state, upload

NUMBERED = "round,table,number,player,total\n"


@pytest.fixture
def event(organizer):
    return Event(organizer)


def field(event):
    return [(entrant["number"], entrant["name"]) for entrant in event.items("/entrants")]


def test_an_entrant_list_enters_each_player_once(event, public, database):
    report = upload(event, sample("entrants.csv"), expect=201)
    assert (report["kind"], report["new_entrants"]) == ("entrants", 3)
    assert field(event) == [(1, "Ana Berg"), (2, "Jörg Müller"), (7, "Holm, Søren")]
    assert public.items(f"{event.url}/entrants")[0]["name"] == "Ana B."
    before = state(database)
    assert upload(event, sample("entrants.csv"), expect=200)["known_entrants"] == 3
    assert state(database) == before


def test_a_row_without_a_number_does_not_take_a_later_rows(event):
    upload(event, "name,number\nAna,\nBen,1\n")
    assert field(event) == [(1, "Ben"), (2, "Ana")]


def test_a_repeated_name_is_another_person_only_if_the_sender_says_so(event):
    event.enter("Ana")
    refusal = upload(event, "Ana\nBen\nana\n", expect="import_refused")
    assert problems(refusal) == [("duplicate_player", 3, "A")]
    assert upload(event, "name,number\nAna,\nAna,1\n")["new_entrants"] == 0
    for added in (2, 0):
        assert upload(event, "Ana\nBen\nana\n", namesakes="true")["new_entrants"] == added
    assert field(event) == [(1, "Ana"), (2, "Ben"), (3, "ana")]


def test_a_first_round_is_for_those_whom_the_list_adds(event):
    event.enter("Ana")
    event.patch("", {"rounds": 3})
    upload(event, "Ana\nBen\n", first_round=4, expect="invalid_request")
    upload(event, "Ana\nBen\n", first_round=3)
    assert [entrant["first_round"] for entrant in event.items("/entrants")] == [1, 3]


def test_namesakes_are_told_apart_by_number(event):
    upload(event, "name,number\nAna,1\n")
    upload(event, "name,number\nAna,1\nAna,2\nBen,3\n")
    upload(event, NUMBERED + "1,1,2,Ana,70\n1,1,1,Ana,38\n")
    assert event.standings("number", "total_score")[:2] == [("Ana", 2, 70), ("Ana", 1, 38)]
    refusal = upload(event, TOTALS.replace("1,1,", "2,1,"), expect="import_refused")
    assert problems(refusal) == [("ambiguous_player", 2, "C")]


def test_a_number_that_is_someone_elses_is_a_problem(event):
    event.enter("Ana", "Ben")
    refusal = upload(event, NUMBERED + "1,1,2,Ana,70\n1,1,9,Ben,38\n", expect="import_refused")
    assert problems(refusal) == [("number_mismatch", 2, "C"), ("number_mismatch", 3, "C")]


def test_a_namesake_who_may_be_a_known_player_is_not_guessed_at(event, organizer):
    (known,) = Event(organizer).enter("Ana")
    report = upload(event, "name,number\nAna,1\nAna,2\n")
    assert [warning["code"] for warning in report["warnings"]] == ["namesake_added"] * 2
    assert known not in [entrant["id"] for entrant in report["entrants"]]


def test_a_closed_list_takes_entrants_but_no_new_number_among_results(organizer):
    event = Event(organizer, entries_closed=True)
    upload(event, "Ana\nBen\n", expect=201)
    refusal = upload(event, NUMBERED + "1,1,1,Ana,70\n1,1,3,Ana,38\n", expect="import_refused")
    assert problems(refusal) == [("unknown_player", 3, "C")]


def test_a_public_name_is_never_dropped_in_silence(event):
    event.enter("Ana Berg")
    refusal = upload(event, sample("entrants.csv"), expect="import_refused")
    assert "public name" in refusal["detail"]


def test_the_kind_of_a_file_can_be_forced(event):
    assert upload(event, "Ana,70\nBen,38\n", dry_run="true")["kind"] == "entrants"
    refusal = upload(event, "Ana,70\nBen,38\n", kind="results", expect="import_refused")
    assert problems(refusal) == [("missing_header", 1, None)]
    upload(event, TOTALS, kind="entrants")
    assert event.standings("games") == [("Ana", 0), ("Ben", 0)]
