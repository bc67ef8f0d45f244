import pytest

from qwixx.rules import OFFICIAL, Dice, Game, Sheet, Tally, Turn, replay, validate_turn
from tests.support.rules import LOCKED_DOWN, LONGO, READY_UP, codes, faults, move, sheet

PLAYERS = ("Ana", "Ben")


def ben_crosses(red):
    return Turn(Dice((1, red - 1)), (move(), move(f"red {red}")))


# Ana passes until her fourth penalty, while Ben crosses red 2 to 7.
SHORT = Game(PLAYERS, [*map(ben_crosses, range(2, 8)), Turn(Dice((3, 3)), (move(), move()))])
ANA, BEN = Sheet({}, 4, "Ana"), Sheet({"red": range(2, 8)}, 0, "Ben")


def test_a_played_out_turn_can_end_the_game_in_both_ways():
    sheets = [sheet(3, green=LOCKED_DOWN), sheet(red=READY_UP)]
    turn = (sheets, Dice((6, 6)), [move(), move("red 12")])
    relaxed = validate_turn(*turn, active=0)
    assert (relaxed.ended_by, relaxed.next_active) == (("locks", "penalties"), None)
    assert [(each.code, each.pointer) for each in relaxed.warnings] == [
        ("not_official", "/moves/0")
    ]
    assert validate_turn(*turn, active=0, rules=OFFICIAL).ended_by == ("locks",)


def test_a_turn_reports_each_players_faults_by_seat_and_never_by_name():
    sheets = [Sheet({"blue": [1]}, player="Ana"), Sheet(player="Ben")]
    verdict = validate_turn(sheets, Dice((3, 4)), [move("red 8"), move(color="red 7")], active=0)
    assert faults(verdict) == [
        ("number_not_in_row", "/sheets/0/rows/blue/0"),
        ("wrong_white_sum", "/moves/0/white"),
        ("not_active_player", "/moves/1/color"),
    ]
    leads = [each.message.split(":")[0] for each in verdict.violations]
    assert leads == ["Sheet 1", "Player 1", "Player 2"]
    assert verdict.sheets is None


def test_an_illegal_lock_closes_nothing_to_the_others():
    moves = [move(color="red 7"), move("red 12")]
    verdict = validate_turn([sheet(), sheet()], Dice((6, 6), red=1), moves, active=0)
    assert faults(verdict) == [("lock_too_early", "/moves/1/white")]


def test_no_turn_follows_another_players_fourth_penalty():
    verdict = validate_turn([sheet(), sheet(4)], Dice((3, 4)), [move(), move()], active=0)
    assert faults(verdict) == [("game_over", "/moves")]


def test_a_replay_stops_at_the_first_illegal_turn_and_gives_the_table_before_it():
    bad = Turn(Dice((2, 2)), (move("blue 4"), move("red 3")))
    verdict = replay(Game(PLAYERS, [*SHORT.turns[:2], bad, bad]), [ANA, BEN], require_end=True)
    assert faults(verdict) == [
        ("already_crossed", "/game/turns/2/moves/1/white"),
        ("wrong_white_sum", "/game/turns/2/moves/1/white"),
    ]
    assert verdict.violations[0].message.startswith("Turn 3, player 2: Red 3")
    assert (verdict.turns_played, verdict.next_active) == (2, 0)
    assert [(score.total, score.evidence) for score in verdict.scores] == [(-5, "log"), (3, "log")]


def test_turns_after_the_end_are_one_fault():
    verdict = replay(SHORT._replace(turns=SHORT.turns * 2))
    assert faults(verdict) == [("game_over", "/game/turns/7")]
    assert (verdict.game_over, verdict.places) == (True, (2, 1))


def test_a_game_in_progress_is_valid_unless_its_end_is_required():
    begun = SHORT._replace(turns=SHORT.turns[:3])
    assert replay(begun).valid
    assert faults(replay(begun, require_end=True)) == [("game_not_finished", "/game/turns")]
    assert replay(SHORT, require_end=True).valid


@pytest.mark.parametrize(
    ("first", "rolls", "expected", "starts"),
    [
        (None, None, [], 0),
        (None, [3, 2, 5, 6], [], 1),
        (0, [3, 2, 6], [], 0),
        (0, [3, 6], [("wrong_first_player", "/game/first")], 0),
        (None, [6, 6], [("wrong_first_player", "/game/opening_rolls/1")], 0),
        (
            1,
            [6, 2],
            [
                ("wrong_first_player", "/game/first"),
                ("wrong_first_player", "/game/opening_rolls/1"),
            ],
            1,
        ),
        (None, [3, 2], [("wrong_first_player", "/game/opening_rolls")], None),
        (None, [7, 6], [("impossible_die", "/game/opening_rolls/0")], 1),
    ],
)
def test_the_first_to_roll_a_six_starts(first, rolls, expected, starts):
    verdict = replay(Game(PLAYERS, first=first, opening_rolls=rolls))
    assert (faults(verdict), verdict.next_active) == (expected, starts)


def test_final_sheets_are_matched_by_name_or_else_by_seat():
    assert replay(SHORT, [BEN, ANA]).valid
    assert replay(SHORT, [BEN, ANA._replace(player=None)]).valid
    assert replay(SHORT, [BEN._replace(player="Benjamin"), ANA]).valid
    assert replay(SHORT, [Tally(total=-20), Tally(counts={"red": 6})]).valid
    assert not replay(SHORT, [BEN._replace(player=None), ANA._replace(player=None)]).valid


def test_letter_case_counts_only_where_it_tells_two_players_apart():
    assert replay(SHORT, [BEN._replace(player="BEN"), ANA._replace(player="ana")]).valid
    alike = SHORT._replace(players=("Jo", "JO"))
    assert replay(alike, [BEN._replace(player="JO"), ANA._replace(player="Jo")]).valid


@pytest.mark.parametrize(
    ("final", "pointers"),
    [
        (sheet(1, red=[2, 3, 4, 5, 6, 8]), ["rows/red", "penalties"]),
        (Tally(counts={"red": 6, "blue": 1}), ["counts/blue"]),
        (Tally(points={"red": 15}), ["points/red"]),
        (Tally(counts={"red": 7}, locks=["red"]), ["counts/red", "locks/0"]),
        (Tally(total=16, penalties=1), ["total", "penalties"]),
    ],
)
def test_a_final_sheet_that_differs_from_the_log_says_where(final, pointers):
    expected = [("sheet_mismatch", f"/sheets/1/{each}") for each in pointers]
    assert faults(replay(SHORT, [ANA, final])) == expected


def test_the_arithmetic_on_a_final_sheet_is_checked_too():
    verdict = replay(SHORT, [BEN._replace(claimed={"total": 12}), ANA])
    assert [each.pointer for each in verdict.warnings] == ["/sheets/0/claimed/total"]


def test_lucky_numbers_come_from_the_log_or_else_from_the_final_sheets():
    game = Game(PLAYERS, [Turn(Dice((8, 3)), (move("red 2"), move()))])
    finals = [Sheet({"red": [2]}, lucky_numbers=(6, 11)), Sheet()]
    assert codes(replay(game, layout=LONGO)) == ["wrong_white_sum"]
    assert replay(game, finals, layout=LONGO).valid
    logged = game._replace(lucky_numbers=[(5, 11), (6, 7)])
    assert replay(logged, layout=LONGO).valid
    assert faults(replay(logged, finals, layout=LONGO)) == [
        ("sheet_mismatch", "/sheets/0/lucky_numbers")
    ]
