"""Sheets: in play, final, and signed for a stored result."""

from collections.abc import Mapping
from typing import Any, ClassVar, NamedTuple

from marshmallow import ValidationError

from qwixx import limits
from qwixx.rules import FinalSheet, Layout, Sheet, Tally
from qwixx.schemas import fields
from qwixx.schemas.base import AnswerSchema
from qwixx.schemas.one_pass import Map, Number, OnePassSchema, RowName

_EVIDENCE = ("rows", "counts", "points", "total")
_EXAMPLE_ROWS = {"red": [2, 3, 6, 8], "yellow": [], "green": [11, 10, 8, 7, 6, 3, 2], "blue": []}


class Signed(NamedTuple):
    """A final sheet that names its player, or has their id, or both."""

    sheet: FinalSheet
    player_id: str | None


def row_names(description: str, **options: Any) -> fields.List:
    return fields.List(RowName(), description, ["green"], length=(0, limits.ROWS), **options)


def numbers(description: str = "", example: Any = None, **options: Any) -> fields.List:
    length = (0, limits.NUMBERS_IN_ROW)
    return fields.List(Number(example=6), description, example, length=length, **options)


def _figures(component: str, about: str, example: dict[str, int]) -> Map:
    return Map(component, Number(), about, example, optional=True)


def _final_sheet(**given: Any) -> FinalSheet:
    evidence = [name for name in _EVIDENCE if name in given]
    if len(evidence) > 1:
        raise ValidationError(
            f"Give only one of rows, counts, points and total, not {' and '.join(evidence)}."
            " A player's own arithmetic goes in claimed."
        )
    if evidence in ([], ["rows"]):
        return Sheet(**given)
    return Tally(**given)


def _signed(player_id: str | None = None, **given: Any) -> Signed:
    if player_id is None and "player" not in given:
        raise ValidationError({"player": "Say whose sheet this is, with player or player_id."})
    return Signed(_final_sheet(**given), player_id)


class _SheetFields:
    player = fields.Name("The player's name.", optional=True)
    rows = Map(
        "Rows",
        numbers(),
        "The numbers crossed, by row: `red`, `yellow`, `green`, `blue` and the layout's bonus rows."
        " A request may list them in any order and leave out empty rows. An answer has every row,"
        " from left to right.",
        _EXAMPLE_ROWS,
        optional=True,
    )
    penalties = Number(
        "How many penalties. Left out, there are none; beside `total`, they are unknown.",
        2,
        within=(0, limits.NUMBER),
        allow_none=True,
    )
    locks = row_names(
        "The lock symbols crossed on the paper. They are checked, but the score follows the"
        " numbers alone.",
        optional=True,
    )
    claimed = _figures(
        "Claimed",
        "The player's own arithmetic, to be checked: any of the points by row name,"
        " `penalty_points` and `total`.",
        {"red": 10, "total": 36},
    )
    lucky_numbers = numbers("Only on a layout that has lucky numbers.", [6, 11], optional=True)


class _FinalSheetFields(_SheetFields):
    counts = _figures(
        "Counts",
        "The crosses that each color is scored on, its lock and bonus crosses included.",
        {"red": 4, "yellow": 0, "green": 8, "blue": 0},
    )
    points = _figures(
        "Points", "Each color's points.", {"red": 10, "yellow": 0, "green": 36, "blue": 0}
    )
    total = Number(
        "The score, net of penalties.", 36, within=(-limits.SCORE, limits.SCORE), optional=True
    )


class _ResultSheetFields(_FinalSheetFields):
    player_id = fields.Id("The player's id.", optional=True)


class SheetSchema(_SheetFields, OnePassSchema):
    """One player's crosses and penalties. A sheet from an answer can be sent again as it is."""

    build = Sheet


class FinalSheetSchema(_FinalSheetFields, OnePassSchema):
    """A sheet, which may have one of `counts`, `points` and `total` in place of `rows`."""

    build = _final_sheet


class ResultSheetSchema(_ResultSheetFields, OnePassSchema):
    """A final sheet with its `player` or `player_id`.

    It may have one of `counts`, `points` and `total` in place of `rows`.
    """

    build = _signed


class ResultSheetAnswerSchema(_ResultSheetFields, AnswerSchema):
    """A stored final sheet, with one of `rows`, `counts`, `points` and `total`."""

    example: ClassVar[dict[str, Any]] = {"player": "Ana", "rows": _EXAMPLE_ROWS, "penalties": 2}


class ResultSheet(fields.Nested):
    """Loads as `Signed`."""

    def __init__(self, description: str = "", **options: Any) -> None:
        super().__init__(ResultSheetSchema, description, **options)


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


def load_sheet(wire: Mapping[str, Any]) -> FinalSheet:
    """The inverse of `dump_sheet`. No limit applies, so that what was stored can always be read."""
    given = {name: _frozen(value) for name, value in wire.items() if value is not None}
    given.pop("player_id", None)
    return _final_sheet(**given)


def _frozen(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _frozen(inner) for name, inner in value.items()}
    return tuple(value) if isinstance(value, list) else value
