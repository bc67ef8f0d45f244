"""Finds input that cannot be judged at all, as opposed to play that breaks a rule.

Each function lists the flaws of one value. `refuse` raises them together.
"""

from collections.abc import Iterable, Sequence, Sized

from qwixx.rules.findings import Flaw, MalformedError
from qwixx.rules.layout import Layout
from qwixx.rules.values import (
    MAX_PLAYERS,
    MIN_PLAYERS,
    Cross,
    Dice,
    FinalSheet,
    Game,
    Move,
    Sheet,
    Tally,
)
from qwixx.rules.wording import listed

CLAIMABLE_SUMS = ("penalty_points", "total")


def refuse(flaws: Sequence[Flaw]) -> None:
    if flaws:
        raise MalformedError(flaws)


def sheet_flaws(sheet: FinalSheet, at: str, layout: Layout, *, final: bool = True) -> list[Flaw]:
    """The flaws of a sheet. Only a `final` one may be a tally."""
    if isinstance(sheet, Sheet):
        flaws = []
        for name in sheet.rows:
            if name not in layout.tracks:
                flaws.append(_no_such_row(f"{at}/rows/{_escaped(name)}", layout))
    elif final:
        flaws = _tally_flaws(sheet, at, layout)
    else:
        return [Flaw(at, "A sheet in play needs its rows: counts, points or a total will not do.")]
    if sheet.locks:
        flaws += lock_flaws(sheet.locks, f"{at}/locks", layout)
    if sheet.lucky_numbers:
        flaws += _lucky_flaws(sheet.lucky_numbers, f"{at}/lucky_numbers", layout)
    if sheet.penalties is not None and sheet.penalties < 0:
        flaws.append(Flaw(f"{at}/penalties", "Give the number of penalties, 0 or more."))
    if sheet.claimed:
        flaws += _key_flaws(sheet.claimed, f"{at}/claimed", [*_colors(layout), *CLAIMABLE_SUMS])
    return flaws


def table_flaws(sheets: Sequence[FinalSheet], layout: Layout, *, final: bool = True) -> list[Flaw]:
    """The flaws of the sheets at `/sheets`."""
    flaws = _size_flaws(sheets, "/sheets")
    for seat, sheet in enumerate(sheets):
        flaws += sheet_flaws(sheet, f"/sheets/{seat}", layout, final=final)
    return flaws


def lock_flaws(names: Sequence[str], at: str, layout: Layout) -> list[Flaw]:
    """The flaws of a list of locked rows."""
    colors = _colors(layout)
    return [
        Flaw(f"{at}/{position}", f"Only {listed(colors)} can be locked.")
        for position, name in enumerate(names)
        if name not in colors
    ]


def dice_flaws(dice: Dice) -> list[Flaw]:
    return [] if len(dice.white) == 2 else [Flaw("/dice/white", "There are two white dice.")]


def move_flaws(move: Move, at: str, layout: Layout) -> list[Flaw]:
    white, color, _ = move
    flaws = []
    if white and white.row not in layout.tracks:
        flaws.append(_no_such_row(f"{at}/white/row", layout))
    if color and color.row not in layout.tracks:
        flaws.append(_no_such_row(f"{at}/color/row", layout))
    return flaws


def cross_flaws(cross: Cross | None, at: str, layout: Layout) -> list[Flaw]:
    return [_no_such_row(f"{at}/row", layout)] if cross and cross.row not in layout.tracks else []


def white_action_flaws(white: Sequence[Cross | None], seats: int, layout: Layout) -> list[Flaw]:
    flaws = []
    if len(white) != seats:
        flaws.append(Flaw("/white", f"Give a cross or null for each of the {seats} players."))
    for seat, cross in enumerate(white):
        flaws += cross_flaws(cross, f"/white/{seat}", layout)
    return flaws


def turn_flaws(dice: Dice, moves: Sequence[Move], seats: int, layout: Layout) -> list[Flaw]:
    """The flaws of one turn, with pointers from the turn itself."""
    flaws = dice_flaws(dice)
    if len(moves) != seats:
        flaws.append(Flaw("/moves", f"Give one move for each of the {seats} players."))
    for seat, move in enumerate(moves):
        if found := move_flaws(move, "", layout):
            flaws += _under(f"/moves/{seat}", found)
    return flaws


def seat_flaws(seat: int | None, at: str, seats: int) -> list[Flaw]:
    if seat is None or 0 <= seat < seats or not seats:
        return []
    return [Flaw(at, f"The seats at this table are 0 to {seats - 1}.")]


def game_flaws(game: Game, sheets: Sequence[FinalSheet] | None, layout: Layout) -> list[Flaw]:
    """The flaws of a log, and of the final sheets to compare with it."""
    seats = len(game.players)
    flaws = _size_flaws(game.players, "/game/players")
    flaws += seat_flaws(game.first, "/game/first", seats)
    if game.lucky_numbers:
        flaws += _table_lucky_flaws(game.lucky_numbers, seats, layout)
    for index, (dice, moves) in enumerate(game.turns):
        if found := turn_flaws(dice, moves, seats, layout):
            flaws += _under(f"/game/turns/{index}", found)
    if sheets is not None and len(sheets) != seats:
        flaws.append(Flaw("/sheets", f"Give one sheet for each of the {seats} players."))
    for seat, sheet in enumerate(sheets or ()):
        flaws += sheet_flaws(sheet, f"/sheets/{seat}", layout)
    return flaws


def _tally_flaws(tally: Tally, at: str, layout: Layout) -> list[Flaw]:
    flaws = []
    if [tally.counts, tally.points, tally.total].count(None) != 2:
        flaws.append(Flaw(at, "Give exactly one of rows, counts, points and total."))
    flaws += _key_flaws(tally.counts or (), f"{at}/counts", _colors(layout))
    flaws += _key_flaws(tally.points or (), f"{at}/points", _colors(layout))
    return flaws


def _table_lucky_flaws(lucky: Sequence[Sequence[int]], seats: int, layout: Layout) -> list[Flaw]:
    at = "/game/lucky_numbers"
    if not layout.lucky_numbers:
        return _lucky_flaws((), at, layout)
    if len(lucky) != seats:
        return [Flaw(at, f"Give one list of lucky numbers for each of the {seats} players.")]
    return [
        flaw
        for seat, numbers in enumerate(lucky)
        if numbers
        for flaw in _lucky_flaws(numbers, f"{at}/{seat}", layout)
    ]


def _lucky_flaws(numbers: Sequence[int], at: str, layout: Layout) -> list[Flaw]:
    wanted, highest = layout.lucky_numbers, 2 * layout.die_faces
    if not wanted:
        return [Flaw(at, f"The {layout.id} layout has no lucky numbers.")]
    if len(numbers) == wanted == len({number for number in numbers if 2 <= number <= highest}):
        return []
    return [Flaw(at, f"A sheet has {wanted} different lucky numbers, from 2 to {highest}.")]


def _size_flaws(players: Sized, at: str) -> list[Flaw]:
    if MIN_PLAYERS <= len(players) <= MAX_PLAYERS:
        return []
    return [Flaw(at, f"A table has {MIN_PLAYERS} to {MAX_PLAYERS} players, not {len(players)}.")]


def _key_flaws(keys: Iterable[str], at: str, known: Sequence[str]) -> list[Flaw]:
    return [
        Flaw(f"{at}/{_escaped(key)}", f"The fields here are {listed(known)}.")
        for key in keys
        if key not in known
    ]


def _no_such_row(at: str, layout: Layout) -> Flaw:
    return Flaw(at, f"The {layout.id} layout has no such row. It has {listed(layout.tracks)}.")


def _colors(layout: Layout) -> list[str]:
    return [row.name for row in layout.colors]


def _under(at: str, flaws: Iterable[Flaw]) -> list[Flaw]:
    return [Flaw(at + pointer, detail) for pointer, detail in flaws]


def _escaped(key: str) -> str:
    return key.replace("~", "~0").replace("/", "~1")
