"""The hooks through which a mechanism changes the classic game. Each does nothing by default."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from copy import copy
from typing import TYPE_CHECKING, ClassVar, NamedTuple, Self

from qwixx.rules.findings import Code, Finding, Flaw
from qwixx.rules.printing import Printing
from qwixx.rules.rows import Marks, Track
from qwixx.rules.values import Cross, Dice, FinalSheet, RowScore, Score, Sheet

if TYPE_CHECKING:
    from qwixx.rules.crossing import Crossing
    from qwixx.rules.layout import Layout


class Lock(NamedTuple):
    """What can have made a lock: the numbers that a color action rolled, or the white sums."""

    numbers: Collection[int] = ()
    white_sums: Collection[int] = ()


class Mechanism:
    """A rule that a layout adds to the classic ones.

    A layout works with its own copy, which knows that `layout`. The copy keeps what it needs to
    know of a sheet in the sheet's marks, in `slots` integers from the index `slot` on.
    """

    layout: Layout
    slot: int

    slots: ClassVar[int] = 0
    fields: ClassVar[tuple[str, ...]] = ()
    """The fields of a sheet or a cross that only this mechanism gives a meaning."""
    locks_on_any_roll: ClassVar[bool] = False
    """Whether a row can be locked without the dice showing its last number."""

    def rows(self) -> Mapping[str, Sequence[int]]:
        """The numbers of each row that it adds. These have no dice of their own, and no lock."""
        return {}

    def on(self, layout: Layout, slot: int) -> Self:
        """Make the copy for a layout. Raise ValueError if the two do not fit."""
        own = copy(self)
        own.layout, own.slot = layout, slot
        return own

    def printing(self) -> Printing:
        """Describe what it prints on a sheet."""
        return Printing()

    # Sheets. Pointers start from the sheet.

    def flaws(self, sheet: FinalSheet, in_play: bool) -> Iterable[Flaw]:
        """Say what keeps a sheet from being judged."""
        return ()

    def read(self, sheet: Sheet, marks: list[int]) -> Iterable[Finding]:
        """Fill the slots from a sheet, whose rows are read already, and report its faults."""
        return ()

    def beside_locks(self, sheet: Sheet, marks: Marks, closed: int) -> Iterable[Finding]:
        """Report what is wrong with a sheet if no rows but the `closed` ones were ever locked."""
        return ()

    def write(self, sheet: Sheet, marks: Marks) -> Sheet:
        """Write the slots back onto a sheet."""
        return sheet

    # Play. `locked` is the set of rows that were closed before the action.

    def cell_faults(
        self, row: Track, number: int, marks: Marks, faults: tuple[Code, ...]
    ) -> tuple[Code, ...]:
        """Add to what keeps a cell of an open row from being crossed, or take from it."""
        return faults

    def explain(self, code: Code, at: str, cross: Cross) -> Finding | None:
        """Build the finding for a code that `cell_faults` added."""
        return None

    def lenders(self, row: Track, number: int, marks: Marks) -> Sequence[Track]:
        """Name the rows whose die a cell of an added row takes, once it is crossed there."""
        return ()

    def white_options(self, marks: Marks, locked: int, white_sum: int) -> Iterable[Cross]:
        """Offer white crosses of another number than the sum. The caller checks their cells."""
        return ()

    def white_fault(
        self, cross: Cross, marks: Marks, locked: int, dice: Dice, fault: Finding | None
    ) -> Finding | None:
        """Confirm or change the `fault` that the classic rules find in a white cross's number."""
        return fault

    def follow(self, crossing: Crossing) -> None:
        """Do what a legal cross sets off."""

    # Scores.

    def toward_lock(self, row: Track, marks: Marks) -> int:
        """Count the crosses beside a row's own that are among those which a lock needs."""
        return 0

    def add_crosses(self, marks: Marks, counts: dict[str, int]) -> None:
        """Add to the crosses that each color is scored on."""

    def score(self, marks: Marks, score: Score) -> Score:
        """Add score lines to a sheet's score, or change what its penalties cost."""
        return score

    # Final sheets and tables. These may allow too much, and must never allow too little.

    def fillings(self) -> Iterable[tuple[Sequence[Track], Iterable[Marks]]]:
        """List each group of colors whose counts it changes, with marks for all of these counts."""
        return ()

    def line_points(
        self, tally: FinalSheet, rows: Mapping[str, RowScore] | None
    ) -> Mapping[str, Collection[int]]:
        """List what each score line can be worth beside these rows, or beside any."""
        return {}

    def frees_penalties(self, rows: Mapping[str, RowScore] | None) -> bool:
        """Tell whether penalties can cost nothing beside these rows, or beside any."""
        return False

    def locks_at_once(self, marks: Marks | None) -> int:
        """Count the rows that one action can have locked on a sheet, or on any."""
        return 1

    def rolled_crosses(self, marks: Marks | None, fewest: int, most: int) -> tuple[int, int]:
        """Correct the range of a sheet's crosses that each took an action. A tally has no marks."""
        return fewest, most

    def other_lock(self, sheet: FinalSheet, marks: Marks | None, row: Track, closed: int) -> Lock:
        """Say what else can have locked a row. `closed` are the rows that anyone may have."""
        return Lock()

    def crosses_after_locks(self, marks: Marks) -> Iterable[frozenset[str]]:
        """For each white cross that had to follow a lock, list the rows that can be meant."""
        return ()
