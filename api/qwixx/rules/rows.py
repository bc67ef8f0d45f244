"""Rows of cells: as a layout defines them, and as the engine reads them."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

COLORS = ("red", "yellow", "green", "blue")

# One sheet, as the engine reads it: an integer for each row, and then the mechanisms' slots.
Marks = Sequence[int]


class Cell(NamedTuple):
    """A printed number, and the colored die that can cross it."""

    number: int
    die: str


class Row(NamedTuple):
    """A row that scores and locks. It is named after the die that its lock removes."""

    name: str
    cells: tuple[Cell, ...]

    @classmethod
    def of(cls, name: str, numbers: Iterable[int], dice: str | None = None) -> "Row":
        """Build a row from its numbers, left to right.

        `dice` spells each cell's die by its initial, as in "YYYBBBGGGRR". Without it, every
        cell takes the row's own die.
        """
        if dice is None:
            return cls(name, tuple(Cell(number, name) for number in numbers))
        by_initial = {color[0].upper(): color for color in COLORS}
        cells = zip(numbers, dice, strict=True)
        return cls(name, tuple(Cell(number, by_initial[initial]) for number, initial in cells))


class Track:
    """A row as the engine reads it.

    The crosses in a row are one integer, its *marks*, with the leftmost cell as the lowest bit.
    So a cell is still free exactly when its bit is greater than the marks. A set of rows is an
    integer too, the sum of their `flag`s. `end_bits` are the cells in the locking columns, and
    only a row with `dice` of its own locks there.
    """

    __slots__ = (
        "_half", "_left", "_right", "bits", "dice", "end_bits", "flag", "index", "lock_bits",
        "name", "numbers",
    )  # fmt: skip

    def __init__(
        self,
        name: str,
        index: int,
        numbers: Sequence[int],
        locking_cells: int,
        dice: Sequence[str] = (),
    ) -> None:
        self.name = name
        self.index = index
        self.flag = 1 << index
        self.numbers = tuple(numbers)
        self.bits = {number: 1 << position for position, number in enumerate(numbers)}
        self.dice = dict(zip(numbers, dice, strict=False))
        self.end_bits = (1 << len(numbers)) - (1 << len(numbers) - locking_cells)
        self.lock_bits = self.end_bits if dice else 0
        # Two half tables are as quick to read as a whole one, at a hundredth of its size.
        self._half = len(numbers) // 2
        self._left = _subsets(numbers[: self._half])
        self._right = _subsets(numbers[self._half :])

    def crossed(self, marks: int) -> tuple[int, ...]:
        """The numbers that these marks stand for, left to right."""
        return self._left[marks % len(self._left)] + self._right[marks >> self._half]

    def next_number(self, marks: int) -> int | None:
        """The number just right of the rightmost cross, or None at the row's end."""
        position = marks.bit_length()
        return self.numbers[position] if position < len(self.numbers) else None

    def fillings(self, crosses_to_lock: int) -> Iterator[int]:
        """Marks for each number of crosses, without a lock and with each one that they allow."""
        for plain in range(len(self.numbers) - self.end_bits.bit_count() + 1):
            marks = (1 << plain) - 1
            yield marks
            if plain >= crosses_to_lock:
                yield from (marks | self.bits[number] for number in self.crossed(self.lock_bits))


def _subsets(numbers: Sequence[int]) -> list[tuple[int, ...]]:
    subsets: list[tuple[int, ...]] = [()]
    for number in numbers:
        subsets += [(*subset, number) for subset in subsets]
    return subsets
