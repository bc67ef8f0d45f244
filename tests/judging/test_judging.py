import pytest

from qwixx import limits
from qwixx.judging.json_forms import dump_game
from qwixx.rules import LAYOUTS, RULE_SETS
from qwixx.rules.simulation import simulate

SCORE, MOVE, LEGAL = "/v1/sheets/score", "/v1/moves/validate", "/v1/moves/legal"
TURN, REPLAY, TABLE = "/v1/turns/validate", "/v1/games/replay", "/v1/tables/adjudicate"

DICE = {"white": [4, 1], "red": 2, "yellow": 6, "green": 1, "blue": 6}
PASS = {"sheet": {}, "active": True, "dice": DICE, "move": {}}
PASSES = {"dice": DICE, "moves": [{}, {}]}
GAME = {"players": ["Ana", "Ben"], "turns": [PASSES]}
BLANK = {"red": [], "yellow": [], "green": [], "blue": []}


def codes(answer):
    return [finding["code"] for finding in answer["violations"]]


def test_a_legal_move_is_answered_with_the_position_after_it(referee):
    sheet = {"player": " Ana ", "rows": {"red": [3, 2]}, "claimed": {"total": 3}}
    move = {"white": {"row": "red", "number": 5}, "color": {"row": "blue", "number": 10}}
    none = {"crosses": 0, "points": 0}

    assert referee.post(MOVE, PASS | {"sheet": sheet, "move": move}).json == {
        "valid": True,
        "layout": "classic",
        "rules": "relaxed",
        "violations": [],
        "warnings": [],
        "sheet": {
            "player": "Ana",
            "rows": BLANK | {"red": [2, 3, 5], "blue": [10]},
            "penalties": 0,
        },
        "score": {
            "rows": {
                "red": {"crosses": 3, "points": 6},
                "yellow": none,
                "green": none,
                "blue": {"crosses": 1, "points": 1},
            },
            "penalty_points": 0,
            "total": 7,
            "evidence": "rows",
        },
        "penalty": False,
        "locked": [],
        "game_over": False,
        "forced": [],
    }


def test_an_illegal_move_has_its_finding_and_no_position(referee):
    request = PASS | {
        "sheet": {"rows": {"red": [7]}},
        "move": {"color": {"row": "red", "number": 6}},
    }
    answer = referee.post(MOVE, request).json

    assert answer["violations"] == [
        {
            "code": "not_left_to_right",
            "message": "Red 6 cannot be crossed: red 7, further right, already is.",
            "pointer": "/move/color",
            "details": {"row": "red", "number": 6, "rightmost": 7},
        }
    ]
    assert {answer[name] for name in ("sheet", "score", "penalty", "locked", "game_over")} == {None}


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_route_agrees_about_a_whole_game(referee, layout, rules):
    def ask(path, **request):
        answer = referee.post(path, {"layout": layout, "rules": rules, **request}).json
        assert (answer["valid"], answer["layout"], answer["rules"]) == (True, layout, rules)
        return answer

    game = dump_game(simulate(1, players=2, layout=LAYOUTS[layout], rules=RULE_SETS[rules]))
    *earlier, last = game["turns"]
    before = ask(REPLAY, game=game | {"turns": earlier})
    seat = before["next_active"]
    turn = ask(TURN, sheets=before["sheets"], active=seat, **last)
    end = ask(REPLAY, game=game, sheets=turn["sheets"])
    table = ask(TABLE, sheets=end["sheets"])

    assert not before["game_over"]
    assert (turn["sheets"], turn["ended_by"]) == (end["sheets"], end["ended_by"])
    assert (end["game_over"], end["turns_played"]) == (True, len(game["turns"]))
    assert (table["scores"], table["places"]) == (turn["scores"], end["places"])
    assert ask(SCORE, sheet=end["sheets"][0])["score"] == turn["scores"][0]

    position = {"sheet": before["sheets"][seat], "locked": before["locked"], "dice": last["dice"]}
    for legal in ask(LEGAL, active=True, **position)["moves"]:
        after = ask(MOVE, active=True, move=legal["move"], **position)
        assert (after["score"]["total"], after["penalty"]) == (legal["total"], legal["penalty"])


@pytest.mark.parametrize("names", [[{"player": "Ana"}, {"player": "Ben"}], [{}, {}]])
def test_a_proof_comes_on_request_and_replays_to_the_same_sheets(referee, names):
    sheets = [names[0] | {"rows": {"red": [2, 3, 6]}}, names[1] | {"penalties": 4}]
    unasked = referee.post(TABLE, {"sheets": sheets}).json
    asked = referee.post(TABLE, {"sheets": sheets, "proof": True}).json
    seated = [sheets[asked["proof_seats"].index(seat)] for seat in range(2)]
    replayed = referee.post(REPLAY, {"game": asked["proof"], "sheets": seated}).json

    assert unasked == asked | {"proof": None, "proof_seats": None}
    assert (asked["reachability"], replayed["valid"], replayed["game_over"]) == (
        "possible",
        True,
        True,
    )


def test_a_sheet_that_cannot_be_counted_leaves_the_table_without_places(referee):
    answer = referee.post(TABLE, {"sheets": [{"points": {"red": 11}}, {"total": 30}]}).json

    assert answer["scores"] == [
        None,
        {"rows": None, "penalty_points": None, "total": 30, "evidence": "total"},
    ]
    assert (answer["places"], codes(answer)) == (None, ["impossible_score"])


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"dice": {"white": [7, 1]}}, "impossible_die"),
        ({"dice": DICE | {"red": -1}}, "impossible_die"),
        ({"sheet": {"rows": {"red": [13]}}}, "number_not_in_row"),
        ({"sheet": {"rows": {"red": [-limits.NUMBER]}}}, "number_not_in_row"),
        ({"sheet": {"rows": {"red": [2, 2]}}}, "duplicate_cross"),
        ({"sheet": {"penalties": 5}}, "too_many_penalties"),
    ],
)
def test_against_the_rules_is_a_verdict_and_no_error(referee, change, code):
    assert code in codes(referee.post(MOVE, PASS | change, expect=200).json)


def game(**changes):
    return {"game": GAME | changes}


@pytest.mark.parametrize(
    ("path", "body", "pointers"),
    [
        (SCORE, [], [""]),
        (SCORE, {}, ["/sheet"]),
        (SCORE, {"sheet": None}, ["/sheet"]),
        (SCORE, {"sheet": {}, "layout": "other", "rules": []}, ["/layout", "/rules"]),
        (SCORE, {"sheet": {"penalty": None, "a/b~": 1}}, ["/sheet/a~1b~0", "/sheet/penalty"]),
        (SCORE, {"sheet": {"penalties": -1}}, ["/sheet/penalties"]),
        (SCORE, {"sheet": {"rows": {"red": None}}}, ["/sheet/rows/red"]),
        (
            SCORE,
            {"sheet": {"rows": {"red": ["2", 3, True, 5.5, None]}}},
            [f"/sheet/rows/red/{index}" for index in (0, 2, 3, 4)],
        ),
        (SCORE, {"sheet": {"rows": {"red": ["x"] * 51}}}, ["/sheet/rows/red"]),
        (SCORE, {"sheet": {"rows": dict.fromkeys("abcdefghijklmnopq", 1)}}, ["/sheet/rows"]),
        (SCORE, {"sheet": {"rows": {"red_yellow": []}}}, ["/sheet/rows/red_yellow"]),
        (SCORE, {"sheet": {"lucky_numbers": [6, 11]}}, ["/sheet/lucky_numbers"]),
        (SCORE, {"sheet": {"rows": {}, "total": 0}}, ["/sheet"]),
        (SCORE, {"sheet": {"total": 28, "locks": ["pink"]}}, ["/sheet/locks/0"]),
        (SCORE, {"sheet": {"counts": {"purple": 1}}}, ["/sheet/counts/purple"]),
        (MOVE, PASS | {"sheet": {"total": 3}}, ["/sheet/total"]),
        (MOVE, PASS | {"active": 1, "dice": {"white": [1]}}, ["/active", "/dice/white"]),
        (MOVE, PASS | {"move": {"white": {}}}, ["/move/white/number", "/move/white/row"]),
        (MOVE, PASS | {"move": {"color": {"row": "pink", "number": 3}}}, ["/move/color/row"]),
        (MOVE, PASS | {"locked_by_others": {"in_white": ["x"]}}, ["/locked_by_others/in_white/0"]),
        (LEGAL, PASS, ["/move"]),
        (TURN, {"sheets": [{}, {}, {}], "active": 3, **PASSES}, ["/active", "/moves"]),
        (TURN, {"sheets": [{}, {}], "active": True, **PASSES}, ["/active"]),
        (REPLAY, game(players=["Ana"]), ["/game/players"]),
        (REPLAY, game(players=["Ana", "Ben", "Cy"]), ["/game/turns/0/moves"]),
        (REPLAY, game(first=2), ["/game/first"]),
        (
            REPLAY,
            game(turns=[PASSES, 1, PASSES, {"dice": DICE}]),
            ["/game/turns/1", "/game/turns/3/moves"],
        ),
        (REPLAY, game(turns=[1] * (limits.TURNS + 1)), ["/game/turns"]),
        (REPLAY, game() | {"sheets": [{}, {}, {}]}, ["/sheets"]),
        (TABLE, {"sheets": [{}] * 6}, ["/sheets"]),
        (TABLE, {"sheets": [{}, {}], "proof": "yes"}, ["/proof"]),
    ],
)
def test_a_wrong_shape_is_refused_with_a_pointer_to_each_fault(referee, path, body, pointers):
    errors = referee.post(path, body, expect="invalid_request").json["errors"]
    assert sorted(error["pointer"] for error in errors) == pointers


def test_a_flood_of_faults_gets_a_short_answer(referee):
    turns = [{"dice": 1, "moves": [1] * 5}] * limits.TURNS
    errors = referee.post(REPLAY, game(turns=turns), expect="invalid_request").json["errors"]
    assert len(errors) == 50


def test_null_in_an_optional_field_is_the_same_as_leaving_it_out(referee):
    with_nulls = {
        **dict.fromkeys(["layout", "rules", "locked", "locked_by_others"]),
        "sheet": dict.fromkeys(
            ["player", "rows", "penalties", "locks", "claimed", "lucky_numbers"]
        ),
        "active": True,
        "dice": DICE | {"red": None},
        "move": dict.fromkeys(["white", "color", "color_first"]),
    }
    assert referee.post(MOVE, with_nulls).json == referee.post(MOVE, PASS).json


def test_the_longest_log_with_every_field_fits_in_a_request(referee):
    cross = {"row": "yellow", "number": 10}
    moves = [{"white": cross, "color": cross, "color_first": False}, *[{"white": cross}] * 4]
    turns = [{"dice": DICE, "moves": moves}] * limits.TURNS
    answer = referee.post(REPLAY, game(players=list("ABCDE"), turns=turns), expect=200).json
    assert (answer["valid"], answer["turns_played"]) == (False, 0)
