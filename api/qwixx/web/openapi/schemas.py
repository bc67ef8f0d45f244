"""Schemas and their examples, as OpenAPI shows them."""

import inspect
from typing import Any

from apispec import APISpec
from apispec.ext.marshmallow import MarshmallowPlugin
from apispec.ext.marshmallow.common import resolve_schema_cls
from marshmallow import Schema
from marshmallow import fields as plain

from qwixx import limits
from qwixx.schemas import fields
from qwixx.schemas.base import RequestSchema
from qwixx.schemas.one_pass import Map, OnePassSchema


class Plugin(MarshmallowPlugin):
    def __init__(self) -> None:
        super().__init__(schema_name_resolver=_name)

    def init_spec(self, spec: APISpec) -> None:
        super().init_spec(spec)
        converter: Any = self.converter
        converter.add_attribute_function(_finish_property)

    def schema_helper(self, *args: Any, **options: Any) -> Any:
        described = super().schema_helper(*args, **options)  # type: ignore[no-untyped-call]
        if described and (description := resolve_schema_cls(options["schema"]).__doc__):
            described["description"] = inspect.cleandoc(description)
        return described


def _name(schema: Any) -> str:
    return str(resolve_schema_cls(schema).__name__.removesuffix("Schema"))  # type: ignore[union-attr]


def _finish_property(converter: Any, field: Any, ret: dict[str, Any], **__: Any) -> dict[str, Any]:
    if isinstance(field, fields.Text) and isinstance(field.root, RequestSchema):
        ret["maxLength"] = field.longest
    if isinstance(field, fields.List) and field.length:
        ret["minItems"], ret["maxItems"] = field.length
    if "example" in ret:
        ret["examples"] = [ret.pop("example")]
    if "default" in ret and isinstance(field.root, OnePassSchema):
        # TypeScript generators make a property with a default a required one.
        ret["description"] += f" By default `{ret.pop('default')}`."
    if isinstance(field, Map):
        _name_map(converter.spec, field, ret)
    return {}


def _name_map(spec: APISpec, field: Map, described: dict[str, Any]) -> None:
    """Make a map a component, or generated clients have a class for each place that uses it."""
    if field.component not in spec.components.schemas:
        bounds = {"maxProperties": limits.ROWS} if isinstance(field.root, RequestSchema) else {}
        spec.components.schema(field.component, {**described, "type": "object", **bounds})
    reference = {"$ref": f"#/components/schemas/{field.component}"}
    described.clear()
    described |= {"anyOf": [reference, {"type": "null"}]} if field.allow_none else reference


def example_of(schema: Schema) -> dict[str, Any]:
    """A schema's own `example`, or else an answer made of its fields' examples."""
    return getattr(schema, "example", None) or {
        field.data_key or name: _example(field)
        for name, field in schema.fields.items()
        if not field.metadata.get("optional")
    }


def _example(field: plain.Field[Any]) -> Any:
    if field.allow_none:
        return None
    if "example" in field.metadata:
        return field.metadata["example"]
    if isinstance(field, plain.List):
        return [_example(field.inner)]
    if isinstance(field, plain.Nested):
        return example_of(field.schema)
    raise ValueError(f"{field.name} of {type(field.root).__name__} needs an example.")
