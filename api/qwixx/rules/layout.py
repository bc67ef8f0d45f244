"""A layout as data, and the look-up tables that the engine derives from it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import accumulate, chain

from qwixx.rules.mechanism import Mechanism
from qwixx.rules.mechanisms.bonus_rows import BonusRow, BonusRows
from qwixx.rules.mechanisms.lucky_numbers import LuckyNumbers
from qwixx.rules.printing import Printing
from qwixx.rules.rows import COLORS, Marks, Row, Track
from qwixx.rules.values import Cross, RowScore


@dataclass(frozen=True, slots=True, eq=False, repr=False, kw_only=True)
class Layout:
    """The rows, cells and scoring of a printed pad. The defaults are those of the classic game.

    Each of a row's last `locking_cells` cells locks it, once the row has `crosses_to_lock` other
    crosses. A color scores on at most `score_cap` crosses. `penalty_points` is what one penalty is
    worth. `mechanisms` are the rules that it adds. `bonus_rows`, and `lucky_numbers` for how many
    a sheet has, are the public way to ask for two of them.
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
    mechanisms: tuple[Mechanism, ...] = ()

    scoring: tuple[int, ...] = field(init=False)
    """The points for 0, 1, 2, ... crosses, as far as a color can score."""
    row_scores: tuple[RowScore, ...] = field(init=False)
    """For the engine: the same, each with its number of crosses."""
    tracks: Mapping[str, Track] = field(init=False)
    """For the engine: every row by name, those that mechanisms add last."""
    colors: tuple[Track, ...] = field(init=False)
    """For the engine: the rows that score and lock."""
    hooks: tuple[Mechanism, ...] = field(init=False)
    """For the engine: this layout's own copy of each mechanism."""
    printing: Printing = field(init=False)
    """For the engine: what the mechanisms print on a sheet."""
    fields: frozenset[str] = field(init=False)
    """For the engine: those of the fields in `layout_fields` that this layout takes."""
    _size: int = field(init=False)

    def __post_init__(self) -> None:
        self._check()
        mechanisms = [
            *([BonusRows(self.bonus_rows)] if self.bonus_rows else []),
            *([LuckyNumbers(self.lucky_numbers)] if self.lucky_numbers else []),
            *self.mechanisms,
        ]
        added = {name: row for each in mechanisms for name, row in each.rows().items()}
        tracks: dict[str, Track] = {}
        for name, cells in self.rows:
            numbers, dice = zip(*cells, strict=True)
            tracks[name] = Track(name, len(tracks), numbers, self.locking_cells, dice)
        colors = tuple(tracks.values())
        for name, row in added.items():
            tracks[name] = Track(name, len(tracks), row, self.locking_cells)
        longest = max(len(row.numbers) for row in colors) + 1 - (self.locking_cells - 1)
        most = self.score_cap or longest + max(map(len, added.values()), default=0)
        scoring = tuple(n * (n + 1) // 2 for n in range(most + 1))
        row_scores = tuple(map(RowScore._make, enumerate(scoring)))
        self._derive(scoring=scoring, row_scores=row_scores, tracks=tracks, colors=colors)

        *slots, size = accumulate((each.slots for each in mechanisms), initial=len(tracks))
        hooks = tuple(each.on(self, slot) for each, slot in zip(mechanisms, slots, strict=True))
        parts = zip(*(each.printing() for each in hooks), strict=True)
        printing = Printing(*(tuple(chain(*part)) for part in parts))
        fields = {name for each in hooks for name in each.fields}
        fields |= {"extras"} if printing.score_lines else set()
        self._derive(hooks=hooks, printing=printing, fields=frozenset(fields), _size=size)

    def _derive(self, **values: object) -> None:
        for name, value in values.items():
            object.__setattr__(self, name, value)

    def _check(self) -> None:
        """Refuse a layout that breaks what the engine takes for granted."""
        numbers = {row.name: tuple(cell.number for cell in row.cells) for row in self.rows}
        if len(numbers) < len(self.rows) or not numbers.keys() <= set(COLORS):
            raise ValueError(f"Rows need different names out of {', '.join(COLORS)}.")
        for name, cells in self.rows:
            if len(set(self.sums).intersection(numbers[name])) < len(cells):
                raise ValueError(f"The {name} row needs different numbers that two dice can roll.")
            if len(cells) < self.crosses_to_lock + self.locking_cells:
                raise ValueError(f"The {name} row is too short to be locked.")
            if any(cell.die not in numbers for cell in cells):
                raise ValueError(f"Each die in the {name} row needs a row named after it.")

    def __repr__(self) -> str:
        return f"<Layout {self.id}>"

    @property
    def row_names(self) -> tuple[str, ...]:
        """List the name of every row that can be crossed, the bonus rows last."""
        return tuple(self.tracks)

    @property
    def sums(self) -> range:
        """The numbers that two dice can make."""
        return range(2, 2 * self.die_faces + 1)

    def names(self, flags: int) -> tuple[str, ...]:
        """Turn the engine's bit set of rows into their names, top to bottom."""
        return tuple([row.name for row in self.colors if flags & row.flag]) if flags else ()

    def flags(self, names: Iterable[str]) -> int:
        """Turn the names of rows into the engine's bit set."""
        flags = 0
        for name in names:
            flags |= self.tracks[name].flag
        return flags

    def blank_marks(self) -> list[int]:
        """Make the engine's marks for a sheet with nothing on it."""
        return [0] * self._size

    def is_crossed(self, cell: Cross, marks: Marks) -> bool:
        """Tell whether the engine's marks have a cross in this cell."""
        row = self.tracks[cell.row]
        return bool(marks[row.index] & row.bits[cell.number])
