"""The problem document, as openapi.yaml describes it."""

from marshmallow import fields as plain

from qwixx.schemas import fields
from qwixx.schemas.base import AnswerSchema


class FaultSchema(AnswerSchema):
    """One thing that is wrong with a request."""

    pointer = fields.Text("RFC 6901 pointer into the body; empty for all of it, or a parameter.")
    detail = fields.Text("What is wrong there.")
    parameter = fields.Text("The query parameter or header at fault.", optional=True)


class ProblemSchema(AnswerSchema):
    """An RFC 9457 problem. Some codes add members, which their explanations name."""

    type = fields.Text("Always `about:blank`: tell problems apart by `code`.")
    title = fields.Text("The phrase of the HTTP status.")
    status = fields.Integer("The HTTP status.", 422)
    code = fields.Text("A stable name for the cause. Each response lists those it may carry.")
    detail = fields.Text("The cause, in a sentence for people.")
    errors = fields.List(fields.Nested(FaultSchema), "With `invalid_request`.", optional=True)
    violations = fields.List(plain.Dict(), "With `illegal_result`.", optional=True)
