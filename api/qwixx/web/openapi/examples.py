"""The example of each answer."""

import inspect
from typing import Any

from marshmallow import Schema
from marshmallow import fields as plain

from qwixx.rest.routing import Access, Route
from qwixx.web.openapi import example_values
from qwixx.web.openapi.schemas import name_of


def of_answer(route: Route, schema: type[Schema]) -> tuple[str, Any]:
    """Return the name and value of an answer's example.

    A route that needs no database is called, and gives its real answer.
    """
    name = route.view.__name__
    if route.access is Access.ANYONE:
        return name, schema().dump(_call(route))
    if name in example_values.AFTER:
        return name, _composed(schema(), example_values.AFTER[name])
    return name_of(schema), _composed(schema(), {})


def _call(route: Route) -> Any:
    known = {**route.path_example, "query": route.query().read({})}
    if route.body:
        known["body"] = route.body().read(route.example)
    return route.view(**{name: known[name] for name in inspect.signature(route.view).parameters})


def _composed(schema: Schema, given: dict[str, Any]) -> dict[str, Any]:
    """Build a schema's example from `given`, then `example_values`, then each field's own."""
    values = getattr(schema, "example", {}) | example_values.VALUES.get(name_of(schema), {}) | given
    by_name = {field.data_key or name: field for name, field in schema.fields.items()}
    assert values.keys() <= by_name.keys(), f"The example of {name_of(schema)} has unknown fields."
    return {
        name: _filled(field, values[name]) if name in values else _example(field)
        for name, field in by_name.items()
        if name in values or not field.metadata.get("optional")
    }


def _filled(field: plain.Field[Any], value: Any) -> Any:
    if isinstance(field, plain.List) and value:
        return [_filled(field.inner, item) for item in value]
    if isinstance(field, plain.Nested) and value is not None:
        return _composed(field.schema, value)
    return value


def _example(field: plain.Field[Any]) -> Any:
    if "example" in field.metadata:
        return field.metadata["example"]
    if isinstance(field, plain.List):
        return [_example(field.inner)]
    if isinstance(field, plain.Nested):
        return _composed(field.schema, {})
    assert field.allow_none, f"{field.name} of {name_of(field.root)} needs an example."
    return None
