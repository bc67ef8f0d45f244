"""A game that ends in a table's sheets: built or searched for, then checked by the referee."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from qwixx.rules.findings import MalformedError
from qwixx.rules.games import replay
from qwixx.rules.layout_fields import for_a_log
from qwixx.rules.proofs.construction import construct
from qwixx.rules.proofs.drafts import barest_draft, drafts, with_crosses
from qwixx.rules.proofs.effort import Effort
from qwixx.rules.proofs.marks import TableMarks
from qwixx.rules.proofs.objections import FinalTable, objections
from qwixx.rules.proofs.outlines import Outlines, outline_of_crosses, outlines_of
from qwixx.rules.proofs.rewind import Step
from qwixx.rules.proofs.rolls import Playthrough, roll
from qwixx.rules.proofs.schedules import Schedules
from qwixx.rules.proofs.search import Search
from qwixx.rules.proofs.sheet_evidence import SheetEvidence, read_evidence
from qwixx.rules.values import Cross, Dice, Game, Move, Tally, Turn

_DRAFTS_SEARCHED = 3


class Proof(NamedTuple):
    """A game, and each sheet's seat in it."""

    game: Game
    seats: tuple[int, ...]


def prove(
    table: FinalTable, evidence: Sequence[SheetEvidence], effort: Effort, *, thorough: bool = True
) -> Proof | None:
    """A legal game that ends in these sheets, which nothing rules out, if one is found."""
    if not all(each.classic for each in evidence):
        return None
    given = table.in_fixed_order()
    ordered = table._replace(sheets=[table.sheets[sheet] for sheet in given])
    for order, turns in _games(ordered, [evidence[sheet] for sheet in given], effort, thorough):
        if proof := _confirmed(table, [given[sheet] for sheet in order], turns):
            return proof
    return None


def _confirmed(table: FinalTable, seated: Sequence[int], turns: Sequence[Turn]) -> Proof | None:
    """Replay a game. Whatever found it is not trusted: only the referee makes it a proof."""
    sheets, layout, rules, ended_early = table
    game = Game(
        players=tuple(sheets[sheet].player or f"Player {sheet + 1}" for sheet in seated),
        turns=tuple(turns),
        first=0,
        **for_a_log([sheets[sheet] for sheet in seated]),
    )
    final = [sheets[sheet]._replace(player=None, claimed=None) for sheet in seated]
    try:
        verdict = replay(game, final, require_end=not ended_early, layout=layout, rules=rules)
    except MalformedError:
        return None  # A tally may leave out what a log needs, such as its variant.
    if not verdict.valid:
        return None
    return Proof(game, tuple(seated.index(sheet) for sheet in range(len(sheets))))


def _games(
    table: FinalTable, evidence: Sequence[SheetEvidence], effort: Effort, thorough: bool
) -> Iterator[Playthrough]:
    """Yield the games to try, the cheapest first. Few tables need more than one that is built."""
    sheets, layout, _, ended_early = table
    if table.tallies():
        outlines = [outlines_of(*each, layout) for each in zip(sheets, evidence, strict=True)]
        barest = barest_draft(outlines, layout, ended_early) if _is_only_totals(table) else None
        if barest and (built := construct(sheets, barest, layout, effort)):
            yield built
        found = _for_figures(table, outlines, effort, thorough)
    else:
        draft = [outline_of_crosses(sheet, layout) for sheet in table.whole_sheets()]
        if built := construct(sheets, draft, layout, effort):
            yield built
        found = _searched(table, evidence, effort, thorough)
    if found:
        yield found


def _is_only_totals(table: FinalTable) -> bool:
    """Whether each sheet's crosses are bound by a total alone, with no row or mechanism to fit."""
    totals = (isinstance(sheet, Tally) and sheet.total is not None for sheet in table.sheets)
    return not table.layout.hooks and all(totals)


def _for_figures(
    table: FinalTable, outlines: Sequence[Outlines], effort: Effort, thorough: bool
) -> Playthrough | None:
    """Build a game for each draft in turn. Failing that, make up crosses and search."""
    sheets, layout, rules, ended_early = table
    unbuilt = []
    for draft in drafts(outlines, layout, ended_early):
        if found := construct(sheets, draft, layout, effort):
            return found
        unbuilt.append(draft)

    searched = 0
    for draft in unbuilt:
        crossed = table._replace(sheets=with_crosses(sheets, draft, layout))
        shown = read_evidence(crossed.sheets, layout, rules)
        effort.spend(table.steps_to_check())
        if not objections(crossed, shown):
            if found := _searched(crossed, shown, effort, thorough and not searched):
                return found
            searched += 1
            if searched == _DRAFTS_SEARCHED:
                break
    return None


def _searched(
    table: FinalTable, evidence: Sequence[SheetEvidence], effort: Effort, thorough: bool
) -> Playthrough | None:
    _, layout, rules, _ = table
    marks = TableMarks(table.whole_sheets(), layout)
    found = Search(marks, rules, effort).run(Schedules(evidence, layout, rules), thorough=thorough)
    if found is None:
        return None
    (order, _), steps = found
    return Playthrough(
        order, [Turn(_dice(marks, step), _moves(marks, order, step)) for step in steps]
    )


def _moves(marks: TableMarks, order: Sequence[int], step: Step) -> tuple[Move, ...]:
    moves = dict.fromkeys(order, Move())
    for mark in marks.within(step.white):
        moves[mark.sheet] = Move(Cross(mark.row, mark.number))
    for mark in marks.within(step.color):
        white = moves[mark.sheet].white
        moves[mark.sheet] = Move(white, Cross(mark.row, mark.number), step.color_first)
    return tuple(moves.values())


def _dice(marks: TableMarks, step: Step) -> Dice:
    mark = marks.crosses.get(step.color)
    return roll(step.white_sum, (mark.die, mark.number) if mark else None, marks.layout.die_faces)
