import pytest

from qwixx.rules import Sheet, Tally, score_sheet
from tests.support.rules import BIG_POINTS, LOCKED_DOWN, LOCKED_UP

# Red 10, yellow 6, green 36 with its lock, blue 28, and two penalties: 70.
ROWS = {
    "red": [2, 3, 6, 8],
    "yellow": [3, 5, 8],
    "green": [11, 10, 8, 7, 6, 3, 2],
    "blue": [12, 10, 9, 8, 7, 5, 3],
}


def warnings(**claimed):
    verdict = score_sheet(Sheet(ROWS, 2, claimed=claimed))
    assert (verdict.valid, verdict.score.total) == (True, 70)
    return verdict.warnings


def mistakes(warning):
    return [(each["slip"], each["row"]) for each in warning.details["explanations"]]


def test_right_arithmetic_draws_no_warning_whichever_sign_the_penalties_have():
    assert not warnings(red=10, green=36, penalty_points=-10, total=70)
    assert not warnings(penalty_points=10)


@pytest.mark.parametrize(
    ("field", "figure", "simplest"),
    [
        ("green", 28, ("lock_not_counted", "green")),
        ("blue", 21, ("one_cross_fewer", "blue")),
        ("red", 15, ("one_cross_more", "red")),
        ("red", 4, ("crosses_as_points", "red")),
        ("red", 21, ("wrong_table_entry", "red")),
        ("green", 63, ("digits_swapped", None)),
        ("penalty_points", -5, ("one_penalty_fewer", None)),
        ("penalty_points", 15, ("one_penalty_more", None)),
        ("total", 62, ("lock_not_counted", "green")),
        ("total", 80, ("penalties_forgotten", None)),
        ("total", 90, ("penalties_added", None)),
        ("total", 79, ("one_cross_more", "green")),
        ("total", 42, ("row_left_out", "blue")),
    ],
)
def test_the_simplest_mistake_that_fits_comes_first(field, figure, simplest):
    (warning,) = warnings(**{field: figure})
    assert (warning.code, warning.pointer) == ("claimed_score_mismatch", f"/sheet/claimed/{field}")
    assert mistakes(warning)[0] == simplest


def test_the_sentence_names_the_figures_and_the_mistake():
    (warning,) = warnings(green=28)
    assert warning.message == "Green scores 36, not 28. Perhaps the green lock was not counted."
    assert (warning.details["claimed"], warning.details["computed"]) == (28, 36)


def test_nothing_is_guessed_when_no_mistake_fits():
    (warning,) = warnings(red=11)
    assert (warning.message, mistakes(warning)) == ("Red scores 10, not 11.", [])


def test_a_total_that_only_carries_a_wrong_row_is_no_second_mistake():
    assert [warning.details["field"] for warning in warnings(green=28, total=62)] == ["green"]


def test_a_second_mistake_is_measured_from_the_figures_as_written():
    _, total = warnings(green=28, total=62 - 28)
    assert set(mistakes(total)) == {("row_left_out", "green"), ("row_left_out", "blue")}


def test_a_row_that_is_written_rightly_is_not_blamed_for_the_total():
    (warning,) = warnings(green=36, total=62)
    assert "green" not in [row for _, row in mistakes(warning)]


def test_a_player_may_have_forgotten_every_lock():
    sheet = Sheet({"red": LOCKED_UP, "blue": LOCKED_DOWN}, claimed={"total": 42})
    assert mistakes(score_sheet(sheet).warnings[0])[0] == ("locks_not_counted", None)


def test_a_lock_beyond_the_cap_explains_nothing():
    sheet = Sheet({"red": range(2, 13), "red_yellow": [2, 3, 4, 5]}, claimed={"red": 105})
    (warning,) = score_sheet(sheet, layout=BIG_POINTS).warnings
    assert mistakes(warning) == [("wrong_table_entry", "red")]


def test_a_tally_is_checked_as_far_as_it_goes():
    (warning,) = score_sheet(Tally(counts={"red": 8}, claimed={"total": 28})).warnings
    assert mistakes(warning)[0] == ("lock_not_counted", "red")
    (warning,) = score_sheet(Tally(total=57, claimed={"red": 3, "total": 75})).warnings
    assert mistakes(warning) == [("digits_swapped", None)]


def test_a_bare_total_that_only_carries_wrong_penalties_is_no_second_mistake():
    tally = Tally(total=50, penalties=2, claimed={"penalty_points": 5, "total": 55})
    (warning,) = score_sheet(tally).warnings
    assert mistakes(warning) == [("one_penalty_fewer", None)]
