import pickle

import pytest

from qwixx.rules import (
    Dice,
    Game,
    LockedByOthers,
    MalformedError,
    Sheet,
    Tally,
    Turn,
    legal_moves,
    replay,
    score_sheet,
    validate_move,
    validate_turn,
)
from tests.support.rules import BIG_POINTS, LONGO, move, sheet

DICE = Dice((3, 4))


def flaws(judge, *arguments, **options):
    with pytest.raises(MalformedError) as raised:
        judge(*arguments, **options)
    return [flaw.pointer for flaw in raised.value.errors]


@pytest.mark.parametrize(
    ("paper", "pointer"),
    [
        (sheet(red_yellow=[]), "/sheet/rows/red_yellow"),
        (Sheet({"a/b~": [2]}), "/sheet/rows/a~1b~0"),
        (sheet(-1), "/sheet/penalties"),
        (Sheet(lucky_numbers=(6, 11)), "/sheet/lucky_numbers"),
        (Sheet(locks=["red", "pink"]), "/sheet/locks/1"),
        (Sheet(claimed={"sum": 3}), "/sheet/claimed/sum"),
        (Tally(), "/sheet"),
        (Tally(counts={}, total=0), "/sheet"),
        (Tally(points={"pink": 3}), "/sheet/points/pink"),
    ],
)
def test_a_field_that_does_not_belong_is_malformed(paper, pointer):
    assert flaws(score_sheet, paper) == [pointer]


def test_a_bonus_row_has_no_lock_and_no_count_of_its_own():
    assert flaws(score_sheet, Sheet(locks=["red_yellow"]), layout=BIG_POINTS) == ["/sheet/locks/0"]
    tally = Tally(counts={"red_yellow": 1})
    assert flaws(score_sheet, tally, layout=BIG_POINTS) == ["/sheet/counts/red_yellow"]


@pytest.mark.parametrize("numbers", [(6,), (6, 6), (6, 17), (1, 6), (5, 6, 7)])
def test_longo_takes_two_different_lucky_numbers_that_can_be_rolled(numbers):
    paper = Sheet(lucky_numbers=numbers)
    assert flaws(score_sheet, paper, layout=LONGO) == ["/sheet/lucky_numbers"]


def test_every_flaw_of_a_move_is_listed():
    options = {"active": True, "locked": ["x"], "locked_by_others": LockedByOthers(["y"], ["z"])}
    expected = [
        "/sheet",
        "/dice/white",
        "/locked/0",
        "/locked_by_others/before_white/0",
        "/locked_by_others/in_white/0",
    ]
    assert flaws(legal_moves, Tally(total=3), Dice((3,)), **options) == expected
    found = flaws(validate_move, Tally(total=3), Dice((3,)), move("x 2", "y 2"), **options)
    assert found == [*expected, "/move/white/row", "/move/color/row"]


def test_a_turn_needs_a_full_table():
    assert flaws(validate_turn, [sheet()], DICE, [], active=1) == ["/sheets", "/active", "/moves"]


def test_a_log_is_checked_to_its_last_turn_before_it_is_played():
    turns = [Turn(DICE, [move("red 2")] * 2), Turn(DICE, [move(), move("pink 7")])]
    assert flaws(replay, Game(["A", "B"], turns, 2, None, [(6, 11)]), [sheet()]) == [
        "/game/first",
        "/game/lucky_numbers",
        "/game/turns/1/moves/1/white/row",
        "/sheets",
    ]


def test_the_error_is_a_value_error_that_reads_well_and_crosses_processes():
    with pytest.raises(ValueError, match="/sheet/rows/pink: The classic layout has no") as raised:
        score_sheet(sheet(pink=[2]))
    assert pickle.loads(pickle.dumps(raised.value)).errors == raised.value.errors
