"""Warnings of unfinished business."""

from typing import Any, get_args

from marshmallow import ValidationError, validates_schema

from qwixx import limits
from qwixx.languages import gettext
from qwixx.rest.schemas import fields
from qwixx.rest.schemas.base import AnswerSchema, QuerySchema
from qwixx.tournaments.schemas import TournamentSchema
from qwixx.tournaments.unfinished.model import ClosedTournament, UnfinishedCode


class UnfinishedRoundSchema(AnswerSchema):
    round = fields.Integer()
    tables = fields.List(fields.Integer(), "Empty if no seating says which are missing.", [3])


class UnfinishedWarningSchema(AnswerSchema):
    code = fields.Choice(
        "`games_missed` is for a cut: in an earlier round without a seating, someone who is not"
        " down as absent has no result.",
        get_args(UnfinishedCode),
    )
    message = fields.Text("For people. Its wording may change.", "Round 2 lacks table 3.")
    rounds = fields.List(fields.Nested(UnfinishedRoundSchema))


def warnings_field(description: str) -> fields.List:
    return fields.List(fields.Nested(UnfinishedWarningSchema), description, [])


class UnfinishedQuery(QuerySchema):
    before = fields.Choice(
        "The step. `seating` means seating by standing.",
        ("closing", "cutting", "seating"),
        load_default="closing",
    )
    round = fields.QueryInteger(
        "The round to seat, or the cut's `after_round`.", within=(1, limits.ROUNDS)
    )

    @validates_schema
    def _round_to_seat(self, query: dict[str, Any], **_: Any) -> None:
        if query["before"] == "seating" and "round" not in query:
            raise ValidationError(gettext("Is needed for seating."), "round")


class UnfinishedSchema(AnswerSchema):
    warnings = warnings_field("What the step would answer with now.")


class ClosedTournamentSchema(TournamentSchema):
    warnings = warnings_field("What was unfinished when it closed.")

    def get_attribute(self, closed: ClosedTournament, name: str, default: Any) -> Any:
        if name == "warnings":
            return closed.warnings
        return super().get_attribute(closed.tournament, name, default)
