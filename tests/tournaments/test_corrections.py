import random
from fractions import Fraction

import pytest

from tests.support.events import Event, totals


@pytest.fixture
def event(organizer):
    return Event(organizer)


@pytest.fixture
def result(event):
    return event.play(1, 1, Ana=50, Ben=40)


def test_a_correction_adds_a_version_with_who_when_and_why(event, result, public):
    corrected = event.correct(result, totals(1, 1, Ana=35, Ben=40) | {"reason": "53 was 35"})
    assert (corrected.json["version"], corrected.headers["ETag"]) == (2, '"2"')
    assert event.standings("total_score") == [("Ben", 40), ("Ana", 35)]
    history = event.items(f"/results/{result['id']}/versions")
    assert [(v["scores"][0]["total"], v["reason"]) for v in history] == [
        (50, None),
        (35, "53 was 35"),
    ]
    assert history[1]["by"]["account_name"] == "Dice Club"
    public.get(f"{event.url}/results/{result['id']}/versions", expect="unauthorized")


@pytest.mark.parametrize("method", ["PUT", "DELETE"])
@pytest.mark.parametrize(
    ("if_match", "expect"),
    [
        (None, "version_required"),
        ('"2"', "stale_version"),
        ('"1"', 200),
        ('W/"1"', 200),
        ("*", 200),
    ],
)
def test_a_change_names_the_version_that_it_is_based_on(event, result, method, if_match, expect):
    change = {"json": totals(1, 1, Ana=5, Ben=4) | {"reason": "x"}}
    event.organizer.send(
        method,
        f"{event.url}/results/{result['id']}",
        headers={"If-Match": if_match} if if_match else {},
        expect=expect,
        **(change if method == "PUT" else {"query_string": {"reason": "x"}}),
    )


def test_a_change_needs_a_reason(event, result):
    event.correct(result, totals(1, 1, Ana=5, Ben=4) | {"reason": " "}, expect="invalid_request")
    refusal = event.delete(f"/results/{result['id']}", headers={"If-Match": '"1"'}, expect=422)
    assert refusal.json["errors"][0]["parameter"] == "reason"


def test_a_void_result_frees_its_table_and_only_the_organizer_sees_it(event, result, public):
    void = event.void(result).json
    assert (void["void"], void["version"]) == (True, 2)
    event.void(void, expect="already_void")
    public.get(f"{event.url}/results/{result['id']}", expect="not_found")
    public.get(f"{event.url}/results?void=true", expect="forbidden")
    assert (event.items("/results"), event.items("/results", void="true")) == ([], [void])
    assert event.play(1, 1, Ana=50, Ben=40)["id"] != result["id"]


def test_a_correction_brings_a_void_result_back_unless_its_table_is_taken(event, result):
    void = event.void(result).json
    event.play(1, 1, Cleo=1, Dan=2)
    event.correct(void, totals(1, 1, Ana=50, Ben=40), expect="table_taken")
    assert event.correct(void, totals(1, 2, Ana=50, Ben=40)).json["void"] is False
    assert event.standings("games")[0] == ("Ana", 1)


def test_a_refused_correction_leaves_the_scores_as_they_were(event, result):
    event.play(1, 2, Cleo=30, Dan=20)
    event.correct(result, totals(1, 1, Ana=50, Cleo=40), expect="already_played")
    assert event.standings("total_score") == [("Ana", 50), ("Ben", 40), ("Cleo", 30), ("Dan", 20)]


def test_a_mistyped_name_leaves_with_its_correction_but_a_listed_entrant_stays(event):
    event.enter("Cleo")
    result = event.play(1, 1, Anan=50, Ben=40, Cleo=30)
    event.correct(result, totals(1, 1, Ana=50, Ben=40))
    assert event.standings("games") == [("Ana", 1), ("Ben", 1), ("Cleo", 0)]


def test_a_scorekeeper_can_neither_correct_nor_void(event, result):
    volunteer, address = event.scorekeeper(), f"{event.url}/results/{result['id']}"
    volunteer.put(address, totals(1, 1, Ana=5, Ben=4) | {"reason": "x"}, expect="forbidden")
    volunteer.delete(f"{address}?reason=x", expect="forbidden")


def recomputed(results):
    """Placement standings worked out naively, as {name: (rank, points, share, total)}."""
    table_points = {2: [5, 1], 3: [5, 3, 1], 4: [5, 3, 2, 1]}
    sums = {}
    for result in results:
        scores = [score["total"] for score in result["scores"]]
        pot = sum(max(score, 0) for score in scores)
        for player, score in zip(result["players"], scores, strict=True):
            ranked = zip(sorted(scores, reverse=True), table_points[len(scores)], strict=True)
            covered = [points for other, points in ranked if other == score]
            share = Fraction(max(score, 0) * len(scores), 4 * pot) if pot else Fraction(1, 4)
            earned = (Fraction(sum(covered), len(covered)), share, score)
            before = sums.get(player["name"], (0, 0, 0))
            sums[player["name"]] = tuple(a + b for a, b in zip(before, earned, strict=True))
    return {
        name: (1 + sum(other > own for other in sums.values()), *(float(round(x, 4)) for x in own))
        for name, own in sums.items()
    }


@pytest.mark.parametrize("seed", range(3))
def test_after_any_posts_corrections_and_voids_the_standings_follow_from_the_results(
    organizer, seed
):
    event, dice = Event(organizer, scoring="placement"), random.Random(seed)
    known, outcomes = {}, set()
    for _ in range(40):
        names = dice.sample("ABCDEFGH", dice.randint(2, 4))
        scores = {name: dice.choice([-5, 0, 30, 30, 45, 61]) for name in names}
        body = totals(dice.randint(1, 4), dice.randint(1, 2), **scores) | {"ended_early": True}
        action = dice.choice(["post", "post", "correct", "void"]) if known else "post"
        if action == "post":
            answer = event.post("/results", body, expect=[200, 201, 409])
        elif action == "correct":
            answer = event.correct(dice.choice([*known.values()]), body, expect=[200, 409])
        else:
            answer = event.void(dice.choice([*known.values()]), expect=[200, 409])
        if answer.status_code < 300:
            known[answer.json["id"]] = answer.json
            outcomes.add(action)
        rows = event.standings("rank", "points", "share", "total_score")
        current = [result for result in known.values() if not result["void"]]
        assert {name: tuple(row) for name, *row in rows} == recomputed(current)
    assert outcomes == {"post", "correct", "void"}
    assert sorted(map(repr, event.items("/results"))) == sorted(map(repr, current))


def test_voiding_takes_nobody_off_a_closed_entry_list(event, result):
    event.patch("", {"entries_closed": True})
    event.void(result)
    assert event.play(1, 1, Ana=51, Ben=40)["places"] == [1, 2]
