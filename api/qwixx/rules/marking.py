"""Keeping a sheet without dice, one mark at a time, as a score pad does."""

from collections.abc import Sequence

from qwixx.rules import shape
from qwixx.rules.cross_faults import explain_cell
from qwixx.rules.crosses import cell_faults
from qwixx.rules.crossing import after_cross
from qwixx.rules.ending import ended_by, ending_fault
from qwixx.rules.findings import Finding, flaw, placed, split_findings
from qwixx.rules.known_layouts import CLASSIC
from qwixx.rules.layout import Layout
from qwixx.rules.marks import locked_rows, write_sheet
from qwixx.rules.play import Position
from qwixx.rules.rows import Track
from qwixx.rules.rule_sets import RELAXED, RuleSet
from qwixx.rules.scoring import score_marks
from qwixx.rules.sentences.words import gettext_noop
from qwixx.rules.turns import game_over, read_position
from qwixx.rules.values import Cross, Sheet
from qwixx.rules.verdicts import MarkVerdict


def mark_sheet(
    sheet: Sheet,
    cross: Cross | None = None,
    *,
    penalty: bool = False,
    locked: Sequence[str] = (),
    layout: Layout = CLASSIC,
    rules: RuleSet = RELAXED,
) -> MarkVerdict:
    """Add a cross or a penalty to a sheet, or neither, and list what can be crossed next.

    `locked` are the rows that other players have closed.
    """
    flaws = shape.sheet_flaws(sheet, "/sheet", layout, final=False)
    flaws += shape.lock_flaws(locked, "/locked", layout) + shape.cross_flaws(
        cross, "/cross", layout
    )
    if cross and penalty:
        flaws.append(flaw("/penalty", gettext_noop("Give a cross or a penalty, not both.")))
    shape.refuse(flaws)
    position, violations, warnings = read_position((sheet,), layout, rules, locked, alone=True)
    if cross:
        violations += _cross_faults(position, cross)
    elif penalty and position.ended_by():
        violations.append(game_over("/penalty", position))
    if cross and not violations:
        position.make(0, "/cross", cross, position.locked)
        violations, notes = split_findings(
            [remark.finding for remark in position.remarks], of_turn=True
        )
        warnings += notes
    if violations:
        return MarkVerdict(layout.id, rules.id, tuple(violations), tuple(warnings))
    marks = position.marks[0]
    position.penalties[0] += penalty
    return MarkVerdict(
        layout.id,
        rules.id,
        (),
        tuple(warnings),
        sheet=write_sheet(sheet, marks, position.penalties[0], layout),
        score=score_marks(layout, marks, position.penalties[0]),
        locked=layout.names(position.locked),
        game_over=bool(position.ended_by()),
        open={name: _open(position, row) for name, row in layout.tracks.items()},
        lost={name: _lost(position, row) for name, row in layout.tracks.items()},
        forced=position.forced_on(0),
    )


def _cross_faults(position: Position, cross: Cross) -> list[Finding]:
    layout, marks = position.layout, position.marks[0]
    codes = cell_faults(layout, layout.tracks[cross.row], cross.number, marks, position.locked)
    ending = None
    if not codes:
        after, _ = after_cross(layout, cross, marks, position.locked)
        ending = ending_fault(layout, position.rules, after, position.penalties[0], after)
    if position.ended_by() and (codes or ending or not _may_follow_the_end(position, cross)):
        return [game_over("/cross", position)]
    if ending:
        return placed([ending], "/cross")
    return [explain_cell(code, "/cross", cross, layout, marks) for code in codes]


def _may_follow_the_end(position: Position, cross: Cross) -> bool:
    """Tell whether a cross of the last turn cannot be marked before the lock that ends the game.

    A sheet does not show whether its last turn is over, so all others have to be. What remains,
    after the sheet's own locks, is a cross in a locking column, or one that forces a lock.
    """
    layout, row = position.layout, position.layout.tracks[cross.row]
    own_locks = len(locked_rows(layout, position.marks[0]))
    _, locked = after_cross(layout, cross, position.marks[0], position.locked)
    at_end = bool(row.bits[cross.number] & row.end_bits) or locked != position.locked
    return at_end and bool(ended_by(layout, own_locks, 0))


def _open(position: Position, row: Track) -> tuple[int, ...]:
    ahead = row.numbers[(position.marks[0][row.index] >> 1).bit_length() :]
    return tuple(n for n in ahead if not _cross_faults(position, Cross(row.name, n)))


def _lost(position: Position, row: Track) -> tuple[int, ...]:
    crossed = position.marks[0][row.index]
    reach = len(row.numbers) if position.locked & row.flag else crossed.bit_length()
    return row.crossed((1 << reach) - 1 & ~crossed)
