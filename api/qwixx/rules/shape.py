"""Finds input that cannot be judged at all, as opposed to play that breaks a rule.

Each function lists the flaws of one value. `refuse` raises them together.
"""

from collections.abc import Iterable, Sequence, Sized

from qwixx.rules import layout_fields
from qwixx.rules.findings import Flaw, MalformedError, flaw
from qwixx.rules.layout import Layout
from qwixx.rules.sentences.words import gettext_noop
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
        return [
            flaw(
                at,
                gettext_noop(
                    "A sheet in play needs its rows: counts, points or a total will not do."
                ),
            )
        ]
    if sheet.locks:
        flaws += lock_flaws(sheet.locks, f"{at}/locks", layout)
    if any(sheet[layout_fields.FIRST :]):
        flaws += _foreign_flaws(layout_fields.given_on(sheet), at, layout)
    if layout.hooks:
        flaws += _mechanism_flaws(sheet, at, layout, in_play=not final)
    if sheet.penalties is not None and sheet.penalties < 0:
        flaws.append(
            flaw(f"{at}/penalties", gettext_noop("Give the number of penalties, 0 or more."))
        )
    if sheet.claimed:
        known = [*_colors(layout), *_score_lines(layout), *CLAIMABLE_SUMS]
        flaws += key_flaws(sheet.claimed, f"{at}/claimed", known)
    return flaws


def _mechanism_flaws(sheet: FinalSheet, at: str, layout: Layout, *, in_play: bool) -> list[Flaw]:
    return _under(at, (found for each in layout.hooks for found in each.flaws(sheet, in_play)))


def blank_flaws(blanks: Sequence[Sheet], layout: Layout) -> list[Flaw]:
    """The flaws of what a log's sheets, by seat, have before play."""
    return [
        Flaw(f"/game/{layout_fields.IN_A_LOG[pointer[1:]]}/{seat}", detail)
        for seat, blank in enumerate(blanks)
        for pointer, detail in _mechanism_flaws(blank, "", layout, in_play=True)
    ]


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
        flaw(f"{at}/{position}", gettext_noop("Only %(rows)s can be locked."), rows=colors)
        for position, name in enumerate(names)
        if name not in colors
    ]


def dice_flaws(dice: Dice) -> list[Flaw]:
    return (
        []
        if len(dice.white) == 2
        else [flaw("/dice/white", gettext_noop("There are two white dice."))]
    )


def move_flaws(move: Move, at: str, layout: Layout) -> list[Flaw]:
    white, color, _ = move
    flaws = []
    if white and (type(white) is not Cross or white.row not in layout.tracks):
        flaws += cross_flaws(white, f"{at}/white", layout)
    if color and (type(color) is not Cross or color.row not in layout.tracks):
        flaws += cross_flaws(color, f"{at}/color", layout)
    return flaws


def cross_flaws(cross: Cross | None, at: str, layout: Layout) -> list[Flaw]:
    if cross is None:
        return []
    given = [name for name in layout_fields.ON_A_CROSS if getattr(cross, name) is not None]
    flaws = _foreign_flaws(given, at, layout)
    rows = {"row": cross.row, "forced_row": cross.forced_row}
    unknown = [name for name, row in rows.items() if row not in (None, *layout.tracks)]
    return flaws or [_no_such_row(f"{at}/{name}", layout) for name in unknown]


def white_action_flaws(white: Sequence[Cross | None], seats: int, layout: Layout) -> list[Flaw]:
    flaws = []
    if len(white) != seats:
        flaws.append(
            flaw(
                "/white",
                gettext_noop("Give a cross or null for each of the %(seats)s players."),
                seats=seats,
            )
        )
    for seat, cross in enumerate(white):
        flaws += cross_flaws(cross, f"/white/{seat}", layout)
    return flaws


def turn_flaws(dice: Dice, moves: Sequence[Move], seats: int, layout: Layout) -> list[Flaw]:
    """The flaws of one turn, with pointers from the turn itself."""
    flaws = dice_flaws(dice)
    if len(moves) != seats:
        flaws.append(
            flaw(
                "/moves",
                gettext_noop("Give one move for each of the %(seats)s players."),
                seats=seats,
            )
        )
    for seat, move in enumerate(moves):
        if found := move_flaws(move, "", layout):
            flaws += _under(f"/moves/{seat}", found)
    return flaws


def seat_flaws(seat: int | None, at: str, seats: int) -> list[Flaw]:
    if seat is None or 0 <= seat < seats or not seats:
        return []
    return [flaw(at, gettext_noop("The seats at this table are 0 to %(last)s."), last=seats - 1)]


def game_flaws(game: Game, sheets: Sequence[FinalSheet] | None, layout: Layout) -> list[Flaw]:
    """The flaws of a log, and of the final sheets to compare with it."""
    seats = len(game.players)
    flaws = _size_flaws(game.players, "/game/players")
    flaws += seat_flaws(game.first, "/game/first", seats)
    for name, in_log in layout_fields.IN_A_LOG.items():
        if by_seat := getattr(game, in_log):
            flaws += _by_seat_flaws(by_seat, name, f"/game/{in_log}", seats, layout)
    for index, (dice, moves) in enumerate(game.turns):
        if found := turn_flaws(dice, moves, seats, layout):
            flaws += _under(f"/game/turns/{index}", found)
    if sheets is not None and len(sheets) != seats:
        flaws.append(
            flaw(
                "/sheets",
                gettext_noop("Give one sheet for each of the %(seats)s players."),
                seats=seats,
            )
        )
    for seat, sheet in enumerate(sheets or ()):
        at = f"/sheets/{seat}"
        if found := sheet_flaws(sheet, at, layout):
            excused = [f"{at}/{name}" for name in layout_fields.left_to_log(sheet, game)]
            flaws += [each for each in found if each.pointer not in excused]
    return flaws


def _tally_flaws(tally: Tally, at: str, layout: Layout) -> list[Flaw]:
    flaws = []
    if [tally.counts, tally.points, tally.total].count(None) != 2:
        flaws.append(flaw(at, gettext_noop("Give exactly one of rows, counts, points and total.")))
    if tally.counts:
        flaws += key_flaws(tally.counts, f"{at}/counts", _colors(layout))
    if tally.points:
        flaws += key_flaws(tally.points, f"{at}/points", _colors(layout))
    if not layout.fields:
        return flaws
    lines = _score_lines(layout)
    if tally.total is not None:
        parts = [name for name in ("extras", "free_penalties") if getattr(tally, name)]
        detail = gettext_noop("Give this with counts or points. A total includes it already.")
        flaws += [flaw(f"{at}/{name}", detail) for name in parts if name in layout.fields]
    elif lines and tally.extras is None:
        detail = gettext_noop("Beside counts or points, give the points for %(lines)s.")
        flaws.append(flaw(f"{at}/extras", detail, lines=lines))
    elif lines:
        flaws += key_flaws(tally.extras or (), f"{at}/extras", lines)
    return flaws


def _by_seat_flaws(values: Sized, name: str, at: str, seats: int, layout: Layout) -> list[Flaw]:
    """The flaws of a log's list of what each seat has in a sheet's field `name`."""
    if name not in layout.fields:
        return [_foreign(at, name, layout)]
    if len(values) != seats:
        return [flaw(at, gettext_noop("Give one for each of the %(seats)s players."), seats=seats)]
    return []


def _foreign_flaws(names: Iterable[str], at: str, layout: Layout) -> list[Flaw]:
    """The flaws of giving these fields, of which the layout may not take all."""
    return [_foreign(f"{at}/{name}", name, layout) for name in names if name not in layout.fields]


def _foreign(at: str, name: str, layout: Layout) -> Flaw:
    detail = gettext_noop("The %(layout)s layout has no %(field)s.")
    return flaw(at, detail, layout=layout.id, field=name.replace("_", " "))


def _size_flaws(players: Sized, at: str) -> list[Flaw]:
    if MIN_PLAYERS <= len(players) <= MAX_PLAYERS:
        return []
    detail = gettext_noop("A table has %(fewest)s to %(most)s players, not %(given)s.")
    return [flaw(at, detail, fewest=MIN_PLAYERS, most=MAX_PLAYERS, given=len(players))]


def key_flaws(keys: Iterable[str], at: str, known: Sequence[str]) -> list[Flaw]:
    return [
        flaw(
            f"{at}/{_escaped(key)}",
            gettext_noop("The fields here are %(fields)s."),
            fields=list(known),
        )
        for key in keys
        if key not in known
    ]


def _no_such_row(at: str, layout: Layout) -> Flaw:
    detail = gettext_noop("The %(layout)s layout has no such row. It has %(rows)s.")
    return flaw(at, detail, layout=layout.id, rows=list(layout.tracks))


def _colors(layout: Layout) -> list[str]:
    return [row.name for row in layout.colors]


def _score_lines(layout: Layout) -> list[str]:
    return [line.name for line in layout.printing.score_lines]


def _under(at: str, flaws: Iterable[Flaw]) -> list[Flaw]:
    return [Flaw(at + pointer, detail) for pointer, detail in flaws]


def _escaped(key: str) -> str:
    return key.replace("~", "~0").replace("/", "~1")
