"""Small parts of the game, checked in every state."""

from itertools import combinations, product

import pytest

from qwixx.rules import (
    CLASSIC,
    BonusRow,
    Cross,
    Dice,
    Layout,
    Move,
    Row,
    Sheet,
    Tally,
    legal_moves,
    score_sheet,
    validate_move,
)
from tests.support.rules import MIXX_B, both_rule_sets, codes


def subsets(numbers):
    return [each for size in range(len(numbers) + 1) for each in combinations(numbers, size)]


@pytest.mark.parametrize(
    ("layout", "row", "printed"),
    [
        (CLASSIC, "green", (12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2)),
        (MIXX_B, "red", (10, 6, 2, 8, 3, 4, 12, 5, 9, 7, 11)),
    ],
)
def test_every_state_of_one_row_matches_a_naive_model(layout, row, printed):
    for crossed in subsets(printed):
        paper, locked = Sheet({row: crossed}), printed[-1] in crossed
        verdict = score_sheet(paper, layout=layout)
        assert verdict.valid == (not locked or len(crossed) >= 6)
        assert verdict.score.total == sum(range(len(crossed) + locked + 1))
        if not verdict.valid:
            continue
        for position, number in enumerate(printed):
            if locked:
                expected = ["row_locked"]
            elif number in crossed:
                expected = ["already_crossed"]
            elif set(printed[position:]) & set(crossed):
                expected = ["not_left_to_right"]
            else:
                expected = ["lock_too_early"] if position == 10 and len(crossed) < 5 else []
            dice, made = Dice((number // 2, number - number // 2)), Move(Cross(row, number))
            after = validate_move(paper, dice, made, active=False, layout=layout)
            assert codes(after) == expected
            assert expected or after.sheet.rows[row] == (*crossed, number)


# Big Points in miniature. As on the real pad, one roll cannot lock rows that run opposite ways.
TINY = Layout(
    id="tiny",
    name="Tiny",
    description="Two cells to a row, and two faces to a die.",
    rows=(
        Row.of("red", (3, 4)),
        Row.of("yellow", (3, 4)),
        Row.of("green", (3, 2)),
        Row.of("blue", (3, 2)),
    ),
    bonus_rows=(
        BonusRow("red_yellow", (3, 4), ("red", "yellow")),
        BonusRow("green_blue", (3, 2), ("green", "blue")),
    ),
    die_faces=2,
    crosses_to_lock=1,
    score_cap=4,
    penalties_to_end=1,
)
# A move uses one colored die at most, so rolls in which they all agree offer every move.
ROLLS = [Dice(white, *[pips] * 4) for white in [(1, 1), (1, 2), (2, 2)] for pips in (1, 2)]


def tiny_sheet(rows, penalties):
    return Sheet(dict(zip(TINY.row_names, rows, strict=True)), penalties)


def playable_sheets(rules):
    """Every sheet that some sequence of legal moves leads to."""
    options = {"active": True, "layout": TINY, "rules": rules}
    found = {(((),) * 6, 0)}
    waiting = list(found)
    while waiting:
        paper = tiny_sheet(*waiting.pop())
        for dice in ROLLS:
            for each in legal_moves(paper, dice, **options).moves:
                after = validate_move(paper, dice, each.move, **options).sheet
                if (state := (tuple(after.rows.values()), after.penalties)) not in found:
                    found.add(state)
                    waiting.append(state)
    return found


@both_rule_sets
def test_a_sheet_or_tally_is_accepted_exactly_if_play_can_lead_to_it(rules):
    def judged(final):
        return score_sheet(final, layout=TINY, rules=rules)

    playable = playable_sheets(rules)
    states = product(product(*(subsets(row.numbers) for row in TINY.tracks.values())), (0, 1))
    assert {state for state in states if judged(tiny_sheet(*state)).valid} == playable

    scores = [(judged(tiny_sheet(*state)).score, state[1]) for state in playable]
    counts = {(tuple(row.crosses for row in score.rows.values()), n) for score, n in scores}
    for crosses, penalties in product(product(range(6), repeat=4), (0, 1)):
        tally = Tally(dict(zip(TINY.row_names, crosses, strict=False)), penalties=penalties)
        assert judged(tally).valid == ((crosses, penalties) in counts)

    totals = {(score.total, penalties) for score, n in scores for penalties in (n, None)}
    for total, penalties in product(range(-7, 43), (0, 1, None)):
        tally = Tally(total=total, penalties=penalties)
        assert judged(tally).valid == ((total, penalties) in totals)
