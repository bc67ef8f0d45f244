"""The facts for each fault in the order of play. `play` decides what is one."""

from collections.abc import Sequence

from qwixx.rules.cross_faults import about_cross
from qwixx.rules.findings import Code, Finding, finding
from qwixx.rules.rule_sets import OFFICIAL, RuleSet
from qwixx.rules.values import Cross, Ending


def not_active(cross: Cross) -> Finding:
    return about_cross(Code.NOT_ACTIVE_PLAYER, "/color", cross)


def color_first(cross: Cross, rules: RuleSet) -> Finding:
    """Report a color action that came first, as a warning or a violation by the rule set."""
    return _out_of_order("/color_first", rules, row=cross.row, number=cross.number)


def locked_before_white(rows: Sequence[str], active: bool, rules: RuleSet) -> Finding:
    """Report that another player locked a row before the white action, by a color action."""
    at = "/locked_by_others/before_white"
    if active:
        return finding(Code.NOT_ACTIVE_PLAYER, at, locked=list(rows))
    return _out_of_order(at, rules, locked=list(rows))


def after_last_lock(color: Cross | None, locked: Sequence[str], rules: RuleSet) -> Finding | None:
    """Report a color action or a penalty that follows the white action which ended the game."""
    rows = list(locked)
    if not rules.plays_out_last_turn:
        return color and about_cross(
            Code.GAME_OVER, "/color", color, ended_by=["locks"], locked=rows
        )
    if color is None:
        return _not_official("", "penalty_after_end", locked=rows)
    return _not_official(
        "/color", "color_after_end", row=color.row, number=color.number, locked=rows
    )


def game_over(at: str, endings: Sequence[Ending], locked: Sequence[str], penalties: int) -> Finding:
    facts = {"ended_by": list(endings), "locked": list(locked), "penalties": penalties}
    return finding(Code.GAME_OVER, at, **facts)


def prevents_stated_lock(cross: Cross) -> Finding:
    return about_cross(Code.PREVENTS_STATED_LOCK, "/color_first", cross)


def _out_of_order(at: str, rules: RuleSet, /, **details: object) -> Finding:
    if rules.either_order:
        return _not_official(at, "color_before_white", **details)
    return finding(Code.COLOR_BEFORE_WHITE, at, **details)


def _not_official(at: str, difference: str, /, **details: object) -> Finding:
    return finding(Code.NOT_OFFICIAL, at, difference=difference, rules=OFFICIAL.id, **details)
