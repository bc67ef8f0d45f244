"""Schemas for the game's values, which are declared as usual but read in one pass.

A game is hundreds of tiny objects, and marshmallow's general machinery takes several times as
long over them as the rules do. So each declared field becomes one plain function, once.
"""

from collections.abc import Callable, Iterator
from typing import Any, ClassVar

from marshmallow import ValidationError, missing
from marshmallow import fields as plain
from marshmallow.schema import SchemaMeta

from qwixx import limits
from qwixx.languages import gettext
from qwixx.rest.schemas import fields
from qwixx.rest.schemas.base import RequestSchema, note_fault

Reader = Callable[[Any], Any]
_Faults = dict[str | int, Any]

_NOT_AN_OBJECT = RequestSchema.error_messages["type"]
_UNKNOWN = RequestSchema.error_messages["unknown"]
_LOAD_HOOKS = ("pre_load", "post_load", "validates", "validates_schema")


class _OnePassMeta(SchemaMeta):
    """Refuses a schema, as its class is defined, if it declares what one pass would ignore."""

    def __init__(cls, name: str, bases: tuple[type, ...], attrs: dict[str, Any]) -> None:
        super().__init__(name, bases, attrs)  # type: ignore[no-untyped-call]
        if ignored := [*cls._ignored_hooks(), *cls._ignored_field_options()]:
            raise TypeError(
                f"{name} is read in one pass, which would ignore {', '.join(ignored)}."
                " Check and convert values in `build`."
            )

    def _ignored_hooks(cls) -> Iterator[str]:
        hooks = cls.resolve_hooks()
        for kind in _LOAD_HOOKS:
            for method, *_ in hooks[kind]:
                # The reader drops nulls by itself, so this one inherited hook is not missed.
                if getattr(cls, method) is not RequestSchema._drop_nulls:
                    yield f"@{kind} on {method}"

    def _ignored_field_options(cls) -> Iterator[str]:
        for name, field in cls._declared_fields.items():
            yield from (f"`{option}` of {name}" for option in _ignored_options(field))


def _ignored_options(field: plain.Field[Any]) -> Iterator[str]:
    """Name the options of a field, or of its items, that `_reader` would not honor."""
    yield from (option for option in ("data_key", "attribute") if getattr(field, option))
    if not _has_own_reader(field):
        return
    # A Number's only validator is its range, which its reader checks.
    if field.validators and not isinstance(field, Number):
        yield "validate"
    yield from (option for option in ("pre_load", "post_load") if getattr(field, option, None))
    if items := getattr(field, "inner", None) or getattr(field, "value_field", None):
        yield from _ignored_options(items)


class OnePassSchema(RequestSchema, metaclass=_OnePassMeta):
    """Loads as `build(**fields)`. A null in an optional field counts as leaving it out.

    marshmallow's load hooks and most fields' validators would not run, so declaring one raises
    TypeError. Such checks belong in `build`.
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
        if "validate" in options:
            raise TypeError("A Number would ignore `validate`. Use `within`, or check in `build`.")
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


def _has_own_reader(field: plain.Field[Any]) -> bool:
    """Whether a valid value of this field is read here, without `field.deserialize`."""
    if isinstance(field, fields.Nested):
        return isinstance(field.nested, _OnePassMeta)
    return isinstance(
        field, Number | RowName | fields.Id | fields.Boolean | fields.Choice | fields.List | Map
    )


def _reader(field: Any) -> Reader:
    """Make the function that reads one field's value.

    It passes a value that fails its quick check to the field, so that marshmallow words the error.
    """
    refuse: Reader = field.deserialize
    if not _has_own_reader(field):
        return _scalar_reader(field) if _is_scalar_without_hooks(field) else refuse
    if isinstance(field, Number):
        low, high = field.within
        return lambda value: value if type(value) is int and low <= value <= high else refuse(value)
    if isinstance(field, RowName):
        longest = field.longest
        return lambda value: (
            value if type(value) is str and len(value) <= longest else refuse(value)
        )
    if isinstance(field, fields.Id):
        longest = field.longest
        return lambda value: (
            value
            if type(value) is str and len(value) <= longest and value.isidentifier()
            else refuse(value)
        )
    if isinstance(field, fields.Boolean):
        return lambda value: value if type(value) is bool else refuse(value)
    if isinstance(field, fields.Choice):
        return lambda value: value if value in field.words else refuse(value)
    if isinstance(field, fields.List):
        return _list_reader(field)
    if isinstance(field, Map):
        return _map_reader(_reader(field.value_field))
    nested: Reader = field.schema.reader
    return nested


def _is_scalar_without_hooks(field: plain.Field[Any]) -> bool:
    is_scalar = isinstance(field, fields.Text | fields.Timestamp | fields.Integer | fields.Points)
    return is_scalar and not any(getattr(field, hook, None) for hook in ("pre_load", "post_load"))


def _scalar_reader(field: plain.Field[Any]) -> Reader:
    """Run a field's own conversion and validators, without the cost of `deserialize`."""
    convert, validators = field._deserialize, field.validators

    def read_scalar(given: Any) -> Any:
        if given is None:
            return field.deserialize(given)
        value = convert(given, None, None)
        for validate in validators:
            validate(value)
        return value

    return read_scalar


def _list_reader(field: fields.List) -> Reader:
    assert field.length, "A request's list needs a length."
    (shortest, longest), read = field.length, _reader(field.inner)
    takes_null = field.inner.allow_none

    def read_list(items: Any) -> Any:
        if type(items) is not list or not shortest <= len(items) <= longest:
            return field.deserialize(items)
        values: list[Any] = []
        faults: _Faults = {}
        for item in items:
            try:
                values.append(None if item is None and takes_null else read(item))
            except ValidationError as error:
                note_fault(faults, len(values) + len(faults), error.messages)
        if faults:
            raise ValidationError(faults)
        return tuple(values)

    return read_list


def _map_reader(read: Reader) -> Reader:
    def read_map(data: Any) -> dict[str, Any]:
        if type(data) is not dict:
            raise ValidationError(_NOT_AN_OBJECT)
        if len(data) > limits.ROWS:
            raise ValidationError(
                gettext(
                    "Must have at most %(most)s fields, not %(given)s.",
                    most=limits.ROWS,
                    given=len(data),
                )
            )
        values = {}
        faults: _Faults = {}
        for name, value in data.items():
            try:
                values[name] = read(value)
            except ValidationError as error:
                note_fault(faults, name, error.messages)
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
                note_fault(faults, name, _UNKNOWN)
            elif value is not None:
                try:
                    values[name] = readers[name](value)
                except ValidationError as error:
                    note_fault(faults, name, error.messages)
        for name in required:
            if name not in values and name not in faults:
                faults[name] = declared[name].error_messages["null" if name in data else "required"]
        if faults:
            raise ValidationError(faults)
        return build(**values)

    return read_object
