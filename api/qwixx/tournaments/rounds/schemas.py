"""Rounds and their progress, in requests and answers."""

from qwixx.rest.schemas import fields
from qwixx.rest.schemas.base import AnswerSchema, RequestSchema
from qwixx.tournaments.schemas import layout_field, rules_field


class RoundChangeSchema(RequestSchema):
    """Null goes back to the tournament's default."""

    layout = layout_field(allow_none=True)
    rules = rules_field(allow_none=True)


class RoundSchema(AnswerSchema):
    round = fields.Integer()
    layout = layout_field()
    rules = rules_field()
    stage = fields.Integer("0 for the opening rounds, and one more after each cut.", 0)
    tables_seated = fields.Integer("Null until the round is seated.", 6, allow_none=True)
    tables_in = fields.Integer("How many tables have a current result.", 5)


class TableProgressSchema(AnswerSchema):
    table = fields.Integer()
    status = fields.Choice(
        "A table is confirmed when a second key has posted the same result, and disputed while a"
        " different one awaits the organizer.",
        ("unconfirmed", "confirmed", "disputed", "missing"),
    )
    result_id = fields.Id("Null while the table is missing.", "r", allow_none=True)
    warnings = fields.List(fields.Text(), "Their codes.", ["claimed_score_mismatch"])
    ruled = fields.Boolean("Whether the result carries a ruling.")


class ProgressSchema(RoundSchema):
    tables = fields.List(
        fields.Nested(TableProgressSchema), "Those with a result or still to play."
    )
