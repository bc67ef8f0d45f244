"""Honest tables with one mistake in copying them, and the repair that would undo it."""

from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from qwixx.rules import FinalSheet, GameVerdict, Layout, Sheet, Tally


class Miscopied(NamedTuple):
    """A sheet as it was typed, and its true repair as a kind, a row, and a number or points."""

    sheet: FinalSheet
    repair: tuple[str, str | None, int | None]


# Each lists every way in which a mistake of its kind can be made on one sheet.
Mistake = Callable[[Sheet, Tally, Layout], list[Miscopied]]


def _toggled(sheet: Sheet, layout: Layout, *, crossed: bool, locks: bool) -> list[Miscopied]:
    kind = f"{'add' if crossed else 'remove'}_{'lock' if locks else 'cross'}"
    return [
        Miscopied(
            sheet._replace(rows={**sheet.rows, name: sorted({*sheet.rows[name]} ^ {number})}),
            (kind, name, number),
        )
        for name, row in layout.tracks.items()
        for number in row.numbers
        if (number in sheet.rows[name], bool(row.bits[number] & row.lock_bits)) == (crossed, locks)
    ]


def _penalty(sheet: Sheet, more: int) -> list[Miscopied]:
    kind = "remove_penalty" if more > 0 else "add_penalty"
    typed = sheet._replace(penalties=sheet.penalties + more)
    return [Miscopied(typed, (kind, None, None))] if typed.penalties >= 0 else []


def _points(tally: Tally, layout: Layout) -> list[Miscopied]:
    points, scale = tally.points or {}, layout.scoring
    return [
        Miscopied(tally._replace(points={**points, row: typed}), ("change_points", row, true))
        for row, true in points.items()
        for count, typed in enumerate(scale)
        if abs(count - scale.index(true)) == 1
    ]


MISTAKES: dict[str, Mistake] = {
    "A cross left out": lambda sheet, _, on: _toggled(sheet, on, crossed=True, locks=False),
    "A cross too many": lambda sheet, _, on: _toggled(sheet, on, crossed=False, locks=False),
    "A lock left out": lambda sheet, _, on: _toggled(sheet, on, crossed=True, locks=True),
    "A lock too many": lambda sheet, _, on: _toggled(sheet, on, crossed=False, locks=True),
    "A penalty left out": lambda sheet, *_: _penalty(sheet, -1),
    "A penalty too many": lambda sheet, *_: _penalty(sheet, 1),
    "Points one cross off": lambda _, tally, on: _points(tally, on),
}


def as_points(end: GameVerdict) -> list[Tally]:
    return [
        Tally(
            points={row: part.points for row, part in (score.rows or {}).items()},
            penalties=sheet.penalties,
        )
        for sheet, score in zip(end.sheets, end.scores, strict=True)
    ]


def miscopy(
    end: GameVerdict, layout: Layout, mistake: Mistake, random: Random
) -> tuple[Sequence[FinalSheet], tuple[object, ...]] | None:
    """Make one mistake of a kind at random, if the table has room for one.

    Return the sheets, and the true repair with its sheet first.
    """
    tallies = as_points(end)
    ways = [
        (at, way)
        for at, sheet in enumerate(end.sheets)
        for way in mistake(sheet, tallies[at], layout)
    ]
    if not ways:
        return None
    at, (typed, repair) = random.choice(ways)
    others: Sequence[FinalSheet] = end.sheets if isinstance(typed, Sheet) else tallies
    return [*others[:at], typed, *others[at + 1 :]], (at, *repair)
