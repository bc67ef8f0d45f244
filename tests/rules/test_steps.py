"""Playing step by step agrees with judging whole turns and scoring whole sheets."""

from itertools import product
from random import Random

import pytest

from qwixx.rules import (
    LAYOUTS,
    OFFICIAL,
    Code,
    Cross,
    Dice,
    LockedByOthers,
    MalformedError,
    Move,
    Sheet,
    legal_moves,
    mark_sheet,
    replay,
    score_sheet,
    turn_options,
    validate_move,
    validate_turn,
)
from qwixx.rules.simulation import STYLES, simulate
from tests.support.rules import blank, both_rule_sets, every_cross, every_layout, may_be_rolled

# On the other layouts, what a cross does depends on those before it in other rows.
IN_ANY_ORDER = [
    each for each in LAYOUTS.values() if each.id not in ("chain", "double-a", "bonus-a", "bonus-b")
]
READY = (2, 3, 4, 5, 6)
DOUBLE_SIX = Dice((6, 6), red=6, yellow=6, green=1, blue=1)


def late_positions(layout, rules):
    """Two players' sheets, dice and active seat, from the end of games, where the locks are."""
    for seed, style in product(range(3), STYLES):
        game = simulate(seed, players=2, layout=layout, rules=rules, style=style)
        for played in (len(game.turns) // 2, len(game.turns) - 1):
            before = replay(game._replace(turns=game.turns[:played]), layout=layout, rules=rules)
            yield before.sheets, game.turns[played].dice, before.next_active


def crosses(options):
    return [None, *(option.cross for option in options)]


def paths(sheets, dice, active, **judged_by):
    """Every turn that the options lead to, with the penalty that they announce for it."""

    def ask(**so_far):
        verdict = turn_options(sheets, dice, active=active, **so_far, **judged_by)
        assert verdict.valid, verdict.violations
        return verdict

    for first in crosses(ask().color_options):
        for white in product(*map(crosses, ask(color=first).white_options)):
            after = ask(color=first, white=white)
            for second in crosses(after.color_options):
                moves = [Move(cross) for cross in white]
                moves[active] = Move(white[active], first or second, color_first=bool(first))
                yield tuple(moves), after.penalty and not second


def up_to_the_choice(move):
    """A move as far as its cross with a choice of row, without that choice. None if it has none."""
    white, color, color_first = move
    if white and white.forced_row:
        return Move(Cross(*white[:2]), color if color_first else None, color_first)
    if color and color.forced_row:
        return Move(None if color_first else white, Cross(*color[:2]), color_first)
    return None


def legal_turns(sheets, dice, active, layout, rules):
    """Every turn that validate_turn accepts, of all that cross a number which is worth trying."""
    cells = every_cross(layout)
    sums = {white + pips for white in dice.white for pips in dice[1:] if pips}
    colors = [None, *(cell for cell in cells if cell.number in sums and not cell.swap)]

    def judged(moves):
        turn = validate_turn(sheets, dice, moves, active=active, layout=layout, rules=rules)
        return turn.valid, Code.FORCED_ROW_ASSUMED in [each.code for each in turn.warnings]

    def is_legal(moves):
        """A choice of row is made where there is one, and only there."""
        return judged(moves) == (True, False) and all(
            judged([*moves[:seat], unchosen, *moves[seat + 1 :]])[1]
            for seat, move in enumerate(moves)
            if (unchosen := up_to_the_choice(move))
        )

    def whites(seat):
        lucky = sum(dice.white) in (sheets[seat].lucky_numbers or ())
        return [None, *(cell for cell in cells if lucky or may_be_rolled(cell, sum(dice.white)))]

    def by_seat(own, other):
        return (own, other) if active == 0 else (other, own)

    # The other player's choices depend on the active one's only through a lock, which takes some.
    others = [Move(w) for w in whites(1 - active) if is_legal(by_seat(Move(), Move(w)))]
    for white, color, first in product(whites(active), colors, (False, True)):
        own = Move(white, color, first)
        twice = white and color and white.forced_row and color.forced_row  # The reward comes once.
        if (color or not first) and not twice and is_legal(by_seat(own, Move())):
            yield from filter(is_legal, (by_seat(own, other) for other in others))


@every_layout
@both_rule_sets
def test_the_paths_through_the_options_are_exactly_the_legal_turns(layout, rules):
    for sheets, dice, active in late_positions(layout, rules):
        found = dict(paths(sheets, dice, active, layout=layout, rules=rules))

        assert found.keys() == set(legal_turns(sheets, dice, active, layout, rules))
        for moves, penalty in found.items():
            turn = validate_turn(sheets, dice, moves, active=active, layout=layout, rules=rules)
            assert turn.sheets[active].penalties == sheets[active].penalties + penalty


@every_layout
@both_rule_sets
def test_an_option_and_a_legal_move_foretell_what_they_do(layout, rules):
    judged_by = {"layout": layout, "rules": rules}
    for sheets, dice, active in late_positions(layout, rules):
        options = turn_options(sheets, dice, active=active, **judged_by)
        position = {"active": False, "locked": options.locked, **judged_by}
        for sheet, own in zip(sheets, options.white_options, strict=True):
            listed = legal_moves(sheet, dice, **position).moves[1:]
            for option, move in zip(own, listed, strict=True):
                made = validate_move(sheet, dice, Move(option.cross), **position)
                told = (made.score.total, made.locked != options.locked, made.game_over)
                assert (option.total, option.locks, option.ends_game) == told
                assert (move.total, move.locks, move.ends_game) == told
                assert (option.skipped, option.lucky) == (move.skipped, move.lucky)
                assert option.forced == move.forced == made.forced


@every_layout
@both_rule_sets
def test_any_marks_make_a_legal_sheet_and_only_open_cells_are_taken(layout, rules):
    judged_by, random = {"layout": layout, "rules": rules}, Random(1)
    cells = [Cross(name, n) for name, row in layout.tracks.items() for n in row.numbers]
    for _ in range(4):
        now = mark_sheet(blank(layout), **judged_by)
        while choices := [Cross(row, numbers[0]) for row, numbers in now.open.items() if numbers]:
            tried = random.choice(cells)
            taken = mark_sheet(now.sheet, tried, **judged_by).valid
            assert taken == (tried.number in now.open[tried.row])
            penalty = not now.game_over and random.random() < 0.04
            mark = {"penalty": True} if penalty else {"cross": random.choice(choices)}
            now = mark_sheet(now.sheet, **mark, **judged_by)
            scored = score_sheet(now.sheet, **judged_by)
            assert (scored.violations, scored.score) == ((), now.score)
        assert now.game_over


@pytest.mark.parametrize("layout", IN_ANY_ORDER, ids=lambda layout: layout.id)
@both_rule_sets
def test_every_played_sheet_can_be_marked(layout, rules):
    judged_by = {"layout": layout, "rules": rules}
    for seed, style in product(range(4), STYLES):
        game = simulate(seed, players=2, style=style, **judged_by)
        for final in replay(game, **judged_by).sheets:
            marked = remarked(final, layout, rules)
            assert (marked.rows, marked.penalties) == (final.rows, final.penalties)


@every_layout
def test_marking_a_games_crosses_in_their_order_gives_the_sheets_of_the_game(layout):
    judged_by = {"layout": layout, "rules": OFFICIAL}
    for seed, style in product(range(2), STYLES):
        game = simulate(seed, players=2, style=style, **judged_by)
        now = replay(game._replace(turns=()), **judged_by)
        for dice, moves in game.turns[:-1]:
            before, active = now.sheets, now.next_active
            white = [move.white for move in moves]
            so_far = turn_options(before, dice, active=active, white=white, **judged_by)
            after = validate_turn(before, dice, moves, active=active, **judged_by)
            for sheet, move, played in zip(before, moves, after.sheets, strict=True):
                sheet = mark_sheet(sheet, move.white, locked=now.locked, **judged_by).sheet
                sheet = mark_sheet(sheet, move.color, locked=so_far.locked, **judged_by).sheet
                assert sheet._replace(penalties=played.penalties) == played
            now = after


def remarked(final, layout, rules):
    """Mark a sheet afresh, leaving for last whatever can end the game."""
    judged_by = {"layout": layout, "rules": rules}
    wanted = [Cross(row, number) for row, numbers in final.rows.items() for number in numbers]
    now = mark_sheet(Sheet(variant=final.variant), **judged_by)
    for _ in range(min(final.penalties, layout.penalties_to_end - 1)):
        now = mark_sheet(now.sheet, penalty=True, **judged_by)
    while wanted:
        next_in_row = {cross.row: cross for cross in reversed(wanted)}.values()
        tries = {each: mark_sheet(now.sheet, each, **judged_by) for each in next_in_row}
        taken = [each for each in tries if tries[each].valid]
        cross = min(taken, key=lambda each: len(tries[each].locked))
        wanted.remove(cross)
        now = tries[cross]
    return mark_sheet(now.sheet, penalty=final.penalties > now.sheet.penalties, **judged_by).sheet


def test_after_the_end_only_the_last_turns_second_lock_is_taken():
    ended = Sheet({"red": (*READY, 12), "yellow": (*READY, 12), "green": (12, 11, 10, 9, 8)})
    for mark, rules, codes in (
        ({"cross": Cross("blue", 7)}, {}, [Code.GAME_OVER]),
        ({"penalty": True}, {}, [Code.GAME_OVER]),
        ({"cross": Cross("green", 2)}, {"rules": OFFICIAL}, [Code.GAME_OVER]),
        ({"cross": Cross("green", 2)}, {}, []),
    ):
        assert [each.code for each in mark_sheet(ended, **mark, **rules).violations] == codes


def test_rows_that_others_have_locked_are_lost_and_can_end_the_game():
    sheet = Sheet({"red": READY, "blue": (12, 9)})
    verdict = mark_sheet(sheet, locked=["blue"])
    assert (verdict.open["blue"], verdict.lost["blue"]) == ((), (11, 10, 8, 7, 6, 5, 4, 3, 2))
    ended = mark_sheet(sheet, Cross("red", 12), locked=["blue"])
    assert (ended.game_over, ended.locked) == (True, ("red", "blue"))
    assert not any(ended.open.values())


def test_a_mark_is_a_cross_or_a_penalty():
    with pytest.raises(MalformedError, match="not both"):
        mark_sheet(Sheet(), Cross("red", 2), penalty=True)


def test_a_fault_points_at_its_step():
    sheets = [Sheet(), Sheet({"red": [9]})]
    verdict = turn_options(
        sheets,
        Dice((2, 3), red=1),
        active=0,
        color=Cross("red", 3),
        white=[None, Cross("red", 5)],
        rules=OFFICIAL,
    )
    assert [(each.code, each.pointer) for each in verdict.violations] == [
        (Code.COLOR_BEFORE_WHITE, "/color"),
        (Code.NOT_LEFT_TO_RIGHT, "/white/1"),
    ]
    assert verdict.color_options is None


def test_a_move_that_prevents_anothers_stated_lock_is_not_listed_and_warned_of():
    sheet, others = Sheet({"red": READY}), LockedByOthers(in_white=["red"])
    position = {"active": True, "locked_by_others": others}
    early_lock = Move(color=Cross("red", 12), color_first=True)

    listed = [each.move for each in legal_moves(sheet, DOUBLE_SIX, **position).moves]
    verdict = validate_move(sheet, DOUBLE_SIX, early_lock, **position)

    assert Move(white=Cross("red", 12)) in listed
    assert not [move for move in listed if move.color == Cross("red", 12)]
    assert verdict.valid
    assert Code.PREVENTS_STATED_LOCK in [each.code for each in verdict.warnings]


def test_a_lucky_cross_is_marked_and_a_finished_turn_has_places():
    sheets, dice = [Sheet(lucky_numbers=(5, 8)), Sheet()], Dice((2, 3))
    longo = {"active": 0, "layout": LAYOUTS["longo"]}
    own, other = turn_options(sheets, dice, **longo).white_options

    assert {option.lucky for option in own if option.number != 5} == {True}
    assert {option.lucky for option in other} == {False}
    assert validate_turn(sheets, dice, [Move(), Move(other[0].cross)], **longo).places == (2, 1)
