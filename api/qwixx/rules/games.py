"""Replaying a game's log, from the opening rolls to the final sheets."""

from collections.abc import Sequence

from qwixx.rules import shape
from qwixx.rules.comparison import mismatches, seats_of
from qwixx.rules.cross_faults import impossible_die
from qwixx.rules.ending import not_finished
from qwixx.rules.findings import Code, Finding, finding, split_findings
from qwixx.rules.known_layouts import CLASSIC
from qwixx.rules.layout import Layout
from qwixx.rules.layout_fields import blank_sheet, with_logged
from qwixx.rules.play import Position, Remark
from qwixx.rules.rule_sets import RELAXED, RuleSet
from qwixx.rules.scoring import places
from qwixx.rules.sheets import check_sheet, on_sheet
from qwixx.rules.turns import game_over, locate, scores_of, sheets_of
from qwixx.rules.values import FinalSheet, Game, Sheet, Turn
from qwixx.rules.verdicts import GameVerdict

STARTING_ROLL = 6


def replay(
    game: Game,
    sheets: Sequence[FinalSheet] | None = None,
    *,
    require_end: bool = False,
    layout: Layout = CLASSIC,
    rules: RuleSet = RELAXED,
) -> GameVerdict:
    """Play a log up to its first illegal turn, and give the table as it then stands.

    `sheets` are compared with the outcome: by name where they bear a player's, otherwise in seat
    order. A game still in progress is valid, unless `require_end` is set.
    """
    shape.refuse(shape.game_flaws(game, sheets, layout))
    given = dict(zip(seats_of(sheets, game.players), sheets, strict=True)) if sheets else {}
    blanks = [Sheet(player=name) for name in game.players]
    if layout.hooks:
        blanks = [blank_sheet(game, seat, given.get(seat)) for seat in range(len(blanks))]
        shape.refuse(shape.blank_flaws(blanks, layout))
        given = {seat: with_logged(sheet, game, seat) for seat, sheet in given.items()}
    first, violations = _first_player(game, layout)

    start = Position.at_start(layout, rules, blanks)
    position, played, faults, warnings = _play(
        start, first or 0, () if first is None else game.turns
    )
    violations += faults
    whole = played == len(game.turns)
    endings, locked = position.ended_by(), layout.names(position.locked)
    if require_end and whole and not endings:
        penalties = max(position.penalties)
        violations.append(not_finished("/game/turns", layout, locked, len(locked), penalties))

    outcome, scores = sheets_of(position, blanks), scores_of(position, "log")
    for index, (seat, sheet) in enumerate(given.items()):
        check = check_sheet(sheet, layout, rules, index)
        violations += check.violations
        warnings += check.warnings
        if whole:
            violations += on_sheet(mismatches(sheet, outcome[seat], scores[seat], layout), index)
    return GameVerdict(
        layout.id,
        rules.id,
        tuple(violations),
        tuple(warnings),
        sheets=outcome,
        scores=scores,
        locked=locked,
        next_active=None if endings or first is None else (first + played) % len(blanks),
        game_over=bool(endings),
        ended_by=endings,
        places=places([score.total for score in scores]),
        turns_played=played,
    )


def _play(
    start: Position, first: int, turns: Sequence[Turn]
) -> tuple[Position, int, list[Finding], list[Finding]]:
    """The position after the legal turns, their number, and the violations and warnings."""
    position, seats = start.copy(), len(start.marks)
    warnings: list[Finding] = []
    for index, (dice, moves) in enumerate(turns):
        if position.ended_by():
            return position, index, locate([Remark(None, game_over("", position))], index), warnings
        if remarks := position.play((first + index) % seats, dice, moves):
            violations, notes = split_findings(locate(remarks, index), of_turn=True)
            if violations:
                # The illegal turn has changed the position, so replay the legal ones. That is
                # cheaper than copying the position before every turn of every game.
                return _play(start, first, turns[:index])[0], index, violations, warnings
            warnings += notes
    return position, len(turns), [], warnings


def _first_player(game: Game, layout: Layout) -> tuple[int | None, list[Finding]]:
    """The seat that the log starts with, if that can be told, and the opening rolls' faults."""
    rolls, at = game.opening_rolls, "/game/opening_rolls"
    if rolls is None:
        return game.first or 0, []
    faults = [
        impossible_die(f"{at}/{index}", "opening", pips, layout)
        for index, pips in enumerate(rolls)
        if not 0 < pips <= layout.die_faces
    ]
    if STARTING_ROLL not in rolls:
        return game.first, [*faults, finding(Code.WRONG_FIRST_PLAYER, at)]
    index = rolls.index(STARTING_ROLL)
    seat = index % len(game.players)
    if game.first not in (None, seat):
        faults.append(finding(Code.WRONG_FIRST_PLAYER, "/game/first", first=game.first, seat=seat))
    if extra := len(rolls) - index - 1:
        at += f"/{index + 1}"
        faults.append(finding(Code.WRONG_FIRST_PLAYER, at, seat=seat, extra_rolls=extra))
    return seat if game.first is None else game.first, faults
