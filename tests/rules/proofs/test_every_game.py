"""On pads so small that every game can be played, verdicts are compared with the truth."""

from collections import Counter
from itertools import combinations_with_replacement, product

import pytest

from qwixx.rules import BonusRow, Dice, Layout, Move, Row, Sheet, adjudicate, score_sheet
from qwixx.rules.crossing import after_cross
from qwixx.rules.open_crosses import color_options, white_options
from qwixx.rules.play import Position, is_legal
from qwixx.rules.proofs.adjudication import adjudicate_table
from tests.support.rules import both_rule_sets
from tests.support.tables import thinner_evidence


def tiny(*rows, **more):
    settings = {"die_faces": 2, "crosses_to_lock": 1, "penalties_to_end": 2, **more}
    return Layout(id="tiny", name="Tiny", description="For tests.", rows=rows, **settings)


# Each is a layout, a number of players and the lucky numbers that all of them have.
TABLES = {
    "three rows and mixed dice": (
        tiny(Row.of("red", (2, 4), "GR"), Row.of("yellow", (3, 4)), Row.of("green", (3, 2), "RG")),
        2,
        (),
    ),
    "three players": (tiny(Row.of("red", (2, 4)), Row.of("green", (3, 2))), 3, ()),
    "a bonus row": (
        tiny(
            Row.of("red", (2, 4)),
            Row.of("yellow", (2, 4)),
            bonus_rows=(BonusRow("red_yellow", (2, 4), ("red", "yellow")),),
            score_cap=4,
        ),
        2,
        (),
    ),
    "two locking cells and a lucky number": (
        tiny(
            Row.of("red", (2, 3, 4)), Row.of("green", (4, 3, 2)), locking_cells=2, lucky_numbers=1
        ),
        2,
        (2,),
    ),
}


def rolls(layout):
    """One colored die at most is used in a turn, so they can all show the same."""
    faces = range(1, layout.die_faces + 1)
    return [
        Dice(white, *[pips] * 4)
        for white in combinations_with_replacement(faces, 2)
        for pips in faces
    ]


def active_moves(position, dice):
    """All moves that the first seat might make. The referee has the last word on them."""
    layout, marks, locked = position.layout, position.marks[0], position.locked
    for white in [None, *white_options(layout, marks, locked, dice)]:
        after = after_cross(layout, white, marks, locked)
        yield from (Move(white, color) for color in [None, *color_options(layout, *after, dice)])
    for color in color_options(layout, marks, locked, dice) if position.rules.either_order else ():
        after = after_cross(layout, color, marks, locked)
        for white in [None, *white_options(layout, *after, dice)]:
            yield Move(white, color, color_first=True)


def turns(position):
    """Each set of moves, with one roll that offers it."""
    layout, found = position.layout, {}
    for dice in rolls(layout):
        others = [
            [Move(), *map(Move, white_options(layout, marks, position.locked, dice))]
            for marks in position.marks[1:]
        ]
        found.update(dict.fromkeys(product(active_moves(position, dice), *others), dice))
    return found.items()


def play_every_game(layout, rules, players, lucky):
    """Each table that any game reaches, in no seat order, and whether its game is over."""
    start = Position.at_start(layout, rules, [Sheet(lucky_numbers=lucky)] * players)
    reached, waiting = {sheets_at(start): False}, [start]
    while waiting:
        position = waiting.pop()
        for moves, dice in turns(position):
            after = position.copy()
            if not is_legal(after.play(0, dice, moves)):
                continue
            # The table turns, so that it is always the first seat's roll.
            after.marks.append(after.marks.pop(0))
            after.penalties.append(after.penalties.pop(0))
            if (table := sheets_at(after)) not in reached:
                reached[table] = bool(after.ended_by())
                waiting += [] if reached[table] else [after]
    return {tuple(sorted(table)): over for table, over in reached.items()}


def sheets_at(position):
    rows = [tuple(marks[: len(position.layout.tracks)]) for marks in position.marks]
    return tuple(zip(rows, position.penalties, strict=True))


def legal_sheets(layout, rules, lucky):
    rows = layout.tracks.values()
    every_marks = product(*(range(1 << len(row.numbers)) for row in rows))
    for marks, penalties in product(every_marks, range(layout.penalties_to_end + 1)):
        crossed = {row.name: row.crossed(marks[row.index]) for row in rows}
        sheet = Sheet(crossed, penalties, lucky_numbers=lucky)
        if score_sheet(sheet, layout=layout, rules=rules).valid:
            yield (marks, penalties), sheet


@both_rule_sets
@pytest.mark.parametrize(("layout", "players", "lucky"), TABLES.values(), ids=TABLES)
def test_no_table_on_a_tiny_pad_gets_a_wrong_answer(layout, players, lucky, rules):
    reached = play_every_game(layout, rules, players, lucky)
    sheets = dict(legal_sheets(layout, rules, lucky))
    assert {sheet for table in reached for sheet in table} <= sheets.keys()

    answers = Counter()
    for index, table in enumerate(combinations_with_replacement(sorted(sheets), players)):
        given = [sheets[each] for each in table]
        ended_early = reached.get(table) is False or index % 2 == 0
        verdict = adjudicate_table(given, layout, rules, ended_early, quick=False)
        assert verdict.reachability != ("impossible" if table in reached else "possible"), given
        answers[verdict.reachability] += 1
        if reached.get(table) is False:
            assert not adjudicate_table(given, layout, rules, quick=False).valid, given
        elif table in reached:
            tallies = [
                thinner_evidence(sheet, score)[(index + seat) % 4]
                for seat, (sheet, score) in enumerate(zip(given, verdict.scores, strict=True))
            ]
            assert adjudicate(tallies, layout=layout, rules=rules).valid, tallies
    assert answers["undecided"] < answers.total() / 10
