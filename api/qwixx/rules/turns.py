"""Judging one turn of a whole table, from the sheets before it."""

from collections.abc import Iterable, Sequence

from qwixx.rules import shape, turn_faults
from qwixx.rules.findings import Finding, placed, split_findings
from qwixx.rules.known_layouts import CLASSIC
from qwixx.rules.layout import Layout
from qwixx.rules.marks import read_sheet, write_sheet
from qwixx.rules.play import Position, Remark
from qwixx.rules.rule_sets import RELAXED, RuleSet
from qwixx.rules.scoring import places, score_marks
from qwixx.rules.sheets import check_claims, on_sheet
from qwixx.rules.values import Dice, Evidence, Move, Score, Sheet
from qwixx.rules.verdicts import TurnVerdict


def validate_turn(
    sheets: Sequence[Sheet],
    dice: Dice,
    moves: Sequence[Move],
    *,
    active: int,
    layout: Layout = CLASSIC,
    rules: RuleSet = RELAXED,
) -> TurnVerdict:
    """Judge every player's move on one roll. `active` is the seat that rolled, counted from 0."""
    shape.refuse(
        shape.table_flaws(sheets, layout, final=False)
        + shape.seat_flaws(active, "/active", len(sheets))
        + shape.turn_flaws(dice, moves, len(sheets), layout)
    )
    position, violations, warnings = read_position(sheets, layout, rules)
    if position.ended_by():
        violations.append(game_over("/moves", position))
    else:
        found = locate(position.play(active, dice, moves))
        violations, notes = split_findings(violations + found, of_turn=True)
        warnings += notes
    if violations:
        return TurnVerdict(layout.id, rules.id, tuple(violations), tuple(warnings))

    endings, scores = position.ended_by(), scores_of(position, "rows")
    return TurnVerdict(
        layout.id,
        rules.id,
        (),
        tuple(warnings),
        sheets=sheets_of(position, sheets),
        scores=scores,
        locked=layout.names(position.locked),
        next_active=None if endings else (active + 1) % len(sheets),
        game_over=bool(endings),
        ended_by=endings,
        places=places([score.total for score in scores]),
        forced=tuple(map(position.forced_on, range(len(sheets)))),
    )


def read_position(
    sheets: Sequence[Sheet],
    layout: Layout,
    rules: RuleSet,
    locked: Sequence[str] = (),
    *,
    alone: bool = False,
) -> tuple[Position, list[Finding], list[Finding]]:
    """The position that these sheets show, with their violations and warnings.

    A sheet that is `alone` is the one at `/sheet`.
    """
    findings: list[Finding] = []
    all_marks, penalties = [], []
    closed = layout.flags(locked) if locked else 0
    for seat, sheet in enumerate(sheets):
        marks, own_locks, found = read_sheet(sheet, layout, rules)
        if found or sheet.claimed:
            found += check_claims(sheet, marks, layout)
            findings += on_sheet(found, None if alone else seat)
        closed |= own_locks
        all_marks.append(marks)
        penalties.append(sheet.penalties)
    violations, warnings = split_findings(findings)
    for mechanism in layout.hooks:
        for seat, sheet in enumerate(sheets):
            # The warnings of this hook are meant for final sheets.
            faults, _ = split_findings(mechanism.beside_locks(sheet, all_marks[seat], closed))
            violations += on_sheet(faults, None if alone else seat)
    return Position(layout, rules, all_marks, penalties, closed), violations, warnings


def game_over(at: str, position: Position) -> Finding:
    locked = position.layout.names(position.locked)
    return turn_faults.game_over(at, position.ended_by(), locked, max(position.penalties))


def locate(remarks: Iterable[Remark], turn: int | None = None) -> list[Finding]:
    """Place a turn's findings in the request."""
    findings = []
    for seat, finding in remarks:
        at, place = "", {}
        if turn is not None:
            at, place = f"/game/turns/{turn}", {"turn": turn}
        if seat is not None:
            at, place = f"{at}/moves/{seat}", {**place, "seat": seat}
        findings += placed([finding], at, **place)
    return findings


def sheets_of(position: Position, before: Sequence[Sheet]) -> tuple[Sheet, ...]:
    return tuple(
        write_sheet(sheet, marks, penalties, position.layout)
        for sheet, marks, penalties in zip(before, position.marks, position.penalties, strict=True)
    )


def scores_of(position: Position, evidence: Evidence) -> tuple[Score, ...]:
    return tuple(
        score_marks(position.layout, marks, penalties, evidence)
        for marks, penalties in zip(position.marks, position.penalties, strict=True)
    )
