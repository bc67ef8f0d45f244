"""Final sheets against the outcome of a log."""

from collections.abc import Iterator, Mapping, Sequence

from qwixx.rules.findings import Code, Finding, finding
from qwixx.rules.layout import Layout
from qwixx.rules.layout_fields import ON_A_SHEET, given_on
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
        yield from _row_mismatches("rows", given.rows, played.rows)
    else:
        yield from _tally_mismatches(given, played, score, layout)
        yield from _lock_mismatches(given.locks or (), played, layout)
        if given.total is None:
            penalties = penalties or 0
    yield from _layout_field_mismatches(given, played)
    if penalties is not None and penalties != played.penalties:
        yield _differs("/penalties", "The number of penalties is", penalties, played.penalties)


def _row_mismatches(
    field: str, given: Mapping[str, Sequence[int]], played: Mapping[str, Sequence[int]]
) -> Iterator[Finding]:
    for row, logged in played.items():
        written = dict.fromkeys(given.get(row, ()))
        extra = [number for number in written if number not in logged]
        missing = [number for number in logged if number not in written]
        differences = [
            f"{listed(numbers)} {'is' if len(numbers) == 1 else 'are'} crossed only {where}"
            for numbers, where in ((extra, "on the sheet"), (missing, "in the log"))
            if numbers
        ]
        if differences:
            where = "row" if field == "rows" else f"row's {field}"
            message = f"In the {spoken(row)} {where}, {', and '.join(differences)}."
            at = f"/{field}/{row}"
            yield finding(Code.SHEET_MISMATCH, at, message, row=row, extra=extra, missing=missing)


def _lock_mismatches(locks: Sequence[str], played: Sheet, layout: Layout) -> Iterator[Finding]:
    for name in dict.fromkeys(locks):
        row = layout.tracks[name]
        if not any(row.bits[number] & row.lock_bits for number in played.rows[name]):
            message = f"The {name} lock is crossed only on the sheet."
            yield finding(Code.SHEET_MISMATCH, f"/locks/{locks.index(name)}", message, row=name)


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
            said = name.replace("_", " ")
            if isinstance(value, str):
                message = f"The {said} is {value}, but {logged} in the log."
            else:
                message = f"The {said} are {listed(value)}, but {listed(logged)} in the log."
            yield finding(Code.SHEET_MISMATCH, f"/{name}", message, given=value, logged=logged)


def _tally_mismatches(
    given: Tally, played: Sheet, score: Score, layout: Layout
) -> Iterator[Finding]:
    if given.total is not None and given.total != score.total:
        yield _differs("/total", "The total is", given.total, score.total)
    for row, (crosses, points) in (score.rows or {}).items():
        if given.counts is not None and (count := given.counts.get(row, 0)) != crosses:
            subject = f"The number of {row} crosses is"
            yield _differs(f"/counts/{row}", subject, count, crosses, row=row)
        if given.points is not None and (figure := given.points.get(row, 0)) != points:
            yield _differs(f"/points/{row}", f"{row.capitalize()} scores", figure, points, row=row)
    if given.total is None:
        for line, points in (score.extras or {}).items():
            if (figure := (given.extras or {}).get(line, 0)) != points:
                yield _differs(f"/extras/{line}", f"The line for {line} has", figure, points)
        written = 0 if given.free_penalties else (given.penalties or 0) * layout.penalty_points
        if (given.penalties or 0) == played.penalties and written != score.penalty_points:
            logged = score.penalty_points or 0
            yield _differs("/free_penalties", "The penalties come to", written, logged)


def _differs(at: str, subject: str, given: int, logged: int, **details: object) -> Finding:
    message = f"{subject} {given} on the sheet, but {logged} by the log."
    return finding(Code.SHEET_MISMATCH, at, message, given=given, logged=logged, **details)
