"""Schemas for the game's values, which are declared as usual but read in one pass.

A game is hundreds of tiny objects, and marshmallow's general machinery takes several times as
long over them as the rules do. So each declared field becomes one plain function, once.
"""

from collections.abc import Callable
from typing import Any, ClassVar

from marshmallow import ValidationError, missing
from marshmallow import fields as plain

from qwixx import limits
from qwixx.schemas import fields
from qwixx.schemas.base import RequestSchema

Reader = Callable[[Any], Any]
_Faults = dict[str | int, Any]

_NOT_AN_OBJECT = RequestSchema.error_messages["type"]
_UNKNOWN = RequestSchema.error_messages["unknown"]
_MOST_FAULTS = 50


class OnePassSchema(RequestSchema):
    """Loads as `build(**fields)`. A null in an optional field counts as leaving it out.

    marshmallow's hooks do not run: checks across fields belong in `build`.
    """

    build: ClassVar[Callable[..., Any]] = dict

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.reader = _object_reader(self)

    def on_bind_field(self, field_name: str, field_obj: plain.Field[Any]) -> None:
        field_obj.allow_none = not field_obj.required

    def load(self, data: Any, **_: Any) -> Any:
        return self.reader(data)


class Number(fields.Integer):
    """Any number that a player might write down. Whether it is a legal one is for the rules."""

    def __init__(
        self,
        description: str = "",
        example: int = 1,
        *,
        within: tuple[int, int] = (-limits.NUMBER, limits.NUMBER),
        **options: Any,
    ) -> None:
        super().__init__(description, example, within=within, **options)
        self.within = within


class RowName(fields.Text):
    """Any short string. Whether the layout has such a row is for the rules."""

    def __init__(self, description: str = "", **options: Any) -> None:
        super().__init__(description, "red", longest=40, **options)


class Map(plain.Dict):
    """An object with row names for keys. OpenAPI shows it as the named `component`."""

    def __init__(
        self, component: str, values: plain.Field[Any], about: str, example: Any, **options: Any
    ) -> None:
        super().__init__(values=values, **fields.described(about, example, **options))
        self.component = component


def _reader(field: Any) -> Reader:
    """A value that is not plainly right goes to its field, which words the refusal."""
    refuse: Reader = field.deserialize
    if isinstance(field, Number):
        low, high = field.within
        return lambda value: value if type(value) is int and low <= value <= high else refuse(value)
    if isinstance(field, RowName):
        longest = field.longest
        return lambda value: (
            value if type(value) is str and len(value) <= longest else refuse(value)
        )
    if isinstance(field, fields.Boolean):
        return lambda value: value if type(value) is bool else refuse(value)
    if isinstance(field, fields.Choice):
        return lambda value: value if value in field.words else refuse(value)
    if isinstance(field, fields.List):
        return _list_reader(field)
    if isinstance(field, Map):
        return _map_reader(_reader(field.value_field))
    if isinstance(field, fields.Nested) and isinstance(field.schema, OnePassSchema):
        return field.schema.reader
    return refuse


def _list_reader(field: fields.List) -> Reader:
    assert field.length, "A request's list needs a length."
    (shortest, longest), read = field.length, _reader(field.inner)

    def read_list(items: Any) -> Any:
        if type(items) is not list or not shortest <= len(items) <= longest:
            return field.deserialize(items)
        values: list[Any] = []
        faults: _Faults = {}
        for item in items:
            try:
                values.append(read(item))
            except ValidationError as error:
                _note(faults, len(values) + len(faults), error.messages)
        if faults:
            raise ValidationError(faults)
        return tuple(values)

    return read_list


def _map_reader(read: Reader) -> Reader:
    def read_map(data: Any) -> dict[str, Any]:
        if type(data) is not dict:
            raise ValidationError(_NOT_AN_OBJECT)
        if len(data) > limits.ROWS:
            raise ValidationError(f"Must have at most {limits.ROWS} fields, not {len(data)}.")
        values = {}
        faults: _Faults = {}
        for name, value in data.items():
            try:
                values[name] = read(value)
            except ValidationError as error:
                _note(faults, name, error.messages)
        if faults:
            raise ValidationError(faults)
        return values

    return read_map


def _object_reader(schema: OnePassSchema) -> Reader:
    build, declared = type(schema).build, schema.fields
    readers = {name: _reader(field) for name, field in declared.items()}
    required = [name for name, field in declared.items() if field.required]
    defaults = {
        name: field.load_default
        for name, field in declared.items()
        if field.load_default is not missing
    }

    def read_object(data: Any) -> Any:
        if type(data) is not dict:
            raise ValidationError(_NOT_AN_OBJECT)
        values = defaults.copy()
        faults: _Faults = {}
        for name, value in data.items():
            if name not in readers:
                _note(faults, name, _UNKNOWN)
            elif value is not None:
                try:
                    values[name] = readers[name](value)
                except ValidationError as error:
                    _note(faults, name, error.messages)
        for name in required:
            if name not in values and name not in faults:
                faults[name] = declared[name].error_messages["null" if name in data else "required"]
        if faults:
            raise ValidationError(faults)
        return build(**values)

    return read_object


def _note(faults: _Faults, key: str | int, messages: Any) -> None:
    """Reading goes on after a fault, so as to name them all, but not without end."""
    faults[key] = messages
    if len(faults) == _MOST_FAULTS:
        raise ValidationError(faults)
