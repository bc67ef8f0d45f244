import json
from pathlib import Path

import pytest

from qwixx.rules import (
    CLASSIC,
    OFFICIAL,
    RELAXED,
    RULE_SETS,
    MalformedError,
    Sheet,
    Tally,
    adjudicate,
)
from qwixx.rules.proofs import proof, search
from tests.support.rules import (
    BIG_POINTS,
    LOCKED_DOWN,
    LOCKED_UP,
    LONGO,
    MIXX_A,
    MIXX_B,
    READY_DOWN,
    READY_UP,
    both_rule_sets,
    codes,
    faults,
    sheet,
)
from tests.support.tables import from_json, proves

CASES = json.loads((Path(__file__).parents[2] / "data" / "tables.json").read_text())
TABLE_CASES = {case["name"]: case for case in CASES if case["path"] == "/v1/tables/adjudicate"}

# A sheet with enough marks for any short game, and nothing that ends one.
BYSTANDER = sheet(1, red=READY_UP, blue=READY_DOWN)
TWO_LOCKS = sheet(red=LOCKED_UP, green=LOCKED_DOWN)


def answer(*sheets, **options):
    return adjudicate(sheets, **options).reachability


@pytest.mark.parametrize("case", TABLE_CASES.values(), ids=TABLE_CASES)
def test_the_reference_tables(case):
    body, expect = case["body"], case.get("expect", {})
    verdict = adjudicate(
        list(map(from_json, body["sheets"])),
        rules=RULE_SETS[body.get("rules", "relaxed")],
        ended_early=body.get("ended_early", False),
    )
    assert codes(verdict) == case.get("codes", [])
    assert verdict.reachability == expect.get("/reachability", verdict.reachability)
    assert verdict.places == tuple(expect.get("/places", verdict.places))


def test_a_proof_bears_the_submitted_names_and_names_the_nameless():
    sheets = [BYSTANDER._replace(player="Ana"), TWO_LOCKS]
    verdict = adjudicate(sheets)
    assert [verdict.proof.players[seat] for seat in verdict.proof_seats] == ["Ana", "Player 2"]
    assert verdict.proof.first == 0
    assert proves(verdict, sheets, CLASSIC, RELAXED)


def test_a_game_that_the_referee_does_not_confirm_is_no_proof(monkeypatch):
    construct, run = proof.construct, search.Search.run

    def built_without_the_first_turn(*arguments):
        order, turns = construct(*arguments)
        return order, turns[1:]

    def without_the_first_turn(*arguments, **options):
        schedule, steps = run(*arguments, **options)
        return schedule, steps[1:]

    monkeypatch.setattr(proof, "construct", built_without_the_first_turn)
    searched = adjudicate([BYSTANDER, TWO_LOCKS])
    assert proves(searched, [BYSTANDER, TWO_LOCKS], CLASSIC, RELAXED)

    monkeypatch.setattr(search.Search, "run", without_the_first_turn)
    verdict = adjudicate([BYSTANDER, TWO_LOCKS])
    assert (verdict.valid, verdict.reachability, verdict.proof) == (True, "undecided", None)


def test_a_table_needs_two_to_five_sheets():
    with pytest.raises(MalformedError, match="2 to 5 players, not 1"):
        adjudicate([TWO_LOCKS])


def test_faults_of_sheets_and_of_the_table_are_listed_together_without_names():
    sheets = [sheet(4, red=(2, 13))._replace(player="Ana"), sheet(4)._replace(player="Ben")]
    verdict = adjudicate(sheets)
    assert faults(verdict) == [
        ("number_not_in_row", "/sheets/0/rows/red/1"),
        ("impossible_ending", "/sheets/1/penalties"),
    ]
    assert (verdict.reachability, verdict.places) == ("impossible", (1, 2))
    assert "Ana" not in repr(verdict.violations)
    assert "Ben" not in repr(verdict.violations)


def test_one_mistake_draws_one_complaint():
    assert codes(adjudicate([sheet(red=LOCKED_UP, green=(12, 2)), BYSTANDER])) == ["lock_too_early"]
    assert codes(adjudicate([TWO_LOCKS._replace(penalties=4), BYSTANDER])) == ["impossible_ending"]
    assert codes(adjudicate([Tally(points={"red": 11}), BYSTANDER])) == ["impossible_score"]


def test_one_mistake_does_not_hide_another():
    assert codes(adjudicate([sheet(), BYSTANDER])) == ["game_not_finished", "no_legal_game"]
    assert faults(adjudicate([sheet()._replace(locks=["blue"]), TWO_LOCKS])) == [
        ("lock_without_last_number", "/sheets/0/locks/0"),
        ("no_legal_game", "/sheets/1"),
    ]
    assert faults(
        adjudicate([TWO_LOCKS._replace(penalties=4), BYSTANDER._replace(penalties=4)])
    ) == [
        ("impossible_ending", "/sheets/0"),
        ("impossible_ending", "/sheets/1/penalties"),
    ]


def test_a_mistyped_number_still_counts_as_a_mark():
    assert codes(adjudicate([sheet(yellow=(2, 3, 4, 55)), TWO_LOCKS])) == ["number_not_in_row"]


def test_nobody_has_a_place_while_one_sheet_has_no_score():
    verdict = adjudicate([Tally(total=1000), TWO_LOCKS])
    assert (verdict.scores[0], verdict.scores[1].total, verdict.places) == (None, 56, None)


def test_a_wrong_claim_is_a_warning_on_its_sheet():
    verdict = adjudicate([BYSTANDER, TWO_LOCKS._replace(claimed={"total": 49})])
    assert verdict.reachability == "possible"
    assert [each.pointer for each in verdict.warnings] == ["/sheets/1/claimed/total"]


def test_ending_early_drops_only_the_need_for_an_ending():
    assert faults(adjudicate([BYSTANDER, BYSTANDER])) == [("game_not_finished", "/sheets")]
    assert answer(BYSTANDER, BYSTANDER, ended_early=True) == "possible"
    assert answer(sheet(4), sheet(4), ended_early=True) == "impossible"
    assert answer(sheet(), BYSTANDER, ended_early=True) == "impossible"


@both_rule_sets
def test_players_can_lock_the_same_rows_together(rules):
    assert answer(TWO_LOCKS, TWO_LOCKS, TWO_LOCKS, rules=rules) == "possible"


@both_rule_sets
def test_two_players_can_lock_two_rows_on_the_last_white_sum(rules):
    assert answer(TWO_LOCKS, sheet(yellow=LOCKED_UP), rules=rules) == "possible"


def test_a_third_lock_by_the_color_action_needs_a_turn_that_is_played_out():
    three = sheet(red=LOCKED_UP, yellow=LOCKED_UP, green=LOCKED_DOWN)
    assert answer(three, TWO_LOCKS) == "possible"
    assert answer(three, three) == "impossible"
    two = sheet(red=LOCKED_UP, yellow=LOCKED_UP)
    assert answer(two, TWO_LOCKS) == "possible"
    assert answer(two, TWO_LOCKS, rules=OFFICIAL) == "impossible"


def locking(layout, *rows):
    tracks = [layout.tracks[row] for row in rows]
    return Sheet({row.name: (*row.numbers[:5], row.numbers[-1]) for row in tracks})


def test_no_two_rows_of_mixx_b_lock_on_one_white_sum():
    table = [locking(MIXX_B, row) for row in ("red", "yellow", "green")]
    assert answer(*table, layout=MIXX_B) == "possible"
    assert faults(adjudicate(table, layout=MIXX_B, rules=OFFICIAL)) == [
        ("impossible_ending", "/sheets")
    ]


def test_a_fourth_penalty_leaves_no_color_action_for_a_third_lock():
    out = Sheet({"blue": (5, 7, 11, 9, 12)}, 4)
    red, yellow, green = (locking(MIXX_B, row) for row in ("red", "yellow", "green"))
    assert answer(out, red, yellow, layout=MIXX_B) == "possible"
    verdict = adjudicate([red, out, yellow, green], layout=MIXX_B)
    assert faults(verdict) == [("impossible_ending", "/sheets/1/penalties")]


def test_a_player_who_takes_the_last_penalty_locks_nothing_in_that_turn():
    out = sheet(4, red=LOCKED_UP)
    assert answer(out, sheet(green=LOCKED_DOWN)) == "possible"
    assert answer(out, sheet(green=LOCKED_DOWN, blue=LOCKED_DOWN)) == "impossible"


@both_rule_sets
def test_a_proof_on_mixx_a_uses_no_removed_die(rules):
    sheets = [TWO_LOCKS, sheet(yellow=(2, 3, 4, 5), blue=(12, 11, 10, 9, 8, 7))]
    assert proves(adjudicate(sheets, layout=MIXX_A, rules=rules), sheets, MIXX_A, rules)


def test_a_bonus_cross_can_follow_its_neighbors_lock():
    sheets = [sheet(red=LOCKED_UP, red_yellow=(12,)), sheet(green=LOCKED_DOWN)]
    assert answer(*sheets, layout=BIG_POINTS, rules=OFFICIAL) == "possible"


def test_a_bonus_cross_cannot_follow_the_white_action_that_ends_the_game():
    red = sheet(red=LOCKED_UP, red_yellow=(12,))
    green = sheet(green=LOCKED_DOWN, green_blue=(2,))
    assert answer(red, green, layout=BIG_POINTS) == "possible"
    assert answer(red, green, green, layout=BIG_POINTS) == "possible"
    assert answer(red, red, green, green, layout=BIG_POINTS) == "impossible"
    (violation,) = adjudicate([red, green], layout=BIG_POINTS, rules=OFFICIAL).violations
    assert "time for the bonus crosses" in violation.message


def test_one_longo_row_is_locked_on_two_numbers_only_by_luck():
    six_up, six_down = range(2, 8), range(16, 10, -1)
    on_16 = Sheet({"red": (*six_up, 16), "green": (*six_down, 2)}, lucky_numbers=(5, 6))
    rows = {"red": (*range(9, 15), 15), "yellow": six_up, "blue": six_down}
    assert answer(on_16, Sheet(rows, lucky_numbers=(7, 16)), layout=LONGO) == "undecided"
    assert answer(on_16, Sheet(rows), layout=LONGO) == "undecided"
    assert answer(on_16, Sheet(rows, lucky_numbers=(7, 8)), layout=LONGO) == "impossible"
    # The lucky cross goes to the row with the fewest crosses, and that was not red.
    emptier = Sheet({**rows, "blue": (16,)}, lucky_numbers=(7, 16))
    assert codes(adjudicate([on_16, emptier], layout=LONGO)) == ["impossible_ending"]


def test_a_bare_sheet_leaves_too_few_turns_for_a_full_one():
    full = sheet(red=range(2, 9), green=range(12, 5, -1))
    (violation,) = adjudicate([sheet(4), full]).violations
    assert violation.message == (
        "Each of a player's own turns leaves a mark: a cross or a penalty. Sheet 1 has no more "
        "than 4 marks. So the game had at most 8 turns. That is too few for sheet 2, whose player "
        "made at least 14 crosses."
    )
    assert (violation.pointer, violation.details["most_turns"]) == ("/sheets/1", 8)


def test_the_turn_that_an_official_game_stops_in_needs_no_mark():
    # Three marks last for 7 turns, or for 8 if the last is cut short. Twelve crosses need 8.
    bare = sheet(yellow=(2, 3, 4))
    assert answer(bare, TWO_LOCKS, rules=RELAXED) == "impossible"
    assert answer(bare, TWO_LOCKS, rules=OFFICIAL) != "impossible"


def test_two_bare_sheets_allow_a_turn_less_than_one():
    three = sheet(red=(2, 3, 4))
    assert answer(sheet(), sheet(1), three, ended_early=True) == "possible"
    (violation,) = adjudicate([sheet(), sheet(), three], ended_early=True).violations
    assert "Sheets 1 and 2 have no more than 0 marks each." in violation.message
    assert "at most 1 turn." in violation.message


def counts(penalties=0, **rows):
    return Tally(counts=rows, penalties=penalties)


@pytest.mark.parametrize(
    ("tallies", "expected"),
    [
        pytest.param([counts(red=7), counts(blue=7)], [], id="seven crosses may include a lock"),
        pytest.param([counts(red=9), counts(blue=6)], ["game_not_finished"], id="six cannot"),
        pytest.param(
            [counts(red=11, yellow=11), counts(green=11, blue=12)],
            ["impossible_ending"],
            id="eleven must",
        ),
        pytest.param([Tally(total=20), Tally(total=3)], [], id="unknown penalties may be four"),
        pytest.param(
            [Tally(total=20, penalties=0), Tally(total=3, penalties=1)],
            ["game_not_finished"],
            id="low totals with known penalties hold no lock",
        ),
        pytest.param([Tally(total=-20)] * 2, ["impossible_ending"], id="-20 needs four penalties"),
        pytest.param([Tally(total=289)] * 2, ["impossible_ending"], id="289 needs three locks"),
        pytest.param(
            [Tally(total=-20), Tally(total=200)], ["no_legal_game"], id="-20 is a short game"
        ),
        pytest.param(
            [counts(4), sheet(red=range(2, 9), green=range(12, 5, -1))],
            ["no_legal_game"],
            id="a tally beside a full sheet",
        ),
    ],
)
def test_tallies_are_refused_only_when_no_reading_of_them_fits(tallies, expected):
    verdict = adjudicate(tallies)
    assert codes(verdict) == expected
    assert verdict.reachability == ("impossible" if expected else "possible")


def test_tallies_name_an_ending_only_when_it_is_certain():
    assert adjudicate([counts(red=7), counts(blue=7)]).ended_by == ("locks",)
    assert adjudicate([counts(red=7), counts(blue=7)], ended_early=True).ended_by == ()
    assert adjudicate([counts(4, red=7), counts(blue=7)]).ended_by == ("penalties",)
    assert adjudicate([Tally(total=70), Tally(total=38)]).ended_by == ()


def test_a_lock_symbol_settles_what_counts_leave_open():
    red, blue = (Tally(counts={row: 7}, locks=[row]) for row in ("red", "blue"))
    assert adjudicate([red, blue], ended_early=True).ended_by == ("locks",)
    assert answer(red, blue, counts(4), rules=OFFICIAL) == "impossible"


def test_a_total_that_holds_any_one_lock_does_not_hold_two():
    verdict = adjudicate([Tally(total=40, penalties=0), Tally(total=20, penalties=1)])
    assert (codes(verdict), verdict.ended_by) == (["game_not_finished"], ())
    assert "these scores leave room for only 1 locked row" in verdict.violations[0].message
    assert adjudicate([Tally(total=40, penalties=0), Tally(total=3)]).ended_by == ("penalties",)


def test_an_unfinished_table_is_told_how_far_it_got():
    (violation,) = adjudicate([sheet(red=LOCKED_UP), BYSTANDER]).violations
    assert violation.message == (
        "The game is not over: only red is locked, and nobody has more than 1 penalty. "
        "It ends at 2 locked rows, or at 4 penalties on one sheet."
    )
