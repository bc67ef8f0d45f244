"""Schemas, as OpenAPI shows them."""

import inspect
import json
from typing import Any

from apispec import APISpec
from apispec.ext.marshmallow import MarshmallowPlugin
from apispec.ext.marshmallow.common import resolve_schema_cls

from qwixx import limits
from qwixx.rest.schemas import fields
from qwixx.rest.schemas.base import QuerySchema, RequestSchema
from qwixx.rest.schemas.one_pass import Map


class Plugin(MarshmallowPlugin):
    def __init__(self) -> None:
        super().__init__(schema_name_resolver=name_of)

    def init_spec(self, spec: APISpec) -> None:
        super().init_spec(spec)
        converter: Any = self.converter
        converter.add_attribute_function(_finish_property)

    def schema_helper(self, *args: Any, **options: Any) -> Any:
        described = super().schema_helper(*args, **options)  # type: ignore[no-untyped-call]
        if described and (description := resolve_schema_cls(options["schema"]).__doc__):
            described["description"] = inspect.cleandoc(description)
        return described


def name_of(schema: Any) -> str:
    return str(resolve_schema_cls(schema).__name__.removesuffix("Schema"))  # type: ignore[union-attr]


def _finish_property(converter: Any, field: Any, ret: dict[str, Any], **__: Any) -> dict[str, Any]:
    if isinstance(field, fields.Text) and isinstance(field.root, RequestSchema):
        ret["maxLength"] = field.longest
    if isinstance(field, fields.List) and field.length:
        ret["minItems"], ret["maxItems"] = field.length
    if "example" in ret:
        ret["examples"] = [ret.pop("example")]
    if "default" in ret and not isinstance(field.root, QuerySchema):
        _describe_default(ret)
    if isinstance(field, Map):
        _name_map(converter.spec, field, ret)
    return {}


def _describe_default(described: dict[str, Any]) -> None:
    """Move a property's default into its description.

    TypeScript generators make a property with a `default` a required one.
    """
    if (default := described.pop("default")) is not None:
        shown = default if isinstance(default, str) else json.dumps(default)
        described["description"] = (
            f"{described.get('description', '')} By default `{shown}`.".strip()
        )


def _name_map(spec: APISpec, field: Map, described: dict[str, Any]) -> None:
    """Make a map a component, or generated clients have a class for each place that uses it."""
    if field.component not in spec.components.schemas:
        spec.components.schema(field.component, {**described, "type": "object"})
    # Add the requests' limit here, since an answer's schema may have made the component without it.
    if isinstance(field.root, RequestSchema):
        spec.components.schemas[field.component]["maxProperties"] = limits.ROWS
    reference = {"$ref": f"#/components/schemas/{field.component}"}
    described.clear()
    described |= {"anyOf": [reference, {"type": "null"}]} if field.allow_none else reference
