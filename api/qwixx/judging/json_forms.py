"""The game's values as JSON, for answers and for the database."""

from collections.abc import Iterable, Mapping
from typing import Any

from qwixx import languages
from qwixx.judging.findings import AnyFinding, message_of, sheet_message_of
from qwixx.rules import (
    Cross,
    Dice,
    FinalSheet,
    Game,
    Layout,
    Move,
    Repair,
    RowScore,
    Score,
    Sheet,
    Tally,
    Turn,
    Verdict,
)
from qwixx.rules.layout_fields import FIRST, ON_A_SHEET, given_on
from qwixx.rules.sentences.repairs import word_guess, word_repair
from qwixx.rules.values import ScoreWithExtras, cross_of


def dump_game(game: Game) -> dict[str, Any]:
    wire: dict[str, Any] = {"players": list(game.players)}
    if game.first is not None:
        wire["first"] = game.first
    if game.opening_rolls is not None:
        wire["opening_rolls"] = list(game.opening_rolls)
    if game.lucky_numbers:
        wire["lucky_numbers"] = [sorted(lucky) for lucky in game.lucky_numbers]
    if game.variants:
        wire["variants"] = list(game.variants)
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
        wire["white"] = dump_cross(white)
    if color:
        wire["color"] = dump_cross(color)
        if color_first:
            wire["color_first"] = True
    return wire


def dump_cross(cross: Cross) -> dict[str, Any]:
    return {
        name: value for name, value in zip(cross._fields, cross, strict=True) if value is not None
    }


def dump_crosses(crosses: Iterable[Cross] | None) -> list[dict[str, Any]] | None:
    return None if crosses is None else list(map(dump_cross, crosses))


def dump_sheet(sheet: FinalSheet, layout: Layout | None) -> dict[str, Any]:
    """Write a sheet that somebody sent, with its crosses in a fixed order. Keep illegal ones.

    On a layout that is not modelled, only the total and the penalties are written.
    """
    wire: dict[str, Any] = {"player": sheet.player} if sheet.player else {}
    if isinstance(sheet, Tally) and sheet.total is not None:
        wire |= {"total": sheet.total, "penalties": sheet.penalties}
    elif layout is None:
        raise ValueError("Only a total can be written without a layout.")
    else:
        wire |= {**_evidence(sheet, layout), "penalties": sheet.penalties or 0}
    return wire | _optional_fields(sheet, layout) if layout else wire


def _evidence(sheet: FinalSheet, layout: Layout) -> dict[str, Any]:
    if isinstance(sheet, Sheet):
        return {"rows": _by_row(sheet.rows, layout)}
    name, figures = ("points", sheet.points) if sheet.counts is None else ("counts", sheet.counts)
    return {name: {row.name: (figures or {}).get(row.name, 0) for row in layout.rows}}


def _by_row(numbers: Mapping[str, Iterable[int]], layout: Layout) -> dict[str, list[int]]:
    return {
        name: _in_order(numbers.get(name, ()), row.numbers) for name, row in layout.tracks.items()
    }


def _optional_fields(sheet: FinalSheet, layout: Layout) -> dict[str, Any]:
    wire: dict[str, Any] = {}
    if sheet.locks is not None:
        wire["locks"] = _in_order(set(sheet.locks), layout.row_names)
    wire |= {name: _sorted(value) for name, value in given_on(sheet).items()}
    if isinstance(sheet, Sheet) and "doubles" in layout.fields:
        wire["doubles"] = _by_row(sheet.doubles or {}, layout)
    elif isinstance(sheet, Tally) and "extras" in layout.fields and sheet.total is None:
        lines = layout.printing.score_lines
        wire["extras"] = {line.name: (sheet.extras or {}).get(line.name, 0) for line in lines}
    if sheet.claimed:
        wire["claimed"] = dict(sorted(sheet.claimed.items()))
    return wire


def _sorted(value: object) -> object:
    return sorted(value) if isinstance(value, list | tuple) else value


def _in_order(items: Any, order: tuple[Any, ...]) -> list[Any]:
    return sorted(
        items, key=lambda item: (order.index(item) if item in order else len(order), item)
    )


def dump_judged_sheet(sheet: Sheet) -> dict[str, Any]:
    """Write a sheet from a verdict, which has every row in order already."""
    wire: dict[str, Any] = {"player": sheet.player} if sheet.player else {}
    wire["rows"] = sheet.rows
    wire["penalties"] = sheet.penalties
    if sheet.locks is not None:
        wire["locks"] = sheet.locks
    for name, value in zip(ON_A_SHEET, sheet[FIRST:], strict=True):
        if value is not None:
            wire[name] = value
    return wire


def dump_verdict(verdict: Verdict) -> dict[str, Any]:
    return {
        "valid": verdict.valid,
        "layout": verdict.layout,
        "rules": verdict.rules,
        "violations": list(map(show_finding, verdict.violations)),
        "warnings": list(map(show_finding, verdict.warnings)),
    }


def show_finding(finding: AnyFinding, rules: str | None = None) -> dict[str, Any]:
    """Write a finding for an answer, in the reader's language."""
    shown = dump_finding(finding) | {"message": message_of(finding, rules)}
    if on_sheet := sheet_message_of(finding, rules):
        shown["sheet_message"] = on_sheet
    return shown


def dump_finding(finding: AnyFinding) -> dict[str, Any]:
    code, message, pointer, details = finding
    return {"code": str(code), "message": message, "pointer": pointer, "details": dict(details)}


def dump_repair(repair: Repair) -> dict[str, Any]:
    """Write a repair for an answer, in the reader's language."""
    facts, language = repair._asdict(), languages.current()
    shown = facts | {"message": word_repair(facts, language)}
    if repair.sheet is not None:
        shown["sheet_message"] = word_guess(facts, language)
    return shown


def dump_score(score: Score) -> dict[str, Any]:
    rows, penalty_points, total, evidence = score[:4]
    by_row = None
    if rows is not None:
        by_row = {
            name: {"crosses": row.crosses, "points": row.points} for name, row in rows.items()
        }
    wire = {"rows": by_row, "penalty_points": penalty_points, "total": total, "evidence": evidence}
    return wire if score.extras is None else wire | {"extras": dict(score.extras)}


# The loaders read back what the functions above wrote. They check nothing and apply no limit, so
# that what was stored can always be read. Requests are read by the schemas.


def load_sheet(wire: Mapping[str, Any]) -> FinalSheet:
    given = {name: _frozen(value) for name, value in wire.items() if value is not None}
    return Sheet(**given) if "rows" in given else Tally(**given)


def load_game(wire: Mapping[str, Any]) -> Game:
    turns = tuple(
        Turn(Dice(**_frozen(turn["dice"])), tuple(map(_load_move, turn["moves"])))
        for turn in wire["turns"]
    )
    return Game(turns=turns, **{name: _frozen(wire[name]) for name in wire if name != "turns"})


def _load_move(wire: Mapping[str, Any]) -> Move:
    white, color = (cross_of(**wire[name]) if name in wire else None for name in ("white", "color"))
    return Move(white, color, wire.get("color_first", False))


def load_score(wire: Mapping[str, Any]) -> Score:
    rows = wire["rows"] and {name: RowScore(**row) for name, row in wire["rows"].items()}
    return (ScoreWithExtras if "extras" in wire else Score)(**{**wire, "rows": rows})


def _frozen(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _frozen(inner) for name, inner in value.items()}
    return tuple(value) if isinstance(value, list) else value
