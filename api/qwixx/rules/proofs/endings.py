"""Whether a table's locks and penalties are those of a game that ended, and ended only once.

Until its last turn a game is one lock short of the end at most. Every other lock must fall in that
turn: in its white action, on one sum, or in the active player's color action.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations

from qwixx.rules.ending import ended_by, not_finished
from qwixx.rules.findings import Code, Finding, finding
from qwixx.rules.layout import Layout
from qwixx.rules.proofs.sheet_evidence import SheetEvidence, most_locked_rows, summed_up
from qwixx.rules.rule_sets import RuleSet
from qwixx.rules.values import Ending


def known_endings(
    table: Sequence[SheetEvidence], layout: Layout, ended_early: bool
) -> tuple[Ending, ...]:
    """What surely ended the game: what the sheets show, or else the only ending that they allow."""
    penalties = max(evidence.readings.fewest_penalties for evidence in table)
    shown = ended_by(layout, len(_surely_locked(table, layout)), penalties)
    allowed = _allowed_endings(table, layout)
    return allowed if len(allowed) == 1 and not ended_early else shown


def unfinished(table: Sequence[SheetEvidence], layout: Layout) -> list[Finding]:
    """The finding for a table that has not ended, however its sheets are read."""
    if _allowed_endings(table, layout):
        return []
    locked, locks = _surely_locked(table, layout), most_locked_rows(table)
    penalties = max(evidence.readings.most_penalties for evidence in table)
    return [not_finished("/sheets", layout, locked, locks, penalties)]


def clashes(table: Sequence[SheetEvidence], layout: Layout) -> list[Finding]:
    """Report endings and locks that several sheets show, but that cannot all have happened."""
    out = players_out(table, layout)
    return [*_penalized_twice(out, layout), *_locked_twice(table, layout)]


def no_last_turn(table: Sequence[SheetEvidence], layout: Layout, rules: RuleSet) -> list[Finding]:
    """Why the game would have ended before these locks and penalties were all made, if so."""
    if _has_last_turn(table, layout, rules):
        return []
    facts = _about_locks(table, layout, rules)
    if not _has_last_turn([_without_penalties(each) for each in table], layout, rules):
        return [finding(Code.IMPOSSIBLE_ENDING, "/sheets", **facts)]
    out = players_out(table, layout)
    if len(out) > 1:
        return []
    at, penalties = f"/sheets/{out[0]}/penalties" if out else "/sheets", layout.penalties_to_end
    return [finding(Code.IMPOSSIBLE_ENDING, at, sheets=out, penalties=penalties, **facts)]


def players_out(table: Sequence[SheetEvidence], layout: Layout) -> list[int]:
    """The sheets that surely have enough penalties to end the game."""
    return [
        sheet
        for sheet, evidence in enumerate(table)
        if ended_by(layout, 0, evidence.readings.fewest_penalties)
    ]


def _allowed_endings(table: Sequence[SheetEvidence], layout: Layout) -> tuple[Ending, ...]:
    penalties = max(evidence.readings.most_penalties for evidence in table)
    return ended_by(layout, most_locked_rows(table), penalties)


def _surely_locked(table: Sequence[SheetEvidence], layout: Layout) -> tuple[str, ...]:
    rows = [row for each in table for row in each.readings.surely_locked]
    return layout.names(layout.flags(rows))


def _without_penalties(evidence: SheetEvidence) -> SheetEvidence:
    readings = frozenset(reading._replace(penalties=0) for reading in evidence.readings.every)
    return evidence._replace(readings=summed_up(readings))


def _has_last_turn(table: Sequence[SheetEvidence], layout: Layout, rules: RuleSet) -> bool:
    """Whether one turn can hold all that an unfinished game cannot."""
    return any(
        _LastTurn(layout, rules, frozenset(earlier), white_sum).holds(table)
        for earlier in combinations([row.name for row in layout.colors], layout.locks_to_end - 1)
        for white_sum in _locking_sums(table)
    )


def _locking_sums(table: Sequence[SheetEvidence]) -> Iterator[int | None]:
    """Yield None, for a white action that locks nothing, and then each sum that may have locked."""
    yield None
    yield from {n for each in table for lock in each.locks.values() for n in lock.white_sums}


class _LastTurn:
    """A guess at the last turn: the rows that may be locked before it, and the sum that locks.

    With no `white_sum`, its white action locks nothing. A color action's lock then needs no
    thought, because a white action could have made the same one.
    """

    def __init__(
        self, layout: Layout, rules: RuleSet, earlier: frozenset[str], white_sum: int | None
    ) -> None:
        self.layout = layout
        self.earlier = earlier
        self.white_sum = white_sum
        self.goes_on = rules.plays_out_last_turn or rules.either_order
        self.takes_penalty = rules.plays_out_last_turn or white_sum is None

    def holds(self, table: Sequence[SheetEvidence]) -> bool:
        busy = [evidence for evidence in table if not self._by_white(evidence)]
        if len(busy) != 1:
            return not busy
        # Only the active player can do more than the white action allows.
        active = busy[0]
        others = [evidence for evidence in table if evidence is not active]
        return self._by_penalty(active) or any(
            self._by_white(active, color_lock=row)
            and all(self._by_white(other, taken=row) for other in others)
            for row in self._color_locks(active)
        )

    def _by_white(self, evidence: SheetEvidence, color_lock: str = "", taken: str = "") -> bool:
        """Whether the white action can finish a sheet, with no lock in a row that is `taken`."""
        following = [rows for rows in evidence.crosses_after_locks if not rows & self.earlier]
        # A white cross can follow a lock of this turn only if the color action made that lock.
        for rows in following:
            if color_lock not in rows or self.white_sum not in evidence.locks[color_lock].numbers:
                return False
        for locked, penalties in evidence.readings.plainest:
            late = locked - self.earlier - {color_lock}
            too_many = len(late) + len(following) > evidence.locks_at_once
            if too_many or taken in late or ended_by(self.layout, 0, penalties):
                continue
            if all(self.white_sum in evidence.locks[row].white_sums for row in late):
                return True
        return False

    def _by_penalty(self, evidence: SheetEvidence) -> bool:
        """Whether a penalty can finish a sheet.

        The player then crossed nothing in the last turn, so any lock of theirs came earlier.
        """
        choices = evidence.readings.choices_of_locks
        return self.takes_penalty and any(locked <= self.earlier for locked in choices)

    def _color_locks(self, evidence: SheetEvidence) -> list[str]:
        """The rows that the color action can lock. Its sum shares a die with the white sum."""
        white_sum = self.white_sum
        if white_sum is None or not self.goes_on:
            return []
        return [
            row
            for row, lock in evidence.locks.items()
            if any(abs(number - white_sum) < self.layout.die_faces for number in lock.numbers)
        ]


def _penalized_twice(out: Sequence[int], layout: Layout) -> Iterator[Finding]:
    if len(out) > 1:
        at, penalties = f"/sheets/{out[1]}/penalties", layout.penalties_to_end
        yield finding(Code.IMPOSSIBLE_ENDING, at, sheets=list(out), penalties=penalties)


def _locked_twice(table: Sequence[SheetEvidence], layout: Layout) -> Iterator[Finding]:
    for row in _surely_locked(table, layout):
        sheets = [sheet for sheet, each in enumerate(table) if row in each.readings.surely_locked]
        if not set.intersection(*(set(table[s].locks[row].white_sums) for s in sheets)):
            yield finding(Code.IMPOSSIBLE_ENDING, "/sheets", sheets=sheets, locked=[row])


def _about_locks(
    table: Sequence[SheetEvidence], layout: Layout, rules: RuleSet
) -> dict[str, object]:
    """Give the details of a finding about locks that no last turn can hold."""
    return {
        "locked": list(_surely_locked(table, layout)),
        "locks_to_end": layout.locks_to_end,
        "rules": rules.id,
        "crosses_after_locks": any(evidence.crosses_after_locks for evidence in table),
    }
