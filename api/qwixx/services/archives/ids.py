"""Ids inside the free-form facts of audit entries."""

from collections.abc import Iterator, Mapping
from typing import Any


def texts_in(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from texts_in(inner)


def translated(value: Any, ids: Mapping[str, str]) -> Any:
    """A copy in which each of these ids is replaced by the one that it maps to."""
    if isinstance(value, dict):
        return {name: translated(inner, ids) for name, inner in value.items()}
    if isinstance(value, list):
        return [translated(inner, ids) for inner in value]
    return ids.get(value, value) if isinstance(value, str) else value
