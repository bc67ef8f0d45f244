"""What every request and answer schema builds on."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from marshmallow import EXCLUDE, Schema, ValidationError, pre_load
from marshmallow.exceptions import SCHEMA
from marshmallow.fields import Field

from qwixx.languages import gettext_noop, translate
from qwixx.problems import Fault, FieldPath, InvalidParameter, InvalidRequest

MOST_ERRORS = 50
# What marshmallow says where a plain field or schema of its own reads a request.
STOCK_MESSAGES = (
    gettext_noop("Field may not be null."),
    gettext_noop("Invalid input type."),
    gettext_noop("Missing data for required field."),
    gettext_noop("Not a valid mapping type."),
    gettext_noop("Unknown field."),
)


class RequestSchema(Schema):
    """Refuses unknown fields. Where null has no meaning, it counts as leaving a field out."""

    refusal = InvalidRequest
    error_messages = {  # noqa: RUF012
        "type": gettext_noop("Must be a JSON object."),
        "unknown": gettext_noop("There is no such field."),
    }

    @pre_load
    def _drop_nulls(self, data: Any, **_: Any) -> Any:
        if not isinstance(data, dict):
            return data
        optional = [
            n for n, field in self.fields.items() if not (field.required or field.allow_none)
        ]
        if len(data) > len(self.fields) + MOST_ERRORS:
            # Keep only as many of the unknown fields as a refusal can name.
            unknown = islice((n for n in data if n not in self.fields), MOST_ERRORS)
            data = {n: data[n] for n in (*self.fields, *unknown) if n in data}
        return {n: value for n, value in data.items() if value is not None or n not in optional}

    def handle_error(self, error: ValidationError, data: Any, **_: Any) -> None:
        """Raise a copy, as marshmallow's own error forms a cycle that keeps the whole request."""
        raise ValidationError(error.messages, valid_data=error.valid_data)

    def screen(self, text: bytes) -> None:
        """Refuse a body before it is parsed. Only a schema for very large ones needs to."""

    def read(self, data: Any) -> Any:
        """Load `data`, or raise InvalidRequest with a pointer to each fault."""
        try:
            return self.load(data)
        except ValidationError as error:
            raise self.refusal(list(islice(_faults(error.messages, ()), MOST_ERRORS))) from None


class QuerySchema(RequestSchema):
    """The parameters in a URL. Use the `Query...` fields for numbers and flags."""

    refusal = InvalidParameter
    error_messages = {  # noqa: RUF012
        "unknown": gettext_noop("There is no such query parameter."),
    }


class AnswerSchema(Schema):
    """Every field is always there, and more may come later."""

    class Meta:
        unknown = EXCLUDE

    def on_bind_field(self, field_name: str, field_obj: Field[Any]) -> None:
        field_obj.required = not field_obj.metadata.get("optional")


def note_fault(faults: dict[str | int, Any], key: str | int, messages: Any) -> None:
    """Add to the faults of a list or an object, and raise them once no more could be named."""
    faults[key] = messages
    if len(list(islice(_faults(faults, ()), MOST_ERRORS))) == MOST_ERRORS:
        raise ValidationError(faults)


def _faults(messages: Any, field: FieldPath) -> Iterator[Fault]:
    """Flatten marshmallow's messages, and translate those that were declared as constants."""
    if isinstance(messages, dict):
        for key, inner in messages.items():
            # `is` tells marshmallow's own key from a request's field that is spelled the same.
            yield from _faults(inner, field if key is SCHEMA else (*field, key))
    elif isinstance(messages, list):
        for inner in messages:
            yield from _faults(inner, field)
    else:
        yield Fault(field, translate(str(messages)))
