"""Final sheets against the outcome of a log."""

from collections.abc import Iterator, Mapping, Sequence

from qwixx.rules.findings import Code, Finding, finding
from qwixx.rules.layout import Layout
from qwixx.rules.layout_fields import ON_A_SHEET, given_on
from qwixx.rules.values import FinalSheet, Score, Sheet, Tally


def seats_of(sheets: Sequence[FinalSheet], players: Sequence[str]) -> list[int]:
    """Each sheet's seat: that of the player whom it names. The others take the rest in order."""
    free = list(range(len(players)))
    named = {}
    for index, sheet in enumerate(sheets):
        seat = _seat_named(sheet.player, players)
        if seat is not None and seat in free:
            named[index] = seat
            free.remove(seat)
    return [named[index] if index in named else free.pop(0) for index in range(len(sheets))]


def _seat_named(name: str | None, players: Sequence[str]) -> int | None:
    """The one seat with this name. Letter case counts only where it tells two players apart."""
    if name is None:
        return None
    seats = [seat for seat, player in enumerate(players) if player.casefold() == name.casefold()]
    if len(seats) > 1:
        seats = [seat for seat in seats if players[seat] == name]
    return seats[0] if len(seats) == 1 else None


def mismatches(given: FinalSheet, played: Sheet, score: Score, layout: Layout) -> Iterator[Finding]:
    """Where a sheet differs from the one that the log leads to. Pointers start from the sheet."""
    penalties = given.penalties
    if isinstance(given, Sheet):
        yield from _row_mismatches("rows", given.rows, played.rows)
    else:
        yield from _tally_mismatches(given, played, score, layout)
        yield from _lock_mismatches(given.locks or (), played, layout)
        if given.total is None:
            penalties = penalties or 0
    if layout.fields:
        yield from _layout_field_mismatches(given, played)
    if penalties is not None and penalties != played.penalties:
        yield _differs("/penalties", given=penalties, logged=played.penalties)


def _row_mismatches(
    field: str, given: Mapping[str, Sequence[int]], played: Mapping[str, Sequence[int]]
) -> Iterator[Finding]:
    for row, logged in played.items():
        written = given.get(row, ())
        if set(written) != set(logged):
            extra = [number for number in dict.fromkeys(written) if number not in logged]
            missing = [number for number in logged if number not in written]
            yield _differs(f"/{field}/{row}", row=row, extra=extra, missing=missing)


def _lock_mismatches(locks: Sequence[str], played: Sheet, layout: Layout) -> Iterator[Finding]:
    for name in dict.fromkeys(locks):
        row = layout.tracks[name]
        if not any(row.bits[number] & row.lock_bits for number in played.rows[name]):
            yield _differs(f"/locks/{locks.index(name)}", row=name)


def _layout_field_mismatches(given: FinalSheet, played: Sheet) -> Iterator[Finding]:
    """Compare the fields that only some layouts have. Only crosses may not be left out."""
    written = given_on(given)
    for name in ON_A_SHEET:
        value, logged = written.get(name), getattr(played, name)
        if isinstance(logged, Mapping):
            if isinstance(given, Sheet):
                yield from _row_mismatches(name, value or {}, logged)
            continue
        if value and not isinstance(value, str):
            value, logged = sorted(value), sorted(logged or ())
        if value and value != logged:
            yield _differs(f"/{name}", given=value, logged=logged)


def _tally_mismatches(
    given: Tally, played: Sheet, score: Score, layout: Layout
) -> Iterator[Finding]:
    if given.total is not None:
        if given.total != score.total:
            yield _differs("/total", given=given.total, logged=score.total)
        return
    for row, (crosses, points) in (score.rows or {}).items():
        if given.counts is not None and (count := given.counts.get(row, 0)) != crosses:
            yield _differs(f"/counts/{row}", given=count, logged=crosses, row=row)
        if given.points is not None and (figure := given.points.get(row, 0)) != points:
            yield _differs(f"/points/{row}", given=figure, logged=points, row=row)
    for line, label in layout.printing.score_lines:
        figure, points = (given.extras or {}).get(line, 0), (score.extras or {})[line]
        if figure != points:
            yield _differs(f"/extras/{line}", given=figure, logged=points, label=label)
    cost = 0 if given.free_penalties else played.penalties * layout.penalty_points
    if cost != score.penalty_points:
        yield _differs("/free_penalties", given=cost, logged=score.penalty_points)


def _differs(at: str, **details: object) -> Finding:
    return finding(Code.SHEET_MISMATCH, at, field=at.split("/")[1], **details)
