"""An import is planned with nothing locked, and must cope with what happens before it is stored."""

import pytest

from qwixx import limits
from qwixx.spreadsheets.imports import service
from qwixx.tournaments.results import evidence
from tests.support.events import Event, totals
from tests.support.imports import TOTALS, export, problems, upload


@pytest.fixture
def event(organizer):
    return Event(organizer)


@pytest.fixture
def meanwhile(monkeypatch, several_workers):
    """Give it a function to run once, between planning an import and storing it."""

    def schedule(change):
        plan, waiting = service.plan, [change]

        def plan_and_change(*arguments):
            planned = plan(*arguments)
            while waiting:
                waiting.pop()()
            return planned

        monkeypatch.setattr(service, "plan", plan_and_change)

    return schedule


def test_a_post_meanwhile_is_kept_and_nothing_is_judged_twice(event, meanwhile, monkeypatch):
    judged, judge = [], evidence.judge
    monkeypatch.setattr(evidence, "judge", lambda s, r: judged.append(s.round) or judge(s, r))
    meanwhile(lambda: event.play(2, 1, Cy=10, Ana=20))
    assert upload(event, TOTALS, expect=201)["new_players"] == ["Ben"]
    assert event.standings("total_score") == [("Ana", 90), ("Ben", 38), ("Cy", 10)]
    assert judged == [1, 2]


def test_a_contradicting_post_meanwhile_refuses_the_file(event, meanwhile):
    meanwhile(lambda: event.post("/results", totals(1, 1, Ana=70, Ben=39)))
    assert problems(upload(event, TOTALS, expect="import_refused")) == [("result_conflict", 3, "D")]


def test_a_player_whom_the_organizer_adds_meanwhile_is_not_added_again(event, organizer, meanwhile):
    other = Event(organizer)
    meanwhile(lambda: other.enter("Ana"))
    assert upload(event, TOTALS)["new_players"] == ["Ben"]
    assert event.ids()["Ana"] == other.ids()["Ana"]


def test_a_file_is_judged_again_if_its_rules_change_meanwhile(event, meanwhile):
    meanwhile(lambda: event.patch("", {"rules": "official"}))
    upload(event, TOTALS, expect=201)
    assert event.items("/results")[0]["rules"] == "official"


def test_scores_stay_with_their_players_if_seats_are_swapped_meanwhile(event, meanwhile):
    ana, ben, cy, dee = event.enter("Ana", "Ben", "Cy", "Dee")
    event.post("/rounds/1/seating", {"method": "manual", "tables": [[ana, ben], [cy, dee]]})
    meanwhile(lambda: event.post("/rounds/1/seating/swaps", {"player_ids": [ben, cy]}))
    upload(event, "Player,Round 1\nAna,70\nBen,38\nCy,55\nDee,41\n", expect=201)
    assert event.standings("total_score") == [("Ana", 70), ("Cy", 55), ("Dee", 41), ("Ben", 38)]


def test_plays_move_behind_a_round_that_is_played_meanwhile(event, meanwhile):
    meanwhile(lambda: event.play(1, 1, Cy=10, Di=20))
    assert [table["round"] for table in upload(event, export((1, 70, 38)))["tables"]] == [2]


def test_a_dry_run_a_repeat_and_a_refusal_begin_no_write(event, organizer, database, monkeypatch):
    upload(event, TOTALS)
    archive = event.get("/archive").json
    monkeypatch.setattr(database, "writing", lambda *_: pytest.fail("A write was begun."))
    assert upload(event, TOTALS + "2,1,Cy,1\n2,1,Di,2\n", dry_run="true")["new_tables"] == 1
    upload(event, TOTALS, expect=200)
    upload(event, TOTALS.replace("38", "39"), expect="import_refused")
    organizer.post("/v1/archives", archive, expect=200)
    organizer.post("/v1/archives", archive | {"players": []}, expect="invalid_request")


def test_a_dry_run_is_replayed_for_its_idempotency_key(event):
    options = {"data": TOTALS, "headers": {"Idempotency-Key": "one"}, "expect": 200}
    first, again = (event.post("/imports?dry_run=true", **options) for _ in range(2))
    assert (again.json, again.headers["Idempotent-Replayed"]) == (first.json, "true")
    assert event.items("/results") == []


def test_only_the_first_unknown_names_get_suggestions(organizer):
    event = Event(organizer, entries_closed=True)
    event.enter("Ana", "Benjamin")
    count = limits.IMPORT_SUGGESTIONS + 2
    rows = "".join(f"{n},1,Ana,1\n{n},1,Benjamin {n},2\n" for n in range(1, count + 1))
    refusal = upload(event, "round,table,player,total\n" + rows, expect="import_refused")
    hinted = ["Did you mean Benjamin?" in each["message"] for each in refusal["problems"]]
    assert hinted == [True] * limits.IMPORT_SUGGESTIONS + [False] * 2
