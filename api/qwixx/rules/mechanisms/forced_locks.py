"""The base of mechanisms whose forced crosses take a row's next cell, and so can lock it."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator

from qwixx.rules.findings import Code, Finding, finding
from qwixx.rules.mechanism import Lock, Mechanism
from qwixx.rules.rows import Marks, Track
from qwixx.rules.values import FinalSheet


class ForcedLocks(Mechanism, ABC):
    """A forced lock falls on any roll, in either action."""

    locks_on_any_roll = True

    @abstractmethod
    def most_forced(self, marks: Marks | None) -> int:
        """Count the crosses that can have been forced on a sheet, or on any sheet."""

    def missing_crosses(self, marks: Marks, forced: Iterable[str]) -> Iterator[Finding]:
        """Warn of each row that lacks its forced crosses. `forced` has a row's name for each.

        A forced cross is a row's first cell or follows a crossed one. Only a last cell can be lost.
        """
        for name, needed in Counter(forced).items():
            row = self.layout.tracks[name]
            crossed = marks[row.index]
            next_cells = crossed << 1 | 1
            if (crossed & next_cells).bit_count() < needed and next_cells < row.lock_bits:
                yield finding(Code.FORCED_CROSS_MISSING, f"/rows/{name}", row=name)

    def rolled_crosses(self, marks: Marks | None, fewest: int, most: int) -> tuple[int, int]:
        return max(fewest - self.most_forced(marks), min(fewest, 1)), most

    def other_lock(self, sheet: FinalSheet, marks: Marks | None, row: Track, closed: int) -> Lock:
        follows_a_cross = marks is None or marks[row.index] << 1 & row.lock_bits
        sums = self.layout.sums
        return Lock(sums, sums) if follows_a_cross and self.most_forced(marks) else Lock()
