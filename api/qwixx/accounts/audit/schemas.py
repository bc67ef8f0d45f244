"""Audit entries, their authors, and the reasons that callers give."""

from typing import Any

from marshmallow import fields as plain

from qwixx.accounts.audit.model import AuditEntry
from qwixx.rest.schemas import fields
from qwixx.rest.schemas.base import AnswerSchema, QuerySchema, RequestSchema


class ReasonSchema(RequestSchema):
    reason = fields.Text("Why, for the audit log.", "A sheet turned up late", required=True)


class ReasonQuery(QuerySchema):
    reason = fields.Text("Why, for the audit log.", "Entered by mistake", required=True)


class AuthorSchema(AnswerSchema):
    """Who made a change. The command line acts without a key."""

    account_id = fields.Id(kind="a")
    account_name = fields.Name(example="Aarhus Dice Club")
    key_id = fields.Id(kind="k", allow_none=True)
    key_name = fields.Name(example="Front desk", allow_none=True)


class AuditEntrySchema(AnswerSchema):
    action = fields.Text("What was done, as a subject and a verb.", "result_corrected")
    by = fields.Nested(AuthorSchema)
    created_at = fields.Timestamp()
    reason = fields.Text("Why, where one was given.", allow_none=True)
    details = plain.Dict(
        **fields.described("The facts of the change. Players are ids.", {"round": 1, "table": 3})
    )

    def get_attribute(self, entry: AuditEntry, name: str, default: Any) -> Any:
        return entry if name == "by" else getattr(entry, name)
