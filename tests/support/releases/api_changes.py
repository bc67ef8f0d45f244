"""The ways in which one openapi.yaml would break a program written against an earlier one."""

import math
import re

from tests.support.client import resolved, security

ANY_TYPE = {"null", "boolean", "integer", "number", "string", "array", "object"}
UPPER_BOUNDS = ("maximum", "maxLength", "maxItems", "maxProperties")
LOWER_BOUNDS = ("minimum", "minLength", "minItems", "minProperties")
OTHER_CONDITIONS = (
    "pattern",
    "enum",
    "const",
    "multipleOf",
    "uniqueItems",
    "exclusiveMinimum",
    "exclusiveMaximum",
)


def breaks(old, new):
    return sorted(set(Comparison(old, new).document()))


def known_words(part):
    """The codes that a description lists, and its known values."""
    text = part.get("description", "")
    values = "".join(re.findall(r"Known values: ((?:`[^`]+`(?:, )?)+)", text))
    return {*re.findall(r"^- `(\w+)`", text, re.MULTILINE), *re.findall("`(.+?)`", values)}


def default_of(schema):
    return schema.get("default", re.findall("By default `(.+?)`", schema.get("description", "")))


def gone(where, what, old, new):
    return (f"{where}: the {what} {name} is gone" for name in old if name not in new)


def kept(old, new):
    return ((name, old[name], new[name]) for name in old if name in new)


def operations(document):
    return {
        f"{method.upper()} {path}": operation
        for path, item in document["paths"].items()
        for method, operation in item.items()
    }


def parameters(operation, document):
    found = (resolved(each, document) for each in operation.get("parameters", ()))
    return {f"{each['name']} in {each['in']}": each for each in found}


def needs_key(operation, document):
    ways = security(operation, document)
    return bool(ways) and {} not in ways


def types_of(schema):
    types = schema.get("type", ANY_TYPE)
    types = {types} if isinstance(types, str) else set(types)
    return types | {"integer"} if "number" in types else types


def flattened(schema, document):
    """The schema behind a reference, with a union of it and null as a list of types."""
    assert not {"oneOf", "allOf", "not", "if"} & schema.keys(), f"Cannot compare {schema}."
    if "anyOf" not in schema:
        return resolved(schema, document)
    (inner,) = (flattened(each, document) for each in schema["anyOf"] if each != {"type": "null"})
    return inner | {"type": types_of(inner) | ({"null"} if len(schema["anyOf"]) > 1 else set())}


class Comparison:
    def __init__(self, old, new):
        self.old, self.new = old, new

    def document(self):
        # Generated clients name their classes after the schemas.
        schemas = (each["components"]["schemas"] for each in (self.old, self.new))
        yield from gone("components", "schema", *schemas)
        old, new = operations(self.old), operations(self.new)
        yield from gone("paths", "route", old, new)
        for where, before, after in kept(old, new):
            for name in ("operationId", "tags"):
                if before[name] != after[name]:
                    yield f"{where}: {name} changed"
            if needs_key(after, self.new) and not needs_key(before, self.old):
                yield f"{where}: now needs a key"
            yield from self.parameters(where, before, after)
            yield from self.body(where, before.get("requestBody", {}), after.get("requestBody", {}))
            yield from self.responses(where, before["responses"], after["responses"])

    def parameters(self, where, before, after):
        old, new = parameters(before, self.old), parameters(after, self.new)
        yield from gone(where, "parameter", old, new)
        for name, parameter in new.items():
            if parameter.get("required") and not old.get(name, {}).get("required"):
                yield f"{where}: {name} is now required"
        for name, was, now in kept(old, new):
            yield from gone(f"{where} {name}", "word", known_words(was), known_words(now))
            yield from self.schema(f"{where} {name}", was["schema"], now["schema"], request=True)

    def body(self, where, old, new):
        if new.get("required") and not old.get("required"):
            yield f"{where}: a body is now required"
        yield from self.content(f"{where} body", old, new, request=True)

    def responses(self, where, old, new):
        yield from gone(where, "status", old, new)
        for status, was, now in kept(old, new):
            was, now, here = resolved(was, self.old), resolved(now, self.new), f"{where} {status}"
            yield from gone(here, "word", known_words(was), known_words(now))
            yield from gone(here, "header", was.get("headers", {}), now.get("headers", {}))
            yield from self.content(here, was, now, request=False)

    def content(self, where, before, after, *, request):
        old, new = before.get("content", {}), after.get("content", {})
        yield from gone(where, "media type", old, new)
        for _, was, now in kept(old, new):
            yield from self.schema(where, was["schema"], now["schema"], request=request)

    def schema(self, where, old, new, *, request):
        inside = old.get("$ref", "").rpartition("/")[2] or where
        old, new = flattened(old, self.old), flattened(new, self.new)
        if old.get("format") != new.get("format"):
            yield f"{where}: the format changed"
        yield from gone(where, "word", known_words(old), known_words(new))
        yield from (stricter if request else looser)(where, old, new)
        fields = old.get("properties", {}), new.get("properties", {})
        yield from gone(inside, "field", *fields)
        for name, was, now in kept(*fields):
            yield from self.schema(f"{inside}.{name}", was, now, request=request)
        for part in ("items", "additionalProperties"):
            was, now = (
                each if isinstance(each, dict) else {} for each in (old.get(part), new.get(part))
            )
            if was or (now and request):
                yield from self.schema(f"{inside}[]", was, now, request=request)


def stricter(where, old, new):
    """What a request could be, and can no longer."""
    for name in types_of(old) - types_of(new):
        yield f"{where}: no longer takes {name}"
    for name in {*new.get("required", ())} - {*old.get("required", ())}:
        yield f"{where}: {name} is now required"
    tightened = [
        *(name for name in UPPER_BOUNDS if new.get(name, math.inf) < old.get(name, math.inf)),
        *(name for name in LOWER_BOUNDS if new.get(name, -math.inf) > old.get(name, -math.inf)),
        *(name for name in OTHER_CONDITIONS if name in new and new[name] != old.get(name)),
    ]
    if new.get("additionalProperties") is False and old.get("additionalProperties") is not False:
        tightened.append("additionalProperties")
    for name in tightened:
        yield f"{where}: {name} is stricter"
    if default_of(old) != [] and default_of(old) != default_of(new):
        yield f"{where}: the default changed"


def looser(where, old, new):
    """What an answer could not be, and now can."""
    for name in types_of(new) - types_of(old):
        yield f"{where}: may now be {name}"
    for name in {*old.get("required", ())} - {*new.get("required", ())}:
        yield f"{where}: {name} may now be absent"
