"""When the game ends, and what that rules out on a single sheet."""

from collections.abc import Sequence
from itertools import combinations

from qwixx.rules.findings import Code, Finding, finding
from qwixx.rules.layout import Layout
from qwixx.rules.rows import COLORS, Marks, Track
from qwixx.rules.rule_sets import RuleSet
from qwixx.rules.values import Ending


def ended_by(layout: Layout, locks: int, penalties: int) -> tuple[Ending, ...]:
    """What ends a game with this many rows locked and this many penalties on its worst sheet."""
    endings: tuple[Ending, ...] = ("locks",) if locks >= layout.locks_to_end else ()
    return (*endings, "penalties") if penalties >= layout.penalties_to_end else endings


def not_finished(
    at: str, layout: Layout, locked: Sequence[str], locks: int, penalties: int
) -> Finding:
    """The finding for a game that should be over.

    The rows in `locked` surely are. `locks` and `penalties` are the most that there can be.
    """
    facts = {"locked": list(locked), "most_locks": locks, "penalties": penalties}
    limits = {"locks_to_end": layout.locks_to_end, "penalties_to_end": layout.penalties_to_end}
    return finding(Code.GAME_NOT_FINISHED, at, **facts, **limits)


def locks_at_once(layout: Layout, sheet: Marks | None) -> int:
    """The most rows that one action can have locked on a sheet with these marks, or on any."""
    return max((mechanism.locks_at_once(sheet) for mechanism in layout.hooks), default=1)


def _most_locks(layout: Layout, rules: RuleSet, sheet: Marks | None) -> int:
    """The most rows that one player can lock: one short of the end, then more in each action."""
    actions = 2 if rules.plays_out_last_turn else 1
    return min(layout.locks_to_end - 1 + actions * locks_at_once(layout, sheet), len(COLORS))


def ending_fault(
    layout: Layout, rules: RuleSet, marks: Marks, penalties: int, sheet: Marks | None = None
) -> Finding | None:
    """Explain why one player cannot have made all of these locks, or return None if they can.

    Of `marks`, only those in the locking columns matter. `sheet` has all, if they are known.
    """
    rows = [row for row in layout.colors if marks[row.index] & row.lock_bits]
    endings = ended_by(layout, len(rows), penalties)
    if "locks" not in endings:
        return None
    most = _most_locks(layout, rules, sheet)
    if len(rows) <= most and endings == ("locks",) and _has_last_turn(layout, rules, marks, rows):
        return None
    return finding(
        Code.IMPOSSIBLE_ENDING,
        "",
        locked=[row.name for row in rows],
        most_locks=most,
        penalties=penalties,
        penalties_to_end=layout.penalties_to_end,
        rules=rules.id,
    )


def _has_last_turn(layout: Layout, rules: RuleSet, marks: Marks, rows: Sequence[Track]) -> bool:
    """Whether the locks that end the game can be the last crosses of their turn."""
    in_last_turn = len(rows) - (layout.locks_to_end - 1)
    if in_last_turn == 1 and rules.either_order and rules.plays_out_last_turn:
        return True  # Lock with the color action; the white one can still follow it.
    followed = crosses_after_locks(layout, marks)
    return any(
        _one_roll_gives(layout, [row.crossed(marks[row.index])[-1] for row in last])
        and all(needed - {row.name for row in last} for needed in followed)
        for last in combinations(rows, in_last_turn)
    )


def _one_roll_gives(layout: Layout, numbers: Sequence[int]) -> bool:
    """Whether a turn's actions can cross these numbers. Their sums share one white die."""
    any_roll = any(mechanism.locks_on_any_roll for mechanism in layout.hooks)
    return any_roll or max(numbers) - min(numbers) < layout.die_faces


def crosses_after_locks(layout: Layout, marks: Marks) -> list[frozenset[str]]:
    """For each white cross that had to follow a lock, the rows of which one was locked before."""
    return [rows for mechanism in layout.hooks for rows in mechanism.crosses_after_locks(marks)]
