"""The game's values as JSON, for answers and for the database."""

from typing import Any

from qwixx.rules import Dice, FinalSheet, Finding, Game, Layout, Move, Score, Sheet, Tally, Verdict


def dump_game(game: Game) -> dict[str, Any]:
    wire: dict[str, Any] = {"players": list(game.players)}
    if game.first is not None:
        wire["first"] = game.first
    if game.opening_rolls is not None:
        wire["opening_rolls"] = list(game.opening_rolls)
    if game.lucky_numbers:
        wire["lucky_numbers"] = [sorted(lucky) for lucky in game.lucky_numbers]
    wire["turns"] = [
        {"dice": dump_dice(dice), "moves": [dump_move(move) for move in moves]}
        for dice, moves in game.turns
    ]
    return wire


def dump_dice(dice: Dice) -> dict[str, Any]:
    rolled = {color: pips for color, pips in dice._asdict().items() if pips is not None}
    return rolled | {"white": list(dice.white)}


def dump_move(move: Move) -> dict[str, Any]:
    white, color, color_first = move
    wire: dict[str, Any] = {}
    if white:
        wire["white"] = {"row": white.row, "number": white.number}
    if color:
        wire["color"] = {"row": color.row, "number": color.number}
        if color_first:
            wire["color_first"] = True
    return wire


def dump_sheet(sheet: FinalSheet, layout: Layout | None) -> dict[str, Any]:
    """A sheet as somebody sent it, in one form whatever their order. Illegal crosses are kept.

    Without a layout, as on a pad that is not modelled, only the total and the penalties are.
    """
    wire: dict[str, Any] = {"player": sheet.player} if sheet.player else {}
    if isinstance(sheet, Tally) and sheet.total is not None:
        wire |= {"total": sheet.total, "penalties": sheet.penalties}
    elif layout is None:
        raise ValueError("Only a total can be written without a layout.")
    else:
        evidence = _crosses(sheet, layout) if isinstance(sheet, Sheet) else _tally(sheet, layout)
        wire |= {**evidence, "penalties": sheet.penalties or 0}
    return wire | _extras(sheet, layout) if layout else wire


def _crosses(sheet: Sheet, layout: Layout) -> dict[str, Any]:
    rows = {
        name: _in_order(sheet.rows.get(name, ()), track.numbers)
        for name, track in layout.tracks.items()
    }
    return {"rows": rows}


def _extras(sheet: FinalSheet, layout: Layout) -> dict[str, Any]:
    wire: dict[str, Any] = {}
    if sheet.locks is not None:
        wire["locks"] = _in_order(set(sheet.locks), layout.row_names)
    if sheet.lucky_numbers:
        wire["lucky_numbers"] = sorted(sheet.lucky_numbers)
    if sheet.claimed:
        wire["claimed"] = dict(sorted(sheet.claimed.items()))
    return wire


def _tally(tally: Tally, layout: Layout) -> dict[str, Any]:
    name, figures = ("points", tally.points) if tally.counts is None else ("counts", tally.counts)
    return {name: {row.name: (figures or {}).get(row.name, 0) for row in layout.rows}}


def _in_order(items: Any, order: tuple[Any, ...]) -> list[Any]:
    return sorted(
        items, key=lambda item: (order.index(item) if item in order else len(order), item)
    )


def dump_judged_sheet(sheet: Sheet) -> dict[str, Any]:
    """A sheet from a verdict, which has every row in order already."""
    wire: dict[str, Any] = {"player": sheet.player} if sheet.player else {}
    wire["rows"] = sheet.rows
    wire["penalties"] = sheet.penalties
    if sheet.locks is not None:
        wire["locks"] = sheet.locks
    if sheet.lucky_numbers:
        wire["lucky_numbers"] = sheet.lucky_numbers
    return wire


def dump_verdict(verdict: Verdict) -> dict[str, Any]:
    return {
        "valid": verdict.valid,
        "layout": verdict.layout,
        "rules": verdict.rules,
        "violations": list(map(dump_finding, verdict.violations)),
        "warnings": list(map(dump_finding, verdict.warnings)),
    }


def dump_finding(finding: Finding) -> dict[str, Any]:
    code, message, pointer, details = finding
    return {"code": str(code), "message": message, "pointer": pointer, "details": dict(details)}


def dump_score(score: Score) -> dict[str, Any]:
    rows, penalty_points, total, evidence = score
    by_row = None
    if rows is not None:
        by_row = {
            name: {"crosses": row.crosses, "points": row.points} for name, row in rows.items()
        }
    return {"rows": by_row, "penalty_points": penalty_points, "total": total, "evidence": evidence}
