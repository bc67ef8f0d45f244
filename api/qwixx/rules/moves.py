"""One player's move, seen from their own sheet: judge it, or list all that are legal."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from qwixx.rules import shape, turn_faults
from qwixx.rules.crosses import skipped
from qwixx.rules.crossing import after_cross
from qwixx.rules.findings import Code, Finding, Flaw, placed, split_findings
from qwixx.rules.known_layouts import CLASSIC
from qwixx.rules.layout import Layout
from qwixx.rules.marks import locked_rows, write_sheet
from qwixx.rules.open_crosses import color_options, is_lucky, white_options
from qwixx.rules.play import Position, Remark, is_legal
from qwixx.rules.rule_sets import RELAXED, RuleSet
from qwixx.rules.scoring import score_marks
from qwixx.rules.turns import game_over, read_position
from qwixx.rules.values import Cross, Dice, LockedByOthers, Move, Sheet
from qwixx.rules.verdicts import LegalMove, LegalMovesVerdict, MoveVerdict


class _Others(NamedTuple):
    """The rows that the other players lock in this turn, and the findings about those locks."""

    before_white: int = 0
    in_white: int = 0
    findings: tuple[Finding, ...] = ()


_NOBODY = _Others()
# A move with one of these warnings is legal, but is not offered.
_NOT_LISTED = (Code.PREVENTS_STATED_LOCK, Code.FORCED_ROW_ASSUMED)


def validate_move(
    sheet: Sheet,
    dice: Dice,
    move: Move,
    *,
    active: bool,
    locked: Sequence[str] = (),
    locked_by_others: LockedByOthers | None = None,
    layout: Layout = CLASSIC,
    rules: RuleSet = RELAXED,
) -> MoveVerdict:
    """Judge all that one player does in a turn, and give their sheet after it.

    `active` says whether this player rolled. `locked` are the rows closed before this turn; the
    sheet's own locks need not be repeated there.
    """
    flaws = _flaws(sheet, dice, locked, locked_by_others, layout)
    shape.refuse(flaws + shape.move_flaws(move, "/move", layout))
    position, violations, warnings = read_position((sheet,), layout, rules, locked, alone=True)
    if position.ended_by():
        violations.append(game_over("/move", position))
        return MoveVerdict(layout.id, rules.id, tuple(violations), tuple(warnings))

    before_white, in_white, findings = _others(locked_by_others, active, position)
    for seat, finding in position.play(
        0 if active else None, dice, (move,), before_white, in_white
    ):
        findings += tuple(placed([finding], "" if seat is None else "/move"))
    if findings:
        faults, notes = split_findings([*violations, *findings], of_turn=True)
        violations, warnings = faults, warnings + notes
    if violations:
        return MoveVerdict(layout.id, rules.id, tuple(violations), tuple(warnings))

    marks, penalties = position.marks[0], position.penalties[0]
    return MoveVerdict(
        layout.id,
        rules.id,
        (),
        tuple(warnings),
        write_sheet(sheet, marks, penalties, layout),
        score_marks(layout, marks, penalties),
        penalties > sheet.penalties,
        layout.names(position.locked),
        bool(position.ended_by()),
        position.forced_on(0),
    )


def legal_moves(
    sheet: Sheet,
    dice: Dice,
    *,
    active: bool,
    locked: Sequence[str] = (),
    locked_by_others: LockedByOthers | None = None,
    layout: Layout = CLASSIC,
    rules: RuleSet = RELAXED,
) -> LegalMovesVerdict:
    """List each move that `validate_move` accepts once, starting with the pass.

    A move has `color_first` only if the other way round is illegal or ends differently. A colored
    die that is left out of the roll offers no cross. A move that would make a lock in
    `locked_by_others` impossible is left out, and so is one that leaves a choice open.
    """
    shape.refuse(_flaws(sheet, dice, locked, locked_by_others, layout))
    position, violations, warnings = read_position((sheet,), layout, rules, locked, alone=True)
    if position.ended_by():
        violations.append(game_over("/sheet", position))
        return LegalMovesVerdict(layout.id, rules.id, tuple(violations), tuple(warnings))

    others = _others(locked_by_others, active, position)
    position.check_dice(dice)
    about_dice = [remark.finding for remark in position.remarks]
    violations, notes = split_findings([*violations, *others.findings, *about_dice], of_turn=True)
    moves = () if violations else tuple(_legal(position, dice, active, others))
    return LegalMovesVerdict(layout.id, rules.id, tuple(violations), (*warnings, *notes), moves)


def _legal(position: Position, dice: Dice, active: bool, others: _Others) -> Iterator[LegalMove]:
    """Keep the candidate moves that are legal.

    Each is played on a copy of the position, so that this list and `validate_move` cannot disagree.
    """
    layout = position.layout
    own_locks = locked_rows(layout, position.marks[0])
    for white, color in _candidates(position, dice, active, others):
        listed = None
        for color_first in (False, True) if color else (False,):
            move, after = Move(white, color, color_first), position.copy()
            seat = 0 if active else None
            remarks = after.play(seat, dice, (move,), others.before_white, others.in_white)
            marks, penalties = after.marks[0], after.penalties[0]
            if marks != listed and (not remarks or _is_listed(remarks)):
                listed = marks
                yield LegalMove(
                    move,
                    penalty=penalties > position.penalties[0],
                    skipped=skipped(layout, position.marks[0], marks, position.locked),
                    total=score_marks(layout, marks, penalties).total,
                    locks=locked_rows(layout, marks) != own_locks,
                    ends_game=bool(after.ended_by()),
                    lucky=white is not None and is_lucky(white, dice),
                    forced=after.forced_on(0),
                )
                if not layout.hooks:
                    break  # Only a mechanism can make the order matter.


def _is_listed(remarks: Sequence[Remark]) -> bool:
    return is_legal(remarks) and not any(each.finding.code in _NOT_LISTED for each in remarks)


def _candidates(
    position: Position, dice: Dice, active: bool, others: _Others
) -> Iterator[tuple[Cross | None, Cross | None]]:
    """Each pair of crosses that might be legal: those open now, or once the other is made."""
    layout, marks = position.layout, position.marks[0]
    locked = position.locked | others.before_white
    whites: list[Cross | None] = [None, *white_options(layout, marks, locked, dice)]
    if not active:
        yield from product(whites, [None])
        return

    pairs: list[tuple[Cross | None, Cross | None]] = []
    for white in whites:
        after, closed = after_cross(layout, white, marks, locked)
        colors = color_options(layout, after, closed | others.in_white, dice)
        pairs += product([white], [None, *colors])
    for color in color_options(layout, marks, locked, dice):
        after, closed = after_cross(layout, color, marks, locked)
        pairs += product([None, *white_options(layout, after, closed, dice)], [color])
    yield from dict.fromkeys(pairs)


def _others(others: LockedByOthers | None, active: bool, position: Position) -> _Others:
    """Check the other players' locks against the order of a turn, but not against the dice."""
    if others is None:
        return _NOBODY
    layout = position.layout
    before_white = layout.flags(others.before_white) & ~position.locked
    in_white = layout.flags(others.in_white)
    if not before_white:
        return _Others(0, in_white)
    finding = turn_faults.locked_before_white(layout.names(before_white), active, position.rules)
    return _Others(before_white, in_white, (finding,))


def _flaws(
    sheet: Sheet, dice: Dice, locked: Sequence[str], others: LockedByOthers | None, layout: Layout
) -> list[Flaw]:
    flaws = shape.sheet_flaws(sheet, "/sheet", layout, final=False) + shape.dice_flaws(dice)
    if locked:
        flaws += shape.lock_flaws(locked, "/locked", layout)
    if others:
        flaws += shape.lock_flaws(others.before_white, "/locked_by_others/before_white", layout)
        flaws += shape.lock_flaws(others.in_white, "/locked_by_others/in_white", layout)
    return flaws
