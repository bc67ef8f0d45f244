"""The rules of Qwixx: score a sheet, judge a move, a turn or a game.

Standard library only, with no input or output. The names in `__all__` are the public interface.
"""

from qwixx.rules.findings import Code, Finding, Flaw, MalformedError
from qwixx.rules.layout import BonusRow, Cell, Layout, Row
from qwixx.rules.pads import CLASSIC, LAYOUTS
from qwixx.rules.rule_sets import OFFICIAL, RELAXED, RULE_SETS, RuleSet
from qwixx.rules.values import (
    MAX_PLAYERS,
    MIN_PLAYERS,
    Cross,
    Dice,
    FinalSheet,
    Game,
    LockedByOthers,
    Move,
    RowScore,
    Score,
    Sheet,
    Tally,
    Turn,
)
from qwixx.rules.verdicts import (
    GameVerdict,
    LegalMove,
    LegalMovesVerdict,
    MoveVerdict,
    SheetVerdict,
    TurnVerdict,
    Verdict,
)

# Coming in the next commit, each with keywords `layout` and `rules`:
#   score_sheet(sheet), validate_move(sheet, dice, move, *, active, locked, locked_by_others),
#   legal_moves(sheet, dice, *, active, locked, locked_by_others),
#   validate_turn(sheets, dice, moves, *, active), replay(game, sheets=None, *, require_end=False),
#   places(totals)
# For the table code:
#   shape.refuse(shape.table_flaws(sheets, layout))
#   sheets.check_sheet(sheet, layout, rules, seat) -> SheetCheck(violations, warnings, score)
#   tallies.readings(sheet, layout, rules) -> frozenset[Reading(locked: frozenset[str], penalties)]
#   ending.ended_by(layout, locks: int, penalties: int), ending.most_locks(layout, rules)
#   simulation.simulate(seed, *, players, layout, rules, style="careful" | "reckless") -> Game

__all__ = [
    "CLASSIC",
    "LAYOUTS",
    "MAX_PLAYERS",
    "MIN_PLAYERS",
    "OFFICIAL",
    "RELAXED",
    "RULE_SETS",
    "BonusRow",
    "Cell",
    "Code",
    "Cross",
    "Dice",
    "FinalSheet",
    "Finding",
    "Flaw",
    "Game",
    "GameVerdict",
    "Layout",
    "LegalMove",
    "LegalMovesVerdict",
    "LockedByOthers",
    "MalformedError",
    "Move",
    "MoveVerdict",
    "Row",
    "RowScore",
    "RuleSet",
    "Score",
    "Sheet",
    "SheetVerdict",
    "Tally",
    "Turn",
    "TurnVerdict",
    "Verdict",
]
