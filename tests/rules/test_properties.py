"""Seeded properties, over every layout and both rule sets."""

import json
from itertools import product
from random import Random

import pytest

from qwixx.rules import (
    OFFICIAL,
    RELAXED,
    Cross,
    Dice,
    LockedByOthers,
    Move,
    Sheet,
    Tally,
    adjudicate,
    legal_moves,
    replay,
    score_sheet,
    turn_options,
    validate_move,
    validate_turn,
)
from qwixx.rules.simulation import STYLES, simulate, some_blank_sheet
from qwixx.rules.values import cross_of
from tests.support.naive_referee import BOXES, CHAINS, cells, naive_turn
from tests.support.rules import both_rule_sets, every_cross, every_layout, may_be_rolled
from tests.support.tables import thinner_evidence

pytestmark = [every_layout, both_rule_sets]
NOT_LISTED = {"prevents_stated_lock", "forced_row_assumed"}


def games(layout, rules):
    for players, style in product(range(2, 6), STYLES):
        yield simulate(players, players=players, layout=layout, rules=rules, style=style)


def tense_sheet(random, layout):
    """A legal sheet whose rows are often ready to lock."""
    rows = {}
    for row in layout.rows:
        plain = [cell.number for cell in row.cells[: -layout.locking_cells]]
        count = random.choice([0, 1, *[layout.crosses_to_lock + each for each in (-1, 0, 0, 1)]])
        rows[row.name] = random.sample(plain[: count + random.choice([0, 2, 9])], count)
    for bonus in layout.bonus_rows:
        beside = sorted({number for name in bonus.neighbors for number in rows[name]})
        rows[bonus.name] = random.sample(beside, min(len(beside), random.randrange(2)))
    faces = layout.die_faces
    lucky = random.sample([2, 3, faces + 1, 2 * faces - 1, 2 * faces], layout.lucky_numbers)
    paper = Sheet(rows, random.choice([0, 3]), lucky_numbers=lucky)
    return paper if layout.lucky_numbers else with_layout_fields(random, paper, layout)


def with_layout_fields(random, paper, layout):
    rows, variant = paper.rows, some_blank_sheet(random, layout).variant
    paper = paper._replace(variant=variant)
    if layout.id == "chain":
        for pair in map(cells, CHAINS[variant].split()):
            if any(number in rows[row] for row, number in pair):
                rows |= {row: list({*rows[row], number}) for row, number in pair}
    if layout.id == "x-change":
        return paper._replace(swaps=random.sample(range(1, 8), random.randrange(2)))
    if layout.id == "double-a":
        return paper._replace(doubles={row: numbers[::4] for row, numbers in rows.items()})
    if layout.id == "bonus-a":
        boxes = sum(number in rows[row] for row, number in BOXES)
        return paper._replace(bar=range(1, boxes + 1))
    return paper


def tense_table(random, layout):
    """Three such sheets, the last one perhaps with a lock, and a roll that favors the row ends."""
    sheets = [tense_sheet(random, layout) for _ in range(3)]
    row = random.choice(layout.rows)
    crossed = sheets[2].rows[row.name]
    if len(crossed) >= layout.crosses_to_lock:
        crossed.append(row.cells[-1].number)
    faces = range(1, layout.die_faces + 1)
    pips = random.choices(random.choice([faces, faces[:2], faces[-2:], faces[-1:]]), k=6)
    return sheets, Dice((pips[0], pips[1]), *pips[2:])


def some_move(random, paper, dice, active, layout):
    """Mostly a move that is legal on this sheet alone, at times bent a little."""
    made = random.choice(legal_moves(paper, dice, active=active, layout=layout).moves).move
    stray = Cross(random.choice(layout.row_names), sum(dice.white) + random.randint(-2, 2))
    bends = [{"white": stray}, {"color": stray}, {"color_first": True}, {"color_first": False}]
    if "swap" in layout.fields:
        swapped = cross_of(*stray, swap=random.randint(1, 9))
        bends += [{"white": swapped}, {"color": swapped}]
    if "forced_row" in layout.fields and made.white:
        bends += [{"white": cross_of(*made.white[:2], forced_row=stray.row)}] * 2
    return made._replace(**random.choice(bends)) if random.random() < 0.2 else made


@pytest.fixture
def turns(layout):
    random = Random(layout.id)
    tables = [tense_table(random, layout) for _ in range(300)]
    return [
        (sheets, dice, [some_move(random, s, dice, n == 0, layout) for n, s in enumerate(sheets)])
        for sheets, dice in tables
    ]


def test_turns_are_judged_as_a_naive_referee_judges_them(layout, rules, turns):
    outcomes = set()
    for sheets, dice, moves in turns:
        verdict = validate_turn(sheets, dice, moves, active=0, layout=layout, rules=rules)
        expected = naive_turn(sheets, 0, dice, moves, layout, official=rules is OFFICIAL)
        assert verdict.valid == (expected is not None), (sheets, dice, moves)
        json.dumps(verdict.violations + verdict.warnings)
        outcomes.add(verdict.game_over)
        if not verdict.valid:
            assert {each.code for each in verdict.warnings} <= {"forced_row_assumed"}
            continue
        assert expected == (
            [{name: set(row) for name, row in each.rows.items()} for each in verdict.sheets],
            [each.penalties for each in verdict.sheets],
            [score.total for score in verdict.scores],
            verdict.game_over,
        )
        official = naive_turn(sheets, 0, dice, moves, layout, official=True)
        assert ("not_official" in [each.code for each in verdict.warnings]) == (
            official != expected
        )
        assert_each_move_alone_agrees(verdict, sheets, dice, moves, layout, rules)
    assert outcomes == {None, False, True}


def assert_each_move_alone_agrees(verdict, sheets, dice, moves, layout, rules):
    ends = {(row.name, c.number) for row in layout.rows for c in row.cells[-layout.locking_cells :]}
    locked = [row for row, number in ends if number in sheets[2].rows[row]]
    active = moves[0]
    first = active.color if active.color_first else None
    so_far = {"active": 0, "color": first, "layout": layout, "rules": rules}
    before_white = turn_options(sheets, dice, **so_far)
    after_white = turn_options(sheets, dice, white=[each.white for each in moves], **so_far)
    for seat, made in enumerate(moves):
        by_others = LockedByOthers(
            before_white.locked if seat else (),
            [
                row
                for row, number in ends
                for other, paper in enumerate(after_white.sheets)
                if other != seat and number in paper.rows[row] and row not in before_white.locked
            ],
        )
        options = {
            "locked": locked,
            "locked_by_others": by_others,
            "layout": layout,
            "rules": rules,
        }
        alone = validate_move(sheets[seat], dice, made, active=seat == 0, **options)
        assert (alone.sheet, alone.score) == (verdict.sheets[seat], verdict.scores[seat])
        if seat == 0:
            assert (alone.locked, alone.game_over) == (verdict.locked, verdict.game_over)
            own = [each for each in verdict.warnings if each.details["seat"] == 0]
            assert len(alone.warnings) == len(own)
        assert alone.forced == verdict.forced[seat]


def test_the_move_list_holds_exactly_the_moves_that_the_validator_accepts(layout, rules):
    random = Random(layout.id + rules.id)
    colors = [row.name for row in layout.rows]
    crosses = every_cross(layout)
    for active in [True] * 10 + [False] * 20:
        (paper, *_), dice = tense_table(random, layout)
        locked, early, late = ([row][: random.randrange(2)] for row in random.sample(colors, 3))
        by_others = LockedByOthers([] if active or rules is OFFICIAL else early, late)
        options = {"active": active, "locked": locked, "locked_by_others": by_others}
        options |= {"layout": layout, "rules": rules}
        lucky = sum(dice.white) in paper.lucky_numbers
        whites = [each for each in crosses if lucky or may_be_rolled(each, sum(dice.white))]
        sums = {white + pips for white in dice.white for pips in dice[1:]}
        colored = [each for each in crosses if active and each.number in sums and not each.swap]

        accepted = {}
        for white, color in product([None, *whites], [None, *colored]):
            if white and color and white.forced_row and color.forced_row:
                continue  # The reward that takes a choice comes once.
            for made in Move(white, color), Move(white, color, True):
                verdict = validate_move(paper, dice, made, **options)
                if verdict.valid and not NOT_LISTED & {each.code for each in verdict.warnings}:
                    # Naming the only row that forced crosses can go in makes no other move.
                    key = (
                        white and (white[:2], white.swap),
                        color and color[:2],
                        repr(verdict.sheet),
                    )
                    accepted.setdefault(key, (made, verdict.penalty, verdict.score.total))
        listed = legal_moves(paper, dice, **options).moves
        assert {(each.move, each.penalty, each.total) for each in listed} == {*accepted.values()}
        assert len(listed) == len(accepted)


def test_every_simulated_game_replays_to_sheets_that_are_accepted_on_any_evidence(layout, rules):
    options = {"layout": layout, "rules": rules}
    for game in games(layout, rules):
        verdict = replay(game, require_end=True, **options)
        assert verdict.valid
        assert rules is RELAXED or not verdict.warnings
        assert replay(game, verdict.sheets, **options).valid
        table = adjudicate(verdict.sheets, **options)
        assert table.violations == table.warnings == ()
        for paper, score in zip(verdict.sheets, verdict.scores, strict=True):
            for final in (paper, *thinner_evidence(paper, score)):
                checked = score_sheet(final, **options)
                assert (checked.violations, checked.score.total) == ((), score.total)


def test_nonsense_gets_a_verdict_and_never_an_exception(layout, rules):
    random = Random(layout.id)
    options = {"layout": layout, "rules": rules}

    def number():
        return random.randint(-1, 2 * layout.die_faces + 1)

    def cross():
        swap = number() if "swap" in layout.fields else None
        return random.choice([None, cross_of(random.choice(layout.row_names), number(), swap)])

    for _ in range(150):
        rows = {row: [number() for _ in range(random.randrange(9))] for row in layout.row_names}
        claimed = {"red": number(), "total": number()}
        paper = tense_sheet(random, layout)._replace(rows=rows, locks=["red"], claimed=claimed)
        stray = {
            "swaps": rows["red"],
            "bar": [number(), *rows["red"]],
            "doubles": {"red": rows["blue"]},
        }
        paper = paper._replace(**{name: stray[name] for name in layout.fields.intersection(stray)})
        dice = Dice((number() // 2, number() // 2), *random.choices([None, 0, 1, 6], k=4))
        moves = [Move(cross(), cross(), random.random() < 0.5) for _ in range(2)]
        counts = {row.name: number() for row in layout.rows}
        extras = {line.name: number() for line in layout.printing.score_lines}
        tally = Tally(counts, penalties=random.randrange(6), claimed=claimed, extras=extras)
        for verdict in (
            validate_turn([paper, paper], dice, moves, active=1, **options),
            legal_moves(paper, dice, active=True, **options),
            score_sheet(tally, **options),
        ):
            assert all(each.message.endswith(".") for each in verdict.violations)
            json.dumps(verdict.violations + verdict.warnings)
