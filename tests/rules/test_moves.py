import pytest

from qwixx.rules import (
    OFFICIAL,
    Dice,
    LegalMove,
    LockedByOthers,
    Sheet,
    legal_moves,
    validate_move,
)
from tests.support.rules import (
    BIG_POINTS,
    LOCKED_UP,
    LONGO,
    MIXX_A,
    READY_UP,
    codes,
    faults,
    move,
    sheet,
)


def judge(paper, dice, made, active=True, **options):
    return validate_move(paper, dice, made, active=active, **options)


def differences(verdict):
    assert verdict.valid
    return [(warning.details["difference"], warning.pointer) for warning in verdict.warnings]


def test_a_legal_move_gives_the_whole_sheet_after_it():
    before = Sheet({"red": [6, 5, 4, 3, 2]}, 1, "Ana", locks=[])
    verdict = judge(before, Dice((6, 6), blue=3), move("red 12", "blue 9"))
    rows = {"red": LOCKED_UP, "yellow": (), "green": (), "blue": (9,)}
    assert verdict.sheet == Sheet(rows, 1, "Ana", locks=("red",))
    assert (verdict.score.total, verdict.penalty) == (24, False)
    assert (verdict.locked, verdict.game_over) == (("red",), False)


def test_an_illegal_move_says_why_and_gives_no_sheet():
    verdict = judge(sheet(red=[5, 7]), Dice((3, 3)), move("red 6"))
    (violation,) = verdict.violations
    assert violation.message == "Red 6 cannot be crossed: red 7, further right, already is."
    assert violation.details == {"row": "red", "number": 6, "rightmost": 7}
    assert (verdict.sheet, verdict.score, verdict.game_over) == (None, None, None)


def test_the_faults_of_the_sheet_and_of_both_actions_are_all_reported():
    verdict = judge(sheet(red=[9, 9]), Dice((3, 4), green=9), move("red 8", "blue 13"))
    assert faults(verdict) == [
        ("duplicate_cross", "/sheet/rows/red/1"),
        ("impossible_die", "/dice/green"),
        ("not_left_to_right", "/move/white"),
        ("wrong_white_sum", "/move/white"),
        ("number_not_in_row", "/move/color"),
    ]


def test_a_wrong_fifth_cross_is_not_held_against_the_lock_as_well():
    verdict = judge(sheet(red=[2, 3, 4, 5]), Dice((6, 4), red=6), move("red 11", "red 12"))
    assert codes(verdict) == ["wrong_white_sum"]


def test_an_impossible_die_is_not_held_against_the_sums_as_well():
    verdict = judge(sheet(), Dice((0, 4), red=1), move("blue 9", "red 6"))
    assert faults(verdict) == [("impossible_die", "/dice/white/0")]


def test_a_removed_die_is_ignored():
    assert judge(sheet(), Dice((3, 4), red=0), move("blue 7"), locked=["red"]).valid


def test_a_players_own_lock_closes_the_row_to_the_other_action():
    ready, dice = sheet(red=READY_UP), Dice((6, 6), red=1)
    assert codes(judge(ready, dice, move("red 12", "red 7"))) == ["row_locked"]
    assert judge(ready, dice, move("red 12", "red 7", color_first=True)).valid


def test_color_first_means_nothing_without_a_color_cross():
    verdict = judge(sheet(), Dice((3, 4)), move("red 7", color_first=True), rules=OFFICIAL)
    assert differences(verdict) == []


@pytest.mark.parametrize(
    ("paper", "locked"), [(sheet(4), []), (sheet(red=LOCKED_UP), ["blue"])], ids=str
)
def test_not_even_a_pass_follows_the_end_of_the_game(paper, locked):
    assert faults(judge(paper, Dice((3, 4)), move(), locked=locked)) == [("game_over", "/move")]
    listing = legal_moves(paper, Dice((3, 4)), active=False, locked=locked)
    assert (codes(listing), listing.moves) == (["game_over"], ())


def test_a_row_that_others_lock_in_white_takes_white_crosses_and_earlier_color_ones():
    dice, others = Dice((6, 6), red=1), {"locked_by_others": LockedByOthers(in_white=["red"])}
    assert judge(sheet(red=READY_UP), dice, move("red 12"), active=False, **others).valid
    assert codes(judge(sheet(), dice, move(color="red 7"), **others)) == ["row_locked"]
    assert judge(sheet(), dice, move(color="red 7", color_first=True), **others).locked == ("red",)


def test_a_row_locked_before_white_is_closed_and_means_unofficial_play():
    dice, others = Dice((6, 1)), {"locked_by_others": LockedByOthers(before_white=["red"])}
    at = "/locked_by_others/before_white"
    assert codes(judge(sheet(), dice, move("red 7"), False, **others)) == ["row_locked"]
    last = judge(sheet(), dice, move("blue 7"), False, locked=["green"], **others)
    assert (differences(last), last.game_over) == ([("color_before_white", at)], True)
    official = judge(sheet(), dice, move("blue 7"), False, rules=OFFICIAL, **others)
    assert faults(official) == [("color_before_white", at)]
    assert faults(judge(sheet(), dice, move("blue 7"), **others)) == [("not_active_player", at)]


def test_the_rule_sets_part_when_another_players_white_lock_ends_the_game():
    ending = {"locked": ["green"], "locked_by_others": LockedByOthers(in_white=["red"])}
    dice, color = Dice((6, 6), blue=4), move(color="blue 10")
    passed = judge(sheet(), dice, move(), **ending)
    assert (passed.penalty, differences(passed)) == (True, [("penalty_after_end", "/move")])
    assert judge(sheet(), dice, move(), rules=OFFICIAL, **ending).penalty is False
    assert differences(judge(sheet(), dice, color, **ending)) == [
        ("color_after_end", "/move/color")
    ]
    assert codes(judge(sheet(), dice, color, rules=OFFICIAL, **ending)) == ["game_over"]
    assert differences(judge(sheet(), dice, move("blue 12"), **ending)) == []


def test_a_white_lock_on_mixx_a_removes_the_die_from_every_row_at_once():
    ready, dice = sheet(yellow=READY_UP), Dice((6, 6), yellow=1)
    assert codes(judge(ready, dice, move("yellow 12", "green 7"), layout=MIXX_A)) == ["die_removed"]
    assert judge(ready, dice, move("yellow 12", "green 7", True), layout=MIXX_A).valid


@pytest.mark.parametrize(
    ("paper", "dice", "made", "locked", "expected"),
    [
        (sheet(), Dice((2, 3), red=2), move("red 5", "red_yellow 5"), [], []),
        (sheet(), Dice((2, 3), red=2), move("red_yellow 5", "red 5", True), [], []),
        (
            sheet(),
            Dice((2, 3), red=2),
            move("red_yellow 5", "red 5"),
            [],
            ["bonus_without_neighbor"],
        ),
        (sheet(red=[5]), Dice((1, 3), 6, 2), move(color="red_yellow 5"), [], ["wrong_color_sum"]),
        (sheet(red=[5], yellow=[5]), Dice((1, 3), 6, 2), move(color="red_yellow 5"), ["red"], []),
        (
            sheet(red=[5], yellow=[5]),
            Dice((1, 3), 6),
            move(color="red_yellow 5"),
            [],
            ["missing_die"],
        ),
        (sheet(red=[5]), Dice((1, 3), 2, 2), move(color="red_yellow 5"), ["red"], ["die_removed"]),
        (sheet(red=LOCKED_UP), Dice((6, 6)), move("red_yellow 12"), [], []),
    ],
)
def test_a_bonus_cell_follows_its_neighbor(paper, dice, made, locked, expected):
    verdict = judge(paper, dice, made, locked=locked, layout=BIG_POINTS)
    assert codes(verdict) == expected
    assert not verdict.penalty


def lucky_offers(rows, **options):
    paper = Sheet(rows, lucky_numbers=(2, 11))
    listing = legal_moves(paper, Dice((1, 1)), active=False, layout=LONGO, **options)
    return {each.move.white for each in listing.moves[1:]}


def test_a_lucky_number_offers_the_next_cell_of_each_emptiest_open_row():
    rows = {"red": [4], "yellow": [5], "green": [14, 13]}
    assert lucky_offers(rows) == {("blue", 16)}
    closed = LockedByOthers(before_white=["blue"])
    assert lucky_offers(rows, locked_by_others=closed) == {("red", 5), ("yellow", 6)}


def test_a_lucky_cross_locks_only_after_six_crosses():
    others = {"yellow": range(3, 10), "green": range(9, 16), "blue": range(9, 16)}
    assert ("red", 15) in lucky_offers({"red": [3, 4, 5, 6, 7, 14], **others})
    assert ("red", 15) not in lucky_offers({"red": [3, 4, 5, 6, 14], **others})


def test_a_cross_that_would_need_lucky_numbers_says_that_none_were_given():
    def complaint(paper, cross, **options):
        (violation,) = judge(paper, Dice((3, 3)), move(cross), **options).violations
        return violation.message

    assert complaint(Sheet(), "red 2", layout=LONGO).endswith("were given for this sheet.")
    assert "lucky" not in complaint(Sheet(), "red 3", layout=LONGO)
    assert "lucky" not in complaint(Sheet(lucky_numbers=(5, 9)), "red 2", layout=LONGO)
    assert "lucky" not in complaint(Sheet(), "red 2")


def test_the_move_list_gives_what_each_move_costs_and_scores():
    paper = sheet(red=[2], yellow=[11], green=[3], blue=[3])
    assert legal_moves(paper, Dice((3, 4), red=1), active=True).moves == (
        LegalMove(move(), True, 0, -1),
        LegalMove(move(color="red 4"), False, 1, 6),
        LegalMove(move(color="red 5"), False, 2, 6),
        LegalMove(move("red 7"), False, 4, 6),
        LegalMove(move("red 7", "red 4", color_first=True), False, 3, 9),
        LegalMove(move("red 7", "red 5", color_first=True), False, 3, 9),
    )


def test_an_impossible_roll_has_no_legal_move():
    listing = legal_moves(sheet(), Dice((7, 1)), active=True)
    assert (faults(listing), listing.moves) == ([("impossible_die", "/dice/white/0")], ())
