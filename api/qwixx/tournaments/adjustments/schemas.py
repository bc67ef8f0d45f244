"""Adjustments, in requests and answers."""

from fractions import Fraction
from typing import Any

from marshmallow import post_load

from qwixx import limits
from qwixx.rest.schemas import fields
from qwixx.rest.schemas.base import AnswerSchema, RequestSchema
from qwixx.tournaments.adjustments.model import NewAdjustment


class NewAdjustmentSchema(RequestSchema):
    player_id = fields.Id(required=True)
    amount = fields.Points(
        "Added to the metric that ranks first. Under the scoring `wins`, it must be whole.",
        -2,
        bounded=True,
        required=True,
    )
    reason = fields.Text("Why.", "Late to the table", required=True)
    round = fields.Integer(
        "The round from which it counts. By default, the start of the player's present stage.",
        within=(1, limits.ROUNDS),
    )

    @post_load
    def _build(self, body: dict[str, Any], **_: Any) -> NewAdjustment:
        amount = Fraction(str(body["amount"]))
        return NewAdjustment(body["player_id"], body.get("round"), amount, body["reason"])


class AdjustmentSchema(AnswerSchema):
    id = fields.Id(kind="j")
    player_id = fields.Id()
    amount = fields.Points(example=-2)
    reason = fields.Text(example="Late to the table")
    round = fields.Integer("Null counts from the start.", allow_none=True)
    created_at = fields.Timestamp()
