"""A turn step by step: what each player at a table may cross next."""

from collections.abc import Iterable, Sequence

from qwixx.rules import shape
from qwixx.rules.crosses import skipped
from qwixx.rules.crossing import Crossing
from qwixx.rules.ending import ended_by
from qwixx.rules.findings import Finding, placed, split_findings
from qwixx.rules.known_layouts import CLASSIC
from qwixx.rules.layout import Layout
from qwixx.rules.open_crosses import color_options, is_lucky, white_options
from qwixx.rules.play import Position, Remark
from qwixx.rules.rule_sets import RELAXED, RuleSet
from qwixx.rules.scoring import score_marks
from qwixx.rules.turns import game_over, read_position, scores_of, sheets_of
from qwixx.rules.values import Cross, Dice, Sheet
from qwixx.rules.verdicts import CrossOption, TurnOptionsVerdict


def turn_options(
    sheets: Sequence[Sheet],
    dice: Dice,
    *,
    active: int,
    white: Sequence[Cross | None] | None = None,
    color: Cross | None = None,
    layout: Layout = CLASSIC,
    rules: RuleSet = RELAXED,
) -> TurnOptionsVerdict:
    """List the crosses that are open at this point of a turn. `sheets` are from before the turn.

    `white` is the white action, a cross or None for each seat, once it is over. `color` is a color
    cross that was made before it. When all is chosen, `validate_turn` finishes the turn.
    """
    shape.refuse(
        shape.table_flaws(sheets, layout, final=False)
        + shape.seat_flaws(active, "/active", len(sheets))
        + shape.dice_flaws(dice)
        + ([] if white is None else shape.white_action_flaws(white, len(sheets), layout))
        + shape.cross_flaws(color, "/color", layout)
    )
    position, violations, warnings = read_position(sheets, layout, rules)
    if position.ended_by():
        violations.append(game_over("/sheets", position))
    else:
        remarks = position.begin_turn(active, dice, color, white)
        violations, notes = split_findings(violations + _locate(remarks), of_turn=True)
        warnings += notes
    if violations:
        return TurnOptionsVerdict(layout.id, rules.id, tuple(violations), tuple(warnings))
    cut_off = position.is_cut_off()
    color_is_open = not (color or cut_off) and (white is not None or rules.either_order)
    seats = range(len(sheets))
    return TurnOptionsVerdict(
        layout.id,
        rules.id,
        (),
        tuple(warnings),
        white_options=tuple(_white(position, s, dice) for s in seats) if white is None else None,
        color_options=_color(position, active, dice) if color_is_open else (),
        penalty=not (color or (white and white[active]) or cut_off),
        sheets=sheets_of(position, sheets),
        scores=scores_of(position, "rows"),
        locked=layout.names(position.locked),
        forced=tuple(map(position.forced_on, seats)),
    )


def _white(position: Position, seat: int, dice: Dice) -> tuple[CrossOption, ...]:
    crosses = white_options(position.layout, position.marks[seat], position.locked, dice)
    return tuple(_option(position, seat, each, lucky=is_lucky(each, dice)) for each in crosses)


def _color(position: Position, seat: int, dice: Dice) -> tuple[CrossOption, ...]:
    crosses = color_options(position.layout, position.marks[seat], position.locked, dice)
    return tuple(_option(position, seat, each, lucky=False) for each in crosses)


def _option(position: Position, seat: int, cross: Cross, *, lucky: bool) -> CrossOption:
    layout, before = position.layout, position.marks[seat]
    made = Crossing(layout, cross, before.copy(), position.locked)
    return CrossOption(
        cross.row,
        cross.number,
        skipped=skipped(layout, before, made.marks, position.locked),
        locks=bool(made.locks),
        ends_game=bool(ended_by(layout, (position.locked | made.locks).bit_count(), 0)),
        total=score_marks(layout, made.marks, position.penalties[seat]).total,
        lucky=lucky,
        forced=tuple(made.forced),
        swap=cross.swap,
        forced_row=cross.forced_row,
    )


def _locate(remarks: Iterable[Remark]) -> list[Finding]:
    """Point each finding at the dice, at a seat in `white`, or at `color`."""
    findings = []
    for seat, finding in remarks:
        if seat is None:
            findings.append(finding)
        else:
            at = f"/white/{seat}" if finding.pointer.startswith("/white") else "/color"
            findings += placed([finding._replace(pointer="")], at, seat=seat)
    return findings
