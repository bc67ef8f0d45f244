"""Parsing, judging and planning hold nothing, and what they assumed is checked under the lock."""

import pytest

from qwixx import competition, jsontext
from qwixx.privacy import erasure
from qwixx.tournaments.results import evidence
from tests.support.events import TABLE, Event, Ladder, game, totals


@pytest.fixture
def during(monkeypatch, database, several_workers):
    """Have each of `actions` interrupt one call of a function. Returns the calls that were made."""

    def during(module, name, *actions):
        function, waiting, calls, interrupting = getattr(module, name), list(actions), [], []

        def interrupted(*arguments, **options):
            if not interrupting:
                # With a connection out, the action could wait for this very request.
                assert database.engine.pool.checkedout() == 0
                calls.append(arguments)
                if waiting:
                    interrupting.append(waiting.pop(0))
                    interrupting[0]()
                    interrupting.clear()
            return function(*arguments, **options)

        monkeypatch.setattr(module, name, interrupted)
        return calls

    return during


@pytest.fixture
def event(organizer):
    return Event(organizer)


@pytest.mark.parametrize("step", [(jsontext, "loads"), (evidence, "judge")], ids=["parse", "judge"])
def test_another_table_is_stored_while_one_is_parsed_or_judged(event, during, step):
    calls = during(*step, lambda: event.play(1, 2, Cy=50, Dee=40))
    event.post("/results", TABLE, expect=201)
    assert [result["table"] for result in event.items("/results")] == [1, 2]
    assert len(calls) == 1


def test_a_table_is_judged_again_if_its_round_gets_other_rules_meanwhile(event, during):
    calls = during(evidence, "judge", lambda: event.patch("/rounds/1", {"rules": "official"}))
    assert event.post("/results", TABLE, expect=201).json["rules"] == "official"
    assert [round_rules.rules for _, round_rules in calls] == ["relaxed", "official"]


def test_a_correction_is_judged_again_if_its_round_gets_other_rules_meanwhile(event, during):
    result = event.play(1, 1, Ana=50, Ben=40)
    during(evidence, "judge", lambda: event.patch("/rounds/2", {"layout": "other"}))
    corrected = event.correct(result, totals(2, 1, Ana=50, Ben=40)).json
    assert [warning["code"] for warning in corrected["warnings"]] == ["not_checked"]


def test_a_post_gives_up_on_rules_that_keep_changing(event, during):
    changes = [
        lambda rules=rules: event.patch("/rounds/1", {"rules": rules})
        for rules in ("official", "relaxed", "official")
    ]
    during(evidence, "judge", *changes)
    retry = {"headers": {"Idempotency-Key": "table-1"}}
    event.post("/results", TABLE, expect="database_unavailable", **retry)
    event.post("/results", TABLE, expect=201, **retry)


def test_a_tournament_that_closes_while_a_table_is_judged_takes_no_result(event, during):
    during(evidence, "judge", lambda: event.post("/close"))
    event.post("/results", TABLE, expect="tournament_closed")


def test_a_correction_does_not_overwrite_one_that_came_while_it_was_judged(event, during):
    result = event.play(1, 1, Ana=50, Ben=40)
    during(evidence, "judge", lambda: event.correct(result, totals(1, 1, Ana=51, Ben=40)))
    event.correct(result, totals(1, 1, Ana=52, Ben=40), expect="stale_version")


@pytest.mark.parametrize("change", [{"played_at": "2026-04-01T19:00:00Z"}, {"rules": "official"}])
def test_a_correction_of_any_version_keeps_what_it_leaves_out(organizer, during, change):
    ladder = Ladder(organizer)
    result = ladder.play("2026-03-01T19:00:00Z", Ana=70, Ben=38)
    address, body = f"{ladder.url}/results/{result['id']}", game(Ana=71, Ben=38) | {"reason": "Sum"}
    during(evidence, "judge", lambda: ladder.correct(result, game(Ana=70, Ben=38) | change))
    corrected = organizer.put(address, body, headers={"If-Match": "*"}).json
    assert corrected["version"] == 3
    assert {field: corrected[field] for field in change} == change


def test_a_replay_is_not_judged_and_survives_what_would_refuse_it_now(event, during):
    retry = {"headers": {"Idempotency-Key": "table-1"}}
    first = event.post("/results", TABLE, expect=201, **retry)
    event.post("/close")
    calls = during(evidence, "judge")
    assert event.post("/results", TABLE, expect=201, **retry).json == first.json
    assert not calls


def test_a_retry_that_its_first_try_overtakes_gets_the_first_answer(event, during):
    retry = {"headers": {"Idempotency-Key": "table-1"}}

    def overtake():
        event.post("/results", TABLE, expect=201, **retry)
        event.post("/close")

    # The first parse is for the request's fingerprint, and the second follows the search for it.
    during(jsontext, "loads", lambda: None, overtake)
    assert event.post("/results", TABLE, expect=201, **retry).headers["Idempotent-Replayed"]


def test_a_plan_holds_while_results_of_the_round_before_come_in(organizer, during):
    event = Event(organizer, rounds=2)
    event.enter(*"ABCDEFGH")
    first, _ = event.seat(1)
    calls = during(competition, "plan_rounds", lambda: event.play(1, 1, **dict.fromkeys(first, 9)))
    event.seat(2)
    assert len(calls) == len(event.items("/results")) == 1


def test_a_round_is_planned_again_with_no_lock_for_one_who_is_entered_meanwhile(event, during):
    event.enter(*"ABC")
    calls = during(competition, "seat_at_random", lambda: event.enter("D"))
    assert [sorted(table) for table in event.seat(1, method="random")] == [[*"ABCD"]]
    assert len(calls) == 2


def test_a_round_is_seated_although_entries_keep_coming(event, database, monkeypatch):
    event.enter(*"AB")
    draw, queue = competition.seat_at_random, [*"CDEFGHIJ"]

    def draw_while_one_arrives(*arguments):
        if not database.engine.pool.checkedout():
            event.enter(queue.pop())
        return draw(*arguments)

    monkeypatch.setattr(competition, "seat_at_random", draw_while_one_arrives)
    seated = [name for table in event.seat(1, method="random") for name in table]
    assert sorted(seated) == sorted(event.ids()) == [*"ABHIJ"]


def test_a_round_that_is_seated_while_it_is_planned_keeps_that_seating(event, during):
    event.enter(*"ABC")
    during(competition, "plan_rounds", lambda: event.seat(1))
    event.post("/rounds/1/seating", {}, expect="already_seated")


def test_an_erasure_reaches_a_tournament_that_the_player_passes_through_meanwhile(
    event, rival, admin, during
):
    (mia,), other = event.enter("Mia Holm"), Event(rival, name="Mia Holm's cup")
    admin.patch(f"/v1/players/{mia}", {"shared": True})

    def pass_through():
        other.post("/entrants", {"player_id": mia})
        other.delete(f"/entrants/{mia}")

    calls = during(erasure, "_similar_ids", pass_through)
    admin.post(f"/v1/players/{mia}/erase")
    assert (other.get().json["name"], len(calls)) == ("Erased player's cup", 1)


def test_an_erasure_searches_again_for_a_name_that_is_merged_in_meanwhile(event, organizer, during):
    mia, holm, typo = event.enter("Mia", "Holm", "Holms")
    during(
        erasure, "_similar_ids", lambda: organizer.post(f"/v1/players/{holm}/merge", {"into": mia})
    )
    similar = organizer.post(f"/v1/players/{mia}/erase").json["similar_players"]
    assert [player["id"] for player in similar] == [typo]


def test_an_erasure_offers_no_similar_player_who_is_gone_meanwhile(event, organizer, during):
    mia, merged, erased, kept = event.enter("Mia Holm", "Mia Holms", "Mia Holn", "Mia Halm")

    def tidy_up():
        organizer.post(f"/v1/players/{merged}/merge", {"into": kept})
        organizer.post(f"/v1/players/{erased}/erase")

    during(erasure, "_similar_ids", tidy_up)
    similar = organizer.post(f"/v1/players/{mia}/erase").json["similar_players"]
    assert [player["id"] for player in similar] == [kept]
