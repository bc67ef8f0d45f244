"""Final sheets against the outcome of a log."""

from collections.abc import Iterator, Sequence

from qwixx.rules.findings import Code, Finding, finding
from qwixx.rules.layout import Layout
from qwixx.rules.values import FinalSheet, Score, Sheet, Tally
from qwixx.rules.wording import listed, spoken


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
        yield from _row_mismatches(given, played)
    else:
        yield from _tally_mismatches(given, score)
        yield from _lock_mismatches(given.locks or (), played, layout)
        if given.total is None:
            penalties = penalties or 0
    yield from _lucky_mismatch(given, played)
    if penalties is not None and penalties != played.penalties:
        yield _differs("/penalties", "The number of penalties is", penalties, played.penalties)


def _row_mismatches(given: Sheet, played: Sheet) -> Iterator[Finding]:
    for row, logged in played.rows.items():
        written = dict.fromkeys(given.rows.get(row, ()))
        extra = [number for number in written if number not in logged]
        missing = [number for number in logged if number not in written]
        differences = [
            f"{listed(numbers)} {'is' if len(numbers) == 1 else 'are'} crossed only {where}"
            for numbers, where in ((extra, "on the sheet"), (missing, "in the log"))
            if numbers
        ]
        if differences:
            message = f"In the {spoken(row)} row, {', and '.join(differences)}."
            at = f"/rows/{row}"
            yield finding(Code.SHEET_MISMATCH, at, message, row=row, extra=extra, missing=missing)


def _lock_mismatches(locks: Sequence[str], played: Sheet, layout: Layout) -> Iterator[Finding]:
    for name in dict.fromkeys(locks):
        row = layout.tracks[name]
        if not any(row.bits[number] & row.lock_bits for number in played.rows[name]):
            message = f"The {name} lock is crossed only on the sheet."
            yield finding(Code.SHEET_MISMATCH, f"/locks/{locks.index(name)}", message, row=name)


def _lucky_mismatch(given: FinalSheet, played: Sheet) -> Iterator[Finding]:
    written, logged = sorted(given.lucky_numbers or ()), sorted(played.lucky_numbers or ())
    if written and written != logged:
        message = f"The lucky numbers are {listed(written)}, but {listed(logged)} in the log."
        yield finding(Code.SHEET_MISMATCH, "/lucky_numbers", message, given=written, logged=logged)


def _tally_mismatches(given: Tally, score: Score) -> Iterator[Finding]:
    if given.total is not None and given.total != score.total:
        yield _differs("/total", "The total is", given.total, score.total)
    for row, (crosses, points) in (score.rows or {}).items():
        if given.counts is not None and (count := given.counts.get(row, 0)) != crosses:
            subject = f"The number of {row} crosses is"
            yield _differs(f"/counts/{row}", subject, count, crosses, row=row)
        if given.points is not None and (figure := given.points.get(row, 0)) != points:
            yield _differs(f"/points/{row}", f"{row.capitalize()} scores", figure, points, row=row)


def _differs(at: str, subject: str, given: int, logged: int, **details: object) -> Finding:
    message = f"{subject} {given} on the sheet, but {logged} by the log."
    return finding(Code.SHEET_MISMATCH, at, message, given=given, logged=logged, **details)
