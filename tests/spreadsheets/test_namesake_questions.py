"""Players of one name are told apart by where they played, and a file asks who is meant."""

import pytest

from tests.support.events import Event, totals
from tests.support.imports import TOTALS, export, upload


@pytest.fixture
def anas(organizer):
    """One Ana played twice in spring, and the other once, in a private tournament."""
    spring = Event(organizer, name="Spring", date="2026-03-01")
    for round_ in (1, 2):
        spring.play(round_, 1, Ana=50, Ben=40)
    private = Event(organizer, name="Family", date="2026-04-01", visibility="private")
    other = private.post("/entrants", {"name": "Ana", "namesake": True}).json["id"]
    private.play(1, 1, Ana=50, Ben=40)
    return [spring.ids()["Ana"], other]


@pytest.fixture
def event(organizer, anas):
    return Event(organizer, date="2026-05-01")


def told_apart(candidates):
    return [
        (each["last_event"] and each["last_event"]["name"], each["games"]) for each in candidates
    ]


def meant(questions, *answers):
    return ",".join(
        f"{each['id']}:{answer}" for each, answer in zip(questions, answers, strict=True)
    )


def ids_of_anas(client, path):
    return [each["id"] for each in client.items(path, q="Ana")]


def test_candidates_show_only_tournaments_that_the_caller_may_see(event):
    table = totals(1, 1, Ana=1, Ben=2)
    own = event.post("/results", table, expect="ambiguous_player").json["candidates"]
    assert told_apart(own) == [("Spring", 2), ("Family", 1)]
    assert own[0]["last_event"]["date"] == "2026-03-01"
    refusal = event.scorekeeper().post(f"{event.url}/results", table, expect="ambiguous_player")
    assert told_apart(refusal.json["candidates"]) == [("Spring", 2), (None, 0)]


@pytest.mark.parametrize("file", ["Ana\nBen\nAna\n", "name,number\nAna,1\nBen,2\nAna,3\n"])
def test_a_list_with_both_enters_those_who_are_chosen(event, anas, file):
    questions = upload(event, file, namesakes="true", dry_run="true")["questions"]
    assert [told_apart(each["candidates"]) for each in questions] == [
        [("Spring", 2), ("Family", 1)]
    ] * 2
    twice = meant(questions, anas[0], anas[0])
    upload(event, file, namesakes="true", meant=twice, expect="import_refused")

    for added in (3, 0):
        report = upload(event, file, namesakes="true", meant=meant(questions, *anas[::-1]))
        assert (report["new_entrants"], report["new_players"]) == (added, [])
        assert report["questions"] == report["warnings"] == []
    assert ids_of_anas(event, "/entrants") == anas[::-1]


@pytest.mark.parametrize("file", ["Ana\nBen\n", TOTALS, export((1, 50, 40), (2, 30, 20))])
def test_a_bare_name_is_asked_about_once(event, anas, organizer, file):
    questions = upload(event, file, expect="import_refused")["questions"]
    assert [[each["id"] for each in asked["candidates"]] for asked in questions] == [anas]
    assert upload(event, file, meant=meant(questions, anas[1]))["new_players"] == []
    assert ids_of_anas(event, "/entrants") == [anas[1]]
    assert upload(Event(organizer), file, meant=meant(questions, "new"))["new_players"] == ["Ana"]


def test_two_of_a_name_in_bg_stats_are_asked_about(event, anas):
    file = export((1, 50, 40), (2, 30, 20), names=("Ana", "Ana"))
    questions = upload(event, file, dry_run="true")["questions"]
    assert upload(event, file, meant=meant(questions, *anas))["new_players"] == []
    assert ids_of_anas(event, "/entrants") == anas


def test_an_answer_must_be_one_of_the_candidates(event, rival):
    questions = upload(event, "Ana\n", expect="import_refused")["questions"]
    (foreign,) = Event(rival).enter("Ana")
    upload(event, "Ana\n", meant=meant(questions, foreign), expect="import_refused")
    upload(event, "Ana\n", meant="the first", expect="invalid_request")
    assert event.items("/entrants") == []


def test_no_more_is_asked_than_can_be_answered(event):
    report = upload(event, "Ana\n" * 101, namesakes="true", dry_run="true")
    assert (len(report["questions"]), len(report["warnings"])) == (100, 101)
