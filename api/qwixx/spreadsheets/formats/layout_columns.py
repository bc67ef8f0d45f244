"""The columns that a layout adds to a file of results, derived from what it prints on a sheet."""

from collections.abc import Iterator
from functools import cache
from typing import Literal, NamedTuple

from qwixx.rules import LAYOUTS, Layout
from qwixx.rules.layout_fields import ON_A_TALLY

# In a file, "Variant" alone is a heading for the layout.
_RENAMED = {"variant": "sheet_variant"}


class LayoutColumn(NamedTuple):
    """A column that holds a sheet's `field` or, with a `key`, one entry of that field.

    `boxes` are the numbers of one row whose box is crossed too. They need no column, as the number
    can stand twice in its color's cell.
    """

    name: str
    heading: str
    holds: Literal["choice", "numbers", "boxes", "points", "yes_or_no"]
    field: str
    key: str | None = None
    other_headings: tuple[str, ...] = ()
    options: tuple[str, ...] = ()

    @property
    def title(self) -> str:
        """The heading as a message shows it."""
        return self.heading.replace("_", " ").capitalize()


@cache
def columns_of(layout: Layout | None) -> tuple[LayoutColumn, ...]:
    """List a layout's own columns. One that is not modelled has none."""
    if layout is None:
        return ()
    printed = tuple(_printed(layout))
    # What is left of a tally's fields says whether something that the crosses would show is so.
    others = layout.fields.difference(column.field for column in printed)
    return printed + tuple(
        LayoutColumn(name, name, "yes_or_no", name) for name in ON_A_TALLY if name in others
    )


def _printed(layout: Layout) -> Iterator[LayoutColumn]:
    printing = layout.printing
    for name, _, options, how_many in printing.settings:
        heading = _RENAMED.get(name, name)
        if how_many:
            yield LayoutColumn(name, heading, "numbers", name)
        else:
            yield LayoutColumn(name, heading, "choice", name, options=tuple(map(str, options)))
    for name, label, _ in printing.strips:
        yield LayoutColumn(name, name, "numbers", name, other_headings=(label,))
    boxed = dict.fromkeys((m.name, m.row) for m in printing.cell_marks if m.shape == "box")
    for name, row in boxed:
        yield LayoutColumn(f"{row}_{name}", f"{row}_{name}", "boxes", name, row, (f"{name} {row}",))
    # The heading says "points", as people who count a color's crosses might count these too.
    for name, label in printing.score_lines:
        yield LayoutColumn(name, f"{name}_points", "points", "extras", name, (name, label))


LAYOUT_COLUMNS = tuple(column for layout in LAYOUTS.values() for column in columns_of(layout))
"""Those of all known layouts. Two layouts may each have a column of one name."""
