"""Finds the strings that a request can have, and puts a value into one of them at a time."""

import json
import re

from tests.support.client import resolved, specification

ID = re.compile("[a-z]_[0-9a-f]{20}")


def declared_strings(schema, path=()):
    """The path to each string that a JSON schema allows. A list stands for its first item."""
    schema = resolved(schema, specification())
    for choice in (*schema.get("anyOf", ()), *schema.get("oneOf", ()), *schema.get("allOf", ())):
        yield from declared_strings(choice, path)
    for name, inner in schema.get("properties", {}).items():
        yield from declared_strings(inner, (*path, name))
    if "items" in schema:
        yield from declared_strings(schema["items"], (*path, 0))
    if "string" in schema.get("type", ()):
        yield path


def present_strings(value, path=()):
    """The path to each string in a JSON value, which finds those that no schema describes."""
    if isinstance(value, str):
        yield path
    elif isinstance(value, dict | list):
        for step, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from present_strings(inner, (*path, step))


def fields_of(bodies, schema):
    """Each field with each body that has it. One that none has goes where least is missing."""
    seen = set()
    for body in bodies:
        paths = {}
        for path in present_strings(body):
            paths.setdefault(_field(path), path)
        seen |= paths.keys()
        yield from ((body, path) for path in paths.values())
    for path in declared_strings(schema):
        if _field(path) not in seen:
            yield max(bodies, key=lambda body: _follow(body, path)[0]), path


def at(body, path):
    """The value at the path, or None."""
    depth, value = _follow(body, path)
    return value if depth == len(path) else None


def with_value(body, path, value):
    if not path:
        return value
    step, *rest = path
    if isinstance(step, int):
        items = list(body or [None])
        items[step] = with_value(items[step], rest, value)
        return items
    return (body or {}) | {step: with_value((body or {}).get(step), rest, value)}


def renamed(body, old, new):
    """Replace an id everywhere, so that the parts of a body still agree with each other."""
    return json.loads(json.dumps(body).replace(old, new))


def _field(path):
    return tuple(step for step in path if isinstance(step, str))


def _follow(value, path):
    for depth, step in enumerate(path):
        try:
            value = value[step]
        except (LookupError, TypeError):
            return depth, None
    return len(path), value
