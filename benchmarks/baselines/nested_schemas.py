"""A move and its verdict in ordinary nested marshmallow schemas."""

from collections.abc import Callable
from typing import Any, ClassVar

from marshmallow import Schema, fields, post_dump, post_load, validate

from qwixx import rules


def _number(**options: Any) -> fields.Integer:
    return fields.Integer(strict=True, **options)


class _Value(Schema):
    build: ClassVar[Callable[..., Any]]

    @post_load
    def _build(self, given: dict[str, Any], **_: Any) -> Any:
        return type(self).build(**given)


class SheetSchema(_Value):
    build = rules.Sheet

    player = fields.String()
    rows = fields.Dict(fields.String(), fields.List(_number()))
    penalties = _number()
    locks = fields.List(fields.String())

    @post_dump
    def _drop_nulls(self, sheet: dict[str, Any], **_: Any) -> dict[str, Any]:
        return {name: value for name, value in sheet.items() if value is not None}


class DiceSchema(_Value):
    build = rules.Dice

    white = fields.Tuple((_number(), _number()), required=True)
    red = _number()
    yellow = _number()
    green = _number()
    blue = _number()


class CrossSchema(_Value):
    build = rules.Cross

    row = fields.String(required=True)
    number = _number(required=True)


class MoveSchema(_Value):
    build = rules.Move

    white = fields.Nested(CrossSchema)
    color = fields.Nested(CrossSchema)
    color_first = fields.Boolean()


class MoveRequestSchema(Schema):
    layout = fields.String(load_default="classic", validate=validate.OneOf(rules.LAYOUTS))
    rule_set = fields.String(
        data_key="rules", load_default="relaxed", validate=validate.OneOf(rules.RULE_SETS)
    )
    sheet = fields.Nested(SheetSchema, required=True)
    active = fields.Boolean(required=True)
    dice = fields.Nested(DiceSchema, required=True)
    locked = fields.List(fields.String())
    move = fields.Nested(MoveSchema, required=True)

    @post_load
    def _look_up(self, given: dict[str, Any], **_: Any) -> dict[str, Any]:
        given["layout"] = rules.LAYOUTS[given["layout"]]
        given["rules"] = rules.RULE_SETS[given.pop("rule_set")]
        return given


class FindingSchema(Schema):
    code = fields.String()
    message = fields.String()
    pointer = fields.String()
    details = fields.Dict()


class RowScoreSchema(Schema):
    crosses = fields.Integer()
    points = fields.Integer()


class ScoreSchema(Schema):
    rows = fields.Dict(fields.String(), fields.Nested(RowScoreSchema))
    penalty_points = fields.Integer()
    total = fields.Integer()
    evidence = fields.String()


class MoveVerdictSchema(Schema):
    valid = fields.Boolean()
    layout = fields.String()
    rules = fields.String()
    violations = fields.List(fields.Nested(FindingSchema))
    warnings = fields.List(fields.Nested(FindingSchema))
    sheet = fields.Nested(SheetSchema)
    score = fields.Nested(ScoreSchema)
    penalty = fields.Boolean()
    locked = fields.List(fields.String())
    game_over = fields.Boolean()
    forced = fields.List(fields.Nested(CrossSchema))
