"""Pairs of cells with a symbol, which give a reward once both are crossed, as on Bonus B."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import NamedTuple

from qwixx.rules.crossing import Crossing
from qwixx.rules.findings import Code, Finding, finding
from qwixx.rules.mechanisms.forced_locks import ForcedLocks
from qwixx.rules.printing import CellMark, Printing, ScoreLine
from qwixx.rules.rows import COLORS, Marks, Track
from qwixx.rules.scoring import with_extras, with_free_penalties
from qwixx.rules.sentences.words import gettext_noop
from qwixx.rules.values import Cross, CrossWithChoice, FinalSheet, RowScore, Score, Sheet


class _Reward(NamedTuple):
    name: str
    label: str
    symbol: str
    cells: tuple[Cross, Cross]


_TWO_CROSSES = _Reward(
    "two_crosses",
    gettext_noop("Two crosses in the emptiest row"),
    "+2",
    (Cross("yellow", 11), Cross("green", 9)),
)
_EVERY_ROW = _Reward(
    "every_row", gettext_noop("A cross in every row"), "+4", (Cross("yellow", 7), Cross("blue", 7))
)
_LOWEST_ROW = _Reward(
    "lowest_row", gettext_noop("Lowest row again"), "2x", (Cross("red", 8), Cross("blue", 10))
)
_THIRTEEN = _Reward(
    "thirteen", gettext_noop("13 points"), "+13", (Cross("red", 6), Cross("blue", 4))
)
_FREE_PENALTIES = _Reward(
    "free_penalties", gettext_noop("Free penalties"), "-0", (Cross("yellow", 3), Cross("green", 5))
)
_REWARDS = (_TWO_CROSSES, _EVERY_ROW, _LOWEST_ROW, _THIRTEEN, _FREE_PENALTIES)
_FORCED_CROSSES = {_TWO_CROSSES: 2, _EVERY_ROW: len(COLORS)}
_POINTS = 13


class PairedRewards(ForcedLocks):
    """Two pairs force crosses at once, and three change the score."""

    fields = ("forced_row", "free_penalties")

    def printing(self) -> Printing:
        marks = tuple(
            CellMark(cell.row, cell.number, reward.name, reward.label, "symbol", reward.symbol)
            for reward in _REWARDS
            for cell in reward.cells
        )
        lines = tuple(ScoreLine(each.name, each.label) for each in (_LOWEST_ROW, _THIRTEEN))
        return Printing(marks, score_lines=lines)

    def beside_locks(self, sheet: Sheet, marks: Marks, closed: int) -> Iterable[Finding]:
        rows = [row.name for row in self.layout.colors if not closed & row.flag]
        return self.missing_crosses(marks, rows if self._has(_EVERY_ROW, marks) else ())

    def follow(self, crossing: Crossing) -> None:
        given = set()
        # One reward's crosses are all made before those of a pair that they complete.
        while reward := next((each for each in self._earned(crossing) if each not in given), None):
            given.add(reward)
            rows = (
                [self._chosen_row(crossing)] * 2 if reward is _TWO_CROSSES else self.layout.colors
            )
            for row in filter(None, rows):
                crossing.force_next(row)
        if crossing.cross.forced_row and _TWO_CROSSES not in given:
            crossing.findings.append(_wrong_row(crossing, []))

    def score(self, marks: Marks, score: Score) -> Score:
        lowest = min(row.points for row in (score.rows or {}).values())
        if self._has(_FREE_PENALTIES, marks):
            score = with_free_penalties(score)
        return with_extras(
            score,
            lowest_row=lowest if self._has(_LOWEST_ROW, marks) else 0,
            thirteen=_POINTS if self._has(_THIRTEEN, marks) else 0,
        )

    def line_points(
        self, tally: FinalSheet, rows: Mapping[str, RowScore] | None
    ) -> Mapping[str, Collection[int]]:
        if rows is None:
            return {_LOWEST_ROW.name: self.layout.scoring, _THIRTEEN.name: (0, _POINTS)}
        lines = {_LOWEST_ROW: min(row.points for row in rows.values()), _THIRTEEN: _POINTS}
        return {
            reward.name: {0, points if _has_room(reward, rows) else 0}
            for reward, points in lines.items()
        }

    def frees_penalties(self, rows: Mapping[str, RowScore] | None) -> bool:
        return rows is None or _has_room(_FREE_PENALTIES, rows)

    def locks_at_once(self, marks: Marks | None) -> int:
        return len(COLORS) if self.most_forced(marks) else 1

    def most_forced(self, marks: Marks | None) -> int:
        earned = (each for each in _FORCED_CROSSES if marks is None or self._has(each, marks))
        return sum(_FORCED_CROSSES[each] for each in earned)

    def _has(self, reward: _Reward, marks: Marks) -> bool:
        return all(self.layout.is_crossed(cell, marks) for cell in reward.cells)

    def _earned(self, crossing: Crossing) -> Iterator[_Reward]:
        """List the rewards in crosses whose pair this cross, or one that it forced, completed."""
        new = {crossing.cell, *crossing.forced}
        for reward in _FORCED_CROSSES:
            if new.intersection(reward.cells) and self._has(reward, crossing.marks):
                yield reward

    def _chosen_row(self, crossing: Crossing) -> Track | None:
        """Find the row that takes the two crosses, and note the choice if there is one.

        Sources differ on whether an emptiest row with no legal cell is passed over, so both go.
        """
        closed = crossing.locked | crossing.locks
        open_rows = [row for row in self.layout.colors if not closed & row.flag]
        usable = [row for row in open_rows if crossing.next_cell(row)]
        emptiest = [*_emptiest(usable, crossing.marks), *_emptiest(open_rows, crossing.marks)]
        rows = {row.name: row for row in emptiest}
        chosen = crossing.cross.forced_row
        if len(rows) > 1:
            crossing.choices += [CrossWithChoice(*crossing.cell, forced_row=name) for name in rows]
        if chosen and chosen not in rows:
            crossing.findings.append(_wrong_row(crossing, list(rows)))
        elif not chosen and len(rows) > 1:
            crossing.findings.append(_row_assumed(crossing.at, list(rows)))
        return rows.get(chosen or next(iter(rows), ""))


def _has_room(reward: _Reward, rows: Mapping[str, RowScore]) -> bool:
    return all(rows[cell.row].crosses for cell in reward.cells)


def _emptiest(rows: list[Track], marks: Marks) -> list[Track]:
    fewest = min((marks[row.index].bit_count() for row in rows), default=0)
    return [row for row in rows if marks[row.index].bit_count() == fewest]


def _wrong_row(crossing: Crossing, rows: list[str]) -> Finding:
    at, chosen = f"{crossing.at}/forced_row", crossing.cross.forced_row
    return finding(Code.WRONG_FORCED_ROW, at, forced_row=chosen, rows=rows)


def _row_assumed(at: str, rows: list[str]) -> Finding:
    return finding(Code.FORCED_ROW_ASSUMED, at, forced_row=rows[0], rows=rows)
