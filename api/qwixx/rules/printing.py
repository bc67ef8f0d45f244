"""What a mechanism prints on a sheet, in terms general enough to draw it without knowing it."""

from typing import Literal, NamedTuple

Shape = Literal["frame", "link_up", "link_down", "symbol", "box"]


class CellMark(NamedTuple):
    """Something printed on a cell, on every sheet or only on one `variant`.

    A `symbol` shows its `text`. A `box` can be crossed, and is listed in the sheet's field `name`.
    """

    row: str
    number: int
    name: str
    label: str
    shape: Shape
    text: str | None = None
    variant: str | None = None


class StripCell(NamedTuple):
    """One field of a strip, which shows a text or a color."""

    text: str | None = None
    color: str | None = None


class Strip(NamedTuple):
    """A line of fields beside the rows. The sheet's field `name` lists those crossed, from 1."""

    name: str
    label: str
    cells: tuple[StripCell, ...]


class Setting(NamedTuple):
    """What differs from sheet to sheet before play, given in the sheet's field `name`.

    That holds one of the `options`, or with `how_many` a list of so many.
    """

    name: str
    label: str
    options: tuple[int, ...] | tuple[str, ...]
    how_many: int | None = None


class ScoreLine(NamedTuple):
    """A line of the score besides the rows and the penalties."""

    name: str
    label: str


class Printing(NamedTuple):
    """All that a sheet shows besides its rows and penalties."""

    cell_marks: tuple[CellMark, ...] = ()
    strips: tuple[Strip, ...] = ()
    settings: tuple[Setting, ...] = ()
    score_lines: tuple[ScoreLine, ...] = ()
