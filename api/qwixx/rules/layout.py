"""A layout as data, and the look-up tables that the engine derives from it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

COLORS = ("red", "yellow", "green", "blue")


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


class BonusRow(NamedTuple):
    """A row that never locks, and whose crosses score for the rows beside it."""

    name: str
    numbers: tuple[int, ...]
    neighbors: tuple[str, ...]


class Track:
    """A row or bonus row as the engine reads it.

    The crosses in a row are one integer, its *marks*, with the leftmost cell as the lowest bit.
    So a cell is still free exactly when its bit is greater than the marks. A set of rows is an
    integer too, the sum of their `flag`s.
    """

    __slots__ = (
        "_half", "_left", "_right", "bits", "dice", "flag", "index", "lock_bits", "name",
        "neighbors", "numbers",
    )  # fmt: skip

    def __init__(
        self,
        name: str,
        index: int,
        numbers: Sequence[int],
        *,
        dice: Sequence[str] = (),
        locking_cells: int = 0,
        neighbors: Sequence["Track"] = (),
    ) -> None:
        self.name = name
        self.index = index
        self.flag = 1 << index
        self.numbers = tuple(numbers)
        self.bits = {number: 1 << position for position, number in enumerate(numbers)}
        self.dice = dict(zip(numbers, dice, strict=False))
        self.lock_bits = (1 << len(numbers)) - (1 << len(numbers) - locking_cells)
        self.neighbors = tuple(neighbors)
        # Two half tables are as quick to read as a whole one, at a hundredth of its size.
        self._half = len(numbers) // 2
        self._left = _subsets(numbers[: self._half])
        self._right = _subsets(numbers[self._half :])

    def crossed(self, marks: int) -> tuple[int, ...]:
        """The numbers that these marks stand for, left to right."""
        return self._left[marks % len(self._left)] + self._right[marks >> self._half]


def _subsets(numbers: Sequence[int]) -> list[tuple[int, ...]]:
    subsets: list[tuple[int, ...]] = [()]
    for number in numbers:
        subsets += [(*subset, number) for subset in subsets]
    return subsets


@dataclass(frozen=True, slots=True, eq=False, repr=False, kw_only=True)
class Layout:
    """The rows, cells and scoring of a printed pad. The defaults are those of the classic game.

    Each of a row's last `locking_cells` cells locks it, once the row has `crosses_to_lock` other
    crosses. A color scores on at most `score_cap` crosses. `lucky_numbers` is how many of them a
    sheet has. `penalty_points` is what one penalty is worth.
    """

    id: str
    name: str
    description: str
    rows: tuple[Row, ...]
    bonus_rows: tuple[BonusRow, ...] = ()
    die_faces: int = 6
    locking_cells: int = 1
    crosses_to_lock: int = 5
    score_cap: int | None = None
    lucky_numbers: int = 0
    penalty_points: int = -5
    penalties_to_end: int = 4
    locks_to_end: int = 2

    scoring: tuple[int, ...] = field(init=False)
    """The points for 0, 1, 2, ... crosses, as far as a color can score."""
    tracks: Mapping[str, Track] = field(init=False)
    """For the engine: every row by name, the bonus rows last."""
    colors: tuple[Track, ...] = field(init=False)
    """For the engine: the rows that score and lock."""
    bonuses: tuple[Track, ...] = field(init=False)
    """For the engine: the bonus rows."""

    def __post_init__(self) -> None:
        self._check()
        tracks: dict[str, Track] = {}
        for name, cells in self.rows:
            numbers, dice = zip(*cells, strict=True)
            tracks[name] = Track(
                name, len(tracks), numbers, dice=dice, locking_cells=self.locking_cells
            )
        colors = tuple(tracks.values())
        for name, numbers, neighbors in self.bonus_rows:
            tracks[name] = Track(
                name, len(tracks), numbers, neighbors=[tracks[row] for row in neighbors]
            )
        bonuses = tuple(tracks.values())[len(colors) :]
        longest = max(len(row.numbers) for row in colors) + 1 - (self.locking_cells - 1)
        most = self.score_cap or longest + max((len(row.numbers) for row in bonuses), default=0)
        object.__setattr__(self, "scoring", tuple(n * (n + 1) // 2 for n in range(most + 1)))
        object.__setattr__(self, "tracks", tracks)
        object.__setattr__(self, "colors", colors)
        object.__setattr__(self, "bonuses", bonuses)

    def _check(self) -> None:
        """Refuse a layout that breaks what the engine takes for granted."""
        numbers = {row.name: tuple(cell.number for cell in row.cells) for row in self.rows}
        if len(numbers) < len(self.rows) or not numbers.keys() <= set(COLORS):
            raise ValueError(f"Rows need different names out of {', '.join(COLORS)}.")
        sums = set(range(2, 2 * self.die_faces + 1))
        for name, cells in self.rows:
            if len(sums.intersection(numbers[name])) < len(cells):
                raise ValueError(f"The {name} row needs different numbers that two dice can roll.")
            if len(cells) < self.crosses_to_lock + self.locking_cells:
                raise ValueError(f"The {name} row is too short to be locked.")
            if any(cell.die not in numbers for cell in cells):
                raise ValueError(f"Each die in the {name} row needs a row named after it.")
        # Judging a last turn takes it that a lock removes the die for the bonus cell beside it.
        free = {
            name: numbers[name]
            for name, cells in self.rows
            if all(cell.die == name for cell in cells[-self.locking_cells :])
        }
        for bonus in self.bonus_rows:
            if any(free.pop(row, None) != bonus.numbers for row in bonus.neighbors):
                raise ValueError(
                    f"{bonus.name} needs neighbors of its own, which have its numbers and lock "
                    "with their own die."
                )

    def __repr__(self) -> str:
        return f"<Layout {self.id}>"

    @property
    def row_names(self) -> tuple[str, ...]:
        """List the name of every row that can be crossed, the bonus rows last."""
        return tuple(self.tracks)

    def names(self, flags: int) -> tuple[str, ...]:
        """Turn the engine's bit set of rows into their names, top to bottom."""
        return tuple([row.name for row in self.colors if flags & row.flag]) if flags else ()

    def flags(self, names: Iterable[str]) -> int:
        """Turn the names of rows into the engine's bit set."""
        flags = 0
        for name in names:
            flags |= self.tracks[name].flag
        return flags
