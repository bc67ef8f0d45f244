import pytest

from qwixx.rules import CLASSIC, OFFICIAL, RELAXED, Tally, score_sheet
from tests.support.rules import BIG_POINTS, LOCKED_UP, LONGO, codes, faults, sheet
from tests.support.tables import thinner_evidence


def test_counts_and_points_score_like_the_sheet_that_they_stand_for():
    rows = score_sheet(sheet(1, red=LOCKED_UP, blue=[9])).score
    counts = score_sheet(Tally(counts={"red": 7, "blue": 1}, penalties=1)).score
    points = score_sheet(Tally(points={"red": 28, "blue": 1}, penalties=1)).score
    assert counts == rows._replace(evidence="counts")
    assert points == rows._replace(evidence="points")


def test_a_total_leaves_unknown_what_it_does_not_show():
    assert score_sheet(Tally(total=70)).score == (None, None, 70, "total")
    assert score_sheet(Tally(total=70, penalties=2)).score == (None, -10, 70, "total")


@pytest.mark.parametrize(
    ("tally", "pointers"),
    [
        (Tally(points={"red": 20, "green": 21, "blue": 91}), ["points/red", "points/blue"]),
        (Tally(counts={"red": 13, "blue": -1}), ["counts/red", "counts/blue"]),
        (Tally(total=301), ["total"]),
        (Tally(total=300, penalties=1), ["total"]),
        (Tally(total=-20, penalties=3), ["total"]),
    ],
)
def test_a_figure_that_no_crosses_make_has_no_score(tally, pointers):
    verdict = score_sheet(tally)
    assert faults(verdict) == [("impossible_score", f"/sheet/{each}") for each in pointers]
    assert verdict.score is None


@pytest.mark.parametrize(
    ("layout", "rules", "best"),
    [
        (CLASSIC, RELAXED, 3 * 78 + 55),
        (CLASSIC, OFFICIAL, 2 * 78 + 2 * 55),
        (LONGO, RELAXED, 3 * 120 + 91),
        (LONGO, OFFICIAL, 2 * 120 + 2 * 91),
        (BIG_POINTS, OFFICIAL, 4 * 120),
    ],
)
def test_totals_run_from_four_penalties_to_the_best_sheet(layout, rules, best):
    valid = [
        score_sheet(Tally(total=total), layout=layout, rules=rules).valid
        for total in (-21, -20, best, best + 1)
    ]
    assert valid == [False, True, True, False]


def test_four_penalties_leave_room_for_only_one_lock_in_a_total():
    assert score_sheet(Tally(total=78 + 3 * 55 - 20, penalties=4)).valid
    assert not score_sheet(Tally(total=2 * 78 + 2 * 55 - 20, penalties=4)).valid


def test_a_fifth_penalty_is_not_held_against_the_total_as_well():
    assert codes(score_sheet(Tally(total=-25, penalties=5))) == ["too_many_penalties"]
    assert score_sheet(Tally(total=999, penalties=5)).score is None


def test_eleven_crosses_in_a_row_mean_a_lock():
    tally = Tally(counts={"red": 11, "yellow": 12, "green": 11, "blue": 10})
    assert score_sheet(tally).valid
    verdict = score_sheet(tally, rules=OFFICIAL)
    assert faults(verdict) == [("impossible_ending", "/sheet/counts")]
    assert verdict.violations[0].details["locked"] == ["red", "yellow", "green"]
    assert verdict.score.total == 66 + 78 + 66 + 55


def test_big_points_counts_must_agree_on_their_bonus_row():
    assert score_sheet(Tally(counts={"red": 15, "yellow": 3}), layout=BIG_POINTS).valid
    verdict = score_sheet(Tally(counts={"red": 15, "yellow": 2}), layout=BIG_POINTS)
    assert faults(verdict) == [("impossible_score", "/sheet/counts")]


def test_an_illegal_sheet_scores_the_same_however_little_of_it_is_given():
    up, down = range(2, 13), range(12, 1, -1)
    four_locks = sheet(red=up, yellow=up, green=down, blue=down[1:])
    score = score_sheet(four_locks).score
    for tally in thinner_evidence(four_locks, score):
        verdict = score_sheet(tally)
        assert (verdict.valid, verdict.score.total) == (False, 300)


def test_an_impossible_total_gives_its_neighbors_as_facts():
    (violation,) = score_sheet(Tally(total=280, penalties=0)).violations
    assert violation.message == (
        "No legal sheet with 0 penalties totals 280: the nearest totals are 279 and 289."
    )
    assert (violation.details["nearest"], violation.details["penalties"]) == ([279, 289], 0)


@pytest.mark.parametrize(
    ("tally", "expected"),
    [
        (Tally(counts={"red": 7, "blue": 11}, locks=["red"]), []),
        (Tally(total=56, locks=["red", "blue"]), []),
        (
            Tally(points={"red": 28, "blue": 21}, locks=["red", "blue"]),
            [("lock_without_last_number", "/sheet/locks/1")],
        ),
        (Tally(total=30, locks=["red", "blue"]), [("impossible_ending", "/sheet/locks")]),
    ],
)
def test_the_lock_symbols_on_a_tally_must_fit_its_figures(tally, expected):
    assert faults(score_sheet(tally)) == expected
