"""The sentence and the facts for each fault in the order of play. `play` decides what is one."""

from collections.abc import Sequence

from qwixx.rules import wording
from qwixx.rules.cross_faults import refused
from qwixx.rules.findings import Code, Finding, finding
from qwixx.rules.rule_sets import OFFICIAL, RuleSet
from qwixx.rules.values import Cross, Ending
from qwixx.rules.wording import listed


def not_active(cross: Cross) -> Finding:
    reason = "only the player who rolled has a color action"
    return refused(Code.NOT_ACTIVE_PLAYER, "/color", cross, reason)


def color_first(cross: Cross, rules: RuleSet) -> Finding:
    """Report a color action that came first, as a warning or a violation by the rule set."""
    row, number = cross.row, cross.number
    what = f"{wording.cell(row, number)} is crossed before the white action"
    return _out_of_order("/color_first", what, rules, row=row, number=number)


def locked_before_white(rows: Sequence[str], active: bool, rules: RuleSet) -> Finding:
    """Report that another player locked a row before the white action, by a color action."""
    at = "/locked_by_others/before_white"
    if active:
        message = (
            f"No other player can lock {listed(rows)} before the white action: "
            "only the player who rolled can act before it."
        )
        return finding(Code.NOT_ACTIVE_PLAYER, at, message, locked=list(rows))
    what = f"Another player locks {listed(rows)} before the white action"
    return _out_of_order(at, what, rules, locked=list(rows))


def after_last_lock(color: Cross | None, locked: Sequence[str], rules: RuleSet) -> Finding | None:
    """Report a color action or a penalty that follows the white action which ended the game."""
    ending = f"the game ends with the white action, which leaves {listed(locked)} locked"
    if not rules.plays_out_last_turn:
        if color is None:
            return None
        return refused(
            Code.GAME_OVER, "/color", color, ending, ended_by=["locks"], locked=list(locked)
        )
    if color is None:
        how = f"{ending}, so there would be no penalty"
        return _not_official("", "Crossing nothing costs a penalty", how, "penalty_after_end")
    row, number = color.row, color.number
    what = f"{wording.cell(row, number)} is crossed in the last turn"
    how = f"{ending}, so there would be no color action"
    return _not_official("/color", what, how, "color_after_end", row=row, number=number)


def game_over(at: str, endings: Sequence[Ending], locked: Sequence[str], penalties: int) -> Finding:
    causes = {
        "locks": f"{listed(locked)} {'is' if len(locked) == 1 else 'are'} locked",
        "penalties": f"a player has {wording.penalties(penalties)}",
    }
    message = f"The game is already over: {', and '.join(causes[each] for each in endings)}."
    facts = {"ended_by": list(endings), "locked": list(locked), "penalties": penalties}
    return finding(Code.GAME_OVER, at, message, **facts)


def _out_of_order(at: str, what: str, rules: RuleSet, /, **details: object) -> Finding:
    if rules.either_order:
        how = "the white action always comes first"
        return _not_official(at, what, how, "color_before_white", **details)
    message = f"{what}, but under the {rules.id} rules the white action comes first."
    return finding(Code.COLOR_BEFORE_WHITE, at, message, **details)


def _not_official(at: str, what: str, how: str, difference: str, /, **details: object) -> Finding:
    message = (
        f"{what}. That is legal here, but under the official rules {how}. "
        f'To judge by those, set "rules" to "{OFFICIAL.id}".'
    )
    return finding(
        Code.NOT_OFFICIAL, at, message, difference=difference, rules=OFFICIAL.id, **details
    )


def prevents_stated_lock(cross: Cross) -> Finding:
    row, number = cross.row, cross.number
    message = (
        f"{wording.cell(row, number)} locks its row before the white action, so no other player "
        f"can lock {row} in that action."
    )
    return finding(Code.PREVENTS_STATED_LOCK, "/color_first", message, row=row, number=number)
