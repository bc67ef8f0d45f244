"""Sheets: in play, final, and signed for a stored result."""

from collections.abc import Callable
from typing import Any, ClassVar, NamedTuple

from marshmallow import ValidationError

from qwixx import limits
from qwixx.languages import gettext, gettext_noop, listed, translate
from qwixx.rest.schemas import fields
from qwixx.rest.schemas.base import AnswerSchema
from qwixx.rest.schemas.one_pass import Map, Number, OnePassSchema, RowName
from qwixx.rules import FinalSheet, Sheet, Tally

_IGNORED_ID = "Ignored, so that a stored result's sheet can be sent as it is."
_EVIDENCE = ("rows", "counts", "points", "total")
_ONLY_ON_A_SHEET = {*Sheet._fields} - {*Tally._fields}
_ONLY_ON_A_TALLY = {*Tally._fields} - {*Sheet._fields}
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


def variant_name(description: str = "", **options: Any) -> fields.Text:
    return fields.Text(description, "yellow-down", longest=40, **options)


def _figures(component: str, about: str, example: dict[str, int]) -> Map:
    return Map(component, Number(), about, example, optional=True)


def _final_sheet(**given: Any) -> FinalSheet:
    evidence = [name for name in _EVIDENCE if name in given]
    if len(evidence) > 1:
        raise ValidationError(
            gettext(
                "Give only one of rows, counts, points and total, not %(given)s."
                " A player's own arithmetic goes in claimed.",
                given=listed(evidence),
            )
        )
    if evidence in ([], ["rows"]):
        _refuse_any(
            _ONLY_ON_A_TALLY, given, gettext_noop("Give this only beside counts or points.")
        )
        return Sheet(**given)
    _refuse_any(_ONLY_ON_A_SHEET, given, gettext_noop("Give this only beside rows."))
    return Tally(**given)


def _refuse_any(names: set[str], given: dict[str, Any], message: str) -> None:
    if misplaced := sorted(names.intersection(given)):
        raise ValidationError(dict.fromkeys(misplaced, translate(message)))


def _signed(player_id: str | None = None, **given: Any) -> Signed:
    if player_id is None and "player" not in given:
        raise ValidationError(
            {"player": gettext("Say whose sheet this is, with player or player_id.")}
        )
    return Signed(_final_sheet(**given), player_id)


def _without_id(build: Callable[..., FinalSheet]) -> Callable[..., FinalSheet]:
    return lambda player_id=None, **given: build(**given)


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
        "The player's own arithmetic, to be checked: any of the points by row or score line,"
        " `penalty_points` and `total`.",
        {"red": 10, "total": 36},
    )
    lucky_numbers = numbers("Only on a layout that has lucky numbers.", [6, 11], optional=True)
    variant = variant_name(
        "Which of the pad's sheets this is, on a layout whose `settings` name a variant.",
        optional=True,
    )
    swaps = numbers("On `x-change`, the swap fields used, counted from 1.", [1, 3], optional=True)
    doubles = Map(
        "Doubles",
        numbers(),
        "On `double-a`, the numbers crossed twice, by row. `rows` lists them too.",
        {"red": [3]},
        optional=True,
    )
    bar = numbers(
        "On `bonus-a`, the bar's fields that were used, counted from 1. Left out, they follow from"
        " the crossed boxes. Give them in play, as a lock can make a field void.",
        [1, 2],
        optional=True,
    )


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
    extras = _figures(
        "Extras",
        "The points of each of the layout's `score_lines`. Counts and points need them, where there"
        " are any.",
        {"steps": 36},
    )
    free_penalties = fields.Boolean(
        "Beside counts or points on `bonus-b`, that the penalties cost nothing.", optional=True
    )


class _ResultSheetFields(_FinalSheetFields):
    player_id = fields.Id("The player's id.", optional=True)


class SheetSchema(_SheetFields, OnePassSchema):
    """One player's crosses and penalties. A sheet from an answer can be sent again as it is."""

    build = _without_id(Sheet)

    player_id = fields.Id(_IGNORED_ID, optional=True)


class FinalSheetSchema(_FinalSheetFields, OnePassSchema):
    """A sheet, which may have one of `counts`, `points` and `total` in place of `rows`."""

    build = _without_id(_final_sheet)

    player_id = fields.Id(_IGNORED_ID, optional=True)


class ResultSheetSchema(_ResultSheetFields, OnePassSchema):
    """A final sheet with its `player` or `player_id`.

    It may have one of `counts`, `points` and `total` in place of `rows`.
    """

    build = _signed


class ResultSheetAnswerSchema(_ResultSheetFields, AnswerSchema):
    """A stored final sheet, with one of `rows`, `counts`, `points` and `total`."""

    example: ClassVar[dict[str, Any]] = {"player": "Ana", "rows": _EXAMPLE_ROWS, "penalties": 2}


class ResultSheet(fields.Nested):
    """A field for a result's final sheet, which loads as `Signed`."""

    def __init__(self, description: str = "", **options: Any) -> None:
        super().__init__(ResultSheetSchema, description, **options)
