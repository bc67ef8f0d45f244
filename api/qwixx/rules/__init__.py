"""The rules of Qwixx: score a sheet, judge a move, a turn, a game or a table's final sheets.

Standard library only, with no input or output. The names in `__all__` are the public interface.
"""

from qwixx.rules.findings import Code, Finding, Flaw, MalformedError
from qwixx.rules.games import replay
from qwixx.rules.known_layouts import CLASSIC, LAYOUTS
from qwixx.rules.layout import Layout
from qwixx.rules.marking import mark_sheet
from qwixx.rules.mechanisms.bonus_rows import BonusRow
from qwixx.rules.moves import legal_moves, validate_move
from qwixx.rules.options import turn_options
from qwixx.rules.proofs import adjudicate
from qwixx.rules.repairs import Repair
from qwixx.rules.rows import Cell, Row
from qwixx.rules.rule_sets import OFFICIAL, RELAXED, RULE_SETS, RuleSet
from qwixx.rules.scoring import places
from qwixx.rules.sheets import score_sheet
from qwixx.rules.turns import validate_turn
from qwixx.rules.values import (
    MAX_PLAYERS,
    MIN_PLAYERS,
    Cross,
    CrossWithChoice,
    Dice,
    Ending,
    Evidence,
    FinalSheet,
    Game,
    LockedByOthers,
    Move,
    Reachability,
    RowScore,
    Score,
    Sheet,
    Tally,
    Turn,
)
from qwixx.rules.verdicts import (
    CrossOption,
    GameVerdict,
    LegalMove,
    LegalMovesVerdict,
    MarkVerdict,
    MoveVerdict,
    SheetVerdict,
    TableVerdict,
    TurnOptionsVerdict,
    TurnVerdict,
    Verdict,
)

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
    "CrossOption",
    "CrossWithChoice",
    "Dice",
    "Ending",
    "Evidence",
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
    "MarkVerdict",
    "Move",
    "MoveVerdict",
    "Reachability",
    "Repair",
    "Row",
    "RowScore",
    "RuleSet",
    "Score",
    "Sheet",
    "SheetVerdict",
    "TableVerdict",
    "Tally",
    "Turn",
    "TurnOptionsVerdict",
    "TurnVerdict",
    "Verdict",
    "adjudicate",
    "legal_moves",
    "mark_sheet",
    "places",
    "replay",
    "score_sheet",
    "turn_options",
    "validate_move",
    "validate_turn",
]
