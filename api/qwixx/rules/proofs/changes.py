"""Every sheet that is one mark away from a given one, which need not be legal."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from qwixx.rules.layout import Layout
from qwixx.rules.repairs import Repair, RepairKind
from qwixx.rules.rows import Track
from qwixx.rules.values import FinalSheet, Sheet, Tally


class Change(NamedTuple):
    """A repair to try, and the sheet after it. Within a kind, less `doubt` is the better guess."""

    repair: Repair
    sheet: FinalSheet
    doubt: int = 0


def changes(sheet: FinalSheet, at: int, layout: Layout) -> Iterator[Change]:
    """Yield each single change to the sheet that is at `/sheets/{at}`."""
    yield from _penalties(sheet, at)
    yield from _lock_symbols(sheet, at)
    if isinstance(sheet, Sheet):
        for row in layout.tracks.values():
            yield from _more_crosses(sheet, at, row, layout)
            yield from _fewer_crosses(sheet, at, row)
    elif sheet.total is None:
        yield from _figures(sheet, at, layout)


def _penalties(sheet: FinalSheet, at: int) -> Iterator[Change]:
    if isinstance(sheet, Tally) and sheet.total is not None and sheet.penalties is None:
        return  # They may be any number already.
    penalties, pointer = sheet.penalties or 0, f"/sheets/{at}/penalties"
    yield Change(Repair("add_penalty", pointer, at), sheet._replace(penalties=penalties + 1))
    if penalties:
        yield Change(Repair("remove_penalty", pointer, at), sheet._replace(penalties=penalties - 1))


def _lock_symbols(sheet: FinalSheet, at: int) -> Iterator[Change]:
    locks = sheet.locks or ()
    for row in sorted(set(locks)):
        repair = Repair("remove_lock", f"/sheets/{at}/locks/{locks.index(row)}", at, row)
        yield Change(repair, sheet._replace(locks=_without(locks, row)))


def _more_crosses(sheet: Sheet, at: int, row: Track, layout: Layout) -> Iterator[Change]:
    """Players skip few cells, cross the numbers that come up most, and lock their full rows."""
    crossed = sheet.rows.get(row.name, ())
    reached = max([row.bits.get(number, 0) for number in crossed], default=0).bit_length()
    for cell, number in enumerate(row.numbers):
        if number not in crossed:
            locks = row.bits[number] & row.lock_bits
            kind: RepairKind = "add_lock" if locks else "add_cross"
            rarity = -len(crossed) if locks else abs(number - layout.die_faces - 1)
            yield Change(
                Repair(kind, f"/sheets/{at}/rows/{row.name}", at, row.name, number),
                sheet._replace(rows={**sheet.rows, row.name: (*crossed, number)}),
                doubt=rarity + 2 * max(0, cell - reached),
            )


def _fewer_crosses(sheet: Sheet, at: int, row: Track) -> Iterator[Change]:
    """A number that is listed twice loses its second mention, and keeps its lock."""
    crossed = sheet.rows.get(row.name, ())
    for number, index in sorted({number: index for index, number in enumerate(crossed)}.items()):
        left = (*crossed[:index], *crossed[index + 1 :])
        changed = sheet._replace(rows={**sheet.rows, row.name: left})
        kind: RepairKind = "remove_cross"
        if row.bits.get(number, 0) & row.lock_bits and number not in left:
            kind = "remove_lock"
            changed = changed._replace(locks=sheet.locks and _without(sheet.locks, row.name))
        pointer = f"/sheets/{at}/rows/{row.name}/{index}"
        yield Change(Repair(kind, pointer, at, row.name, number), changed)


def _figures(tally: Tally, at: int, layout: Layout) -> Iterator[Change]:
    """Move a row's figure to the next entry of its scale, either way. It need not be on it."""
    is_count = tally.counts is not None
    kind: RepairKind = "change_count" if is_count else "change_points"
    field = "counts" if is_count else "points"
    scale = range(len(layout.scoring)) if is_count else layout.scoring
    figures = tally.counts or tally.points or {}
    for row in layout.colors:
        figure = figures.get(row.name, 0)
        below, above = bisect_left(scale, figure), bisect_right(scale, figure)
        for value in (*scale[above : above + 1], *scale[max(below - 1, 0) : below]):
            changed = {**figures, row.name: value}
            yield Change(
                Repair(kind, f"/sheets/{at}/{field}/{row.name}", at, row.name, value=value),
                tally._replace(counts=changed) if is_count else tally._replace(points=changed),
                doubt=abs(value - figure),
            )


def _without(locks: Sequence[str], row: str) -> tuple[str, ...]:
    return tuple(name for name in locks if name != row)
