"""A game that ends in a table's sheets: found by the search, then checked by the referee."""

from collections.abc import Sequence
from typing import NamedTuple

from qwixx.rules.games import replay
from qwixx.rules.layout import Layout
from qwixx.rules.layout_fields import for_a_log
from qwixx.rules.play import PASS
from qwixx.rules.proofs.marks import TableMarks
from qwixx.rules.proofs.rewind import Step
from qwixx.rules.proofs.schedules import Schedules
from qwixx.rules.proofs.search import Search
from qwixx.rules.proofs.sheet_evidence import SheetEvidence
from qwixx.rules.rule_sets import RuleSet
from qwixx.rules.values import Cross, Dice, Game, Move, Sheet, Turn


class Proof(NamedTuple):
    """A game, and each sheet's seat in it."""

    game: Game
    seats: tuple[int, ...]


def prove(
    sheets: Sequence[Sheet],
    table: Sequence[SheetEvidence],
    layout: Layout,
    rules: RuleSet,
    ended_early: bool,
    quick: bool,
) -> Proof | None:
    """A legal game that ends in exactly these sheets, if the search finds one."""
    if not all(each.classic for each in table):
        return None
    # Sort the sheets, so that the order in which they were sent cannot change the answer.
    given = sorted(range(len(sheets)), key=lambda sheet: _content(sheets[sheet], layout))
    marks = TableMarks([sheets[sheet] for sheet in given], layout)
    schedules = Schedules([table[sheet] for sheet in given], layout, rules)
    found = Search(marks, rules).run(schedules, quick=quick)
    if found is None:
        return None

    schedule, steps = found
    seated = [given[sheet] for sheet in schedule.order]
    game = Game(
        players=tuple(sheets[sheet].player or f"Player {sheet + 1}" for sheet in seated),
        turns=tuple(
            Turn(_dice(marks, step), _moves(marks, schedule.order, step)) for step in steps
        ),
        first=0,
        **for_a_log([sheets[sheet] for sheet in seated]),
    )
    final = [sheets[sheet]._replace(player=None, claimed=None) for sheet in seated]
    # The search is not trusted: a game that the referee does not confirm is no proof.
    if not replay(game, final, require_end=not ended_early, layout=layout, rules=rules).valid:
        return None
    return Proof(game, tuple(seated.index(sheet) for sheet in range(len(sheets))))


def _content(sheet: Sheet, layout: Layout) -> tuple[list[list[int]], int]:
    return [sorted(sheet.rows.get(row, ())) for row in layout.tracks], sheet.penalties


def _moves(marks: TableMarks, order: Sequence[int], step: Step) -> tuple[Move, ...]:
    moves = dict.fromkeys(order, PASS)
    for mark in marks.within(step.white):
        moves[mark.sheet] = Move(Cross(mark.row, mark.number))
    for mark in marks.within(step.color):
        white = moves[mark.sheet].white
        moves[mark.sheet] = Move(white, Cross(mark.row, mark.number), step.color_first)
    return tuple(moves.values())


def _dice(marks: TableMarks, step: Step) -> Dice:
    """A roll with the step's white sum and color cross. The dice that no move uses are left out."""
    if not step.color:
        half = step.white_sum // 2
        return Dice((half, step.white_sum - half))
    color = marks.crosses[step.color]
    white = max(1, max(step.white_sum, color.number) - marks.layout.die_faces)
    return Dice((white, step.white_sum - white), **{color.die: color.number - white})
