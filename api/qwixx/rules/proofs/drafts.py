"""Drafts of a table: an outline for each sheet, chosen so that together they end a game."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product

from qwixx.rules.layout import Layout
from qwixx.rules.layout_fields import IN_A_LOG
from qwixx.rules.proofs.outlines import Outline, Outlines, Share, plain_numbers
from qwixx.rules.values import FinalSheet, Sheet

Draft = Sequence[Outline]

# A sheet is full enough if it has marks for a game this much longer than the shortest.
_LEEWAY = 1.5


def drafts(table: Sequence[Outlines], layout: Layout, ended_early: bool) -> Iterator[Draft]:
    """Yield a draft for each ending that the sheets can have, the plainest endings first.

    Each sheet locks as few rows as it can, which leaves a tight game the most room.
    """
    table = list(map(_fewest_locks_first, table))
    for closed, by_penalty in _endings(layout, ended_early):
        for out in range(len(table)) if by_penalty else [None]:
            if shares := _share_out(table, closed, out, set()):
                yield _draft([table[sheet][share] for sheet, share in enumerate(shares)])


def barest_draft(table: Sequence[Outlines], layout: Layout, ended_early: bool) -> Draft | None:
    """Draft the plainest ending with few crosses, as a short game is quick to build and replay.

    There is none for a lopsided table, where a sheet would be too bare for the others.
    """
    closed, _ = _endings(layout, ended_early)[0]
    if not (shares := _share_out(table, closed, None, set())):
        return None
    draft = [table[sheet][share][0] for sheet, share in enumerate(shares)]
    enough = _enough_marks(draft)
    return draft if all(each.marks >= enough for each in draft) else None


def _fewest_locks_first(outlines: Outlines) -> Outlines:
    return dict(sorted(outlines.items(), key=lambda item: item[0].locked.bit_count()))


@lru_cache(maxsize=64)
def _endings(layout: Layout, ended_early: bool) -> list[tuple[int, bool]]:
    """Each set of locked rows, with and without a last penalty, by how much must fall at once."""
    ranked = []
    for closed, by_penalty in product(range(1 << len(layout.colors)), (False, True)):
        locks = closed.bit_count()
        in_last_turn = max(0, locks - layout.locks_to_end + 1) + by_penalty
        if in_last_turn or ended_early:
            ranked.append((in_last_turn, by_penalty, locks, closed))
    return [(closed, by_penalty) for _, by_penalty, _, closed in sorted(ranked)]


def _share_out(
    table: Sequence[Outlines],
    closed: int,
    out: int | None,
    tried: set[tuple[int, int]],
    sheet: int = 0,
    locked: int = 0,
) -> Sequence[Share] | None:
    """Give each sheet a share, such that just the `closed` rows are locked and `out` is out.

    Those before `sheet` have theirs, and lock the rows in `locked`. `tried` collects these pairs.
    """
    if sheet == len(table):
        return () if locked == closed else None
    if (sheet, locked) not in tried:
        tried.add((sheet, locked))
        for share in table[sheet]:
            if not share.locked & ~closed and share.is_out == (sheet == out):
                rest = _share_out(table, closed, out, tried, sheet + 1, locked | share.locked)
                if rest is not None:
                    return share, *rest
    return None


def _draft(choices: Sequence[Sequence[Outline]]) -> Draft:
    """Choose bare outlines, which make a short game, but with a mark for each turn of its own."""
    enough = _enough_marks([outlines[0] for outlines in choices])
    return [
        next((each for each in outlines if each.marks >= enough), None)
        or max(outlines, key=lambda each: each.marks)
        for outlines in choices
    ]


def _enough_marks(barest: Draft) -> float:
    rounds = max(outline.actions for outline in barest) / (len(barest) + 1)
    return _LEEWAY * rounds


def with_crosses(sheets: Sequence[FinalSheet], draft: Draft, layout: Layout) -> list[Sheet]:
    """Make up numbers for each tally. The more sheets share a number, the easier is the game."""
    shown = [sheet for sheet in sheets if isinstance(sheet, Sheet)]
    popular = Counter(
        (name, number) for sheet in shown for name in sheet.rows for number in sheet.rows[name]
    )
    return [
        sheet if isinstance(sheet, Sheet) else _crossed(sheet, outline, popular, layout)
        for sheet, outline in zip(sheets, draft, strict=True)
    ]


def _crossed(
    tally: FinalSheet, outline: Outline, popular: Counter[tuple[str, int]], layout: Layout
) -> Sheet:
    def best(name: str, numbers: Sequence[int], count: int) -> list[int]:
        return sorted(numbers, key=lambda number: -popular[name, number])[:count]

    rows = {
        row.name: best(row.name, plain_numbers(row), outline.plain[row.index])
        for row in layout.colors
    }
    for name, _, neighbors in layout.bonus_rows:
        # Each bonus cross needs its number beside it, so the neighbors take those numbers in turn.
        numbers = plain_numbers(layout.tracks[neighbors[0]])
        rows[name] = wanted = best(name, numbers, outline.plain[layout.tracks[name].index])
        for row in neighbors:
            rows[row] = list(dict.fromkeys(wanted + rows[row]))[: len(rows[row])]
            wanted = wanted[len(rows[row]) :]
    for track in layout.colors:
        if outline.locked & track.flag:
            rows[track.name] += best(track.name, track.crossed(track.lock_bits), 1)
    return Sheet(rows, outline.penalties, **{name: getattr(tally, name) for name in IN_A_LOG})
