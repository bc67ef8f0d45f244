import pytest

from qwixx.rules import OFFICIAL, RELAXED, Sheet, places, score_sheet
from tests.support.rules import (
    BIG_POINTS,
    LOCKED_DOWN,
    LOCKED_UP,
    LONGO,
    READY_UP,
    both_rule_sets,
    codes,
    faults,
    sheet,
)


def test_a_sheet_scores_each_row_with_its_lock_less_its_penalties():
    verdict = score_sheet(sheet(2, red=[8, 2, 3], green=LOCKED_DOWN))
    assert verdict.valid
    assert verdict.score == (
        {"red": (3, 6), "yellow": (0, 0), "green": (7, 28), "blue": (0, 0)},
        -10,
        24,
        "rows",
    )


def test_every_fault_is_reported_where_it_stands_and_the_crosses_still_score():
    verdict = score_sheet(
        Sheet({"red": [4, 5, 4], "blue": [13], "yellow": [12, 2]}, 5, None, ["red"])
    )
    assert faults(verdict) == [
        ("duplicate_cross", "/sheet/rows/red/2"),
        ("number_not_in_row", "/sheet/rows/blue/0"),
        ("lock_too_early", "/sheet/rows/yellow/0"),
        ("lock_without_last_number", "/sheet/locks/0"),
        ("too_many_penalties", "/sheet/penalties"),
    ]
    assert verdict.score.total == 3 + 6 - 25


def test_a_number_listed_twice_does_not_help_to_lock():
    assert codes(score_sheet(sheet(red=[2, 3, 4, 5, 5, 12]))) == [
        "duplicate_cross",
        "lock_too_early",
    ]


def test_the_last_number_locks_even_if_the_lock_symbol_is_left_blank():
    verdict = score_sheet(Sheet({"red": LOCKED_UP}, locks=[]))
    assert (verdict.valid, verdict.score.total) == (True, 28)


@both_rule_sets
def test_a_player_who_locked_two_rows_cannot_also_have_four_penalties(rules):
    assert score_sheet(sheet(4, red=LOCKED_UP), rules=rules).valid
    assert score_sheet(sheet(3, red=LOCKED_UP, blue=LOCKED_DOWN), rules=rules).valid
    verdict = score_sheet(sheet(4, red=LOCKED_UP, blue=LOCKED_DOWN), rules=rules)
    assert faults(verdict) == [("impossible_ending", "/sheet")]


def test_only_a_played_out_turn_gives_a_third_lock():
    three = sheet(red=LOCKED_UP, yellow=LOCKED_UP, green=LOCKED_DOWN)
    assert score_sheet(three, rules=RELAXED).valid
    assert codes(score_sheet(three, rules=OFFICIAL)) == ["impossible_ending"]


def test_a_lock_that_came_too_early_is_not_held_against_the_ending_as_well():
    verdict = score_sheet(sheet(red=LOCKED_UP, yellow=LOCKED_UP, green=[2]), rules=OFFICIAL)
    assert codes(verdict) == ["lock_too_early"]


def test_a_bonus_cross_counts_for_both_neighbors_up_to_the_cap():
    score = score_sheet(sheet(red=range(2, 13), red_yellow=READY_UP), layout=BIG_POINTS).score
    assert (score.rows["red"], score.rows["yellow"]) == ((15, 120), (5, 15))


def test_a_bonus_cross_needs_its_number_in_one_neighbor():
    verdict = score_sheet(sheet(yellow=[5], green=[6], red_yellow=[5, 6]), layout=BIG_POINTS)
    assert faults(verdict) == [("bonus_without_neighbor", "/sheet/rows/red_yellow/1")]


def test_official_play_leaves_no_time_for_the_bonus_cell_beside_the_last_lock():
    both = sheet(red=LOCKED_UP, green=LOCKED_DOWN, red_yellow=[12], green_blue=[2])
    assert score_sheet(both, layout=BIG_POINTS).valid
    assert codes(score_sheet(both, layout=BIG_POINTS, rules=OFFICIAL)) == ["impossible_ending"]


def test_the_last_two_of_three_locks_must_come_from_one_roll():
    rows = {"red": LOCKED_UP, "yellow": LOCKED_UP, "green": LOCKED_DOWN}
    assert score_sheet(sheet(**rows, green_blue=[2]), layout=BIG_POINTS).valid
    # The bonus 12 puts red or yellow first, and no roll then gives both a 12 and a 2.
    verdict = score_sheet(sheet(**rows, red_yellow=[12]), layout=BIG_POINTS)
    assert codes(verdict) == ["impossible_ending"]


@pytest.mark.parametrize(
    ("red", "expected"),
    [
        ([2, 3, 4, 5, 6, 7, 15], []),
        ([2, 3, 4, 5, 6, 7, 16], []),
        ([2, 3, 4, 5, 6, 7, 16, 15], [("cross_after_lock", "/sheet/rows/red/6")]),
        ([2, 3, 4, 5, 6, 16], [("lock_too_early", "/sheet/rows/red/5")]),
    ],
)
def test_either_of_the_last_two_numbers_locks_a_longo_row(red, expected):
    assert faults(score_sheet(sheet(red=red), layout=LONGO)) == expected


def test_equal_totals_share_a_place():
    assert places([70, 38, 70, -5]) == (1, 3, 1, 4)
