"""Finds and replaces ids inside the free-form details of audit entries."""

from collections.abc import Iterator, Mapping
from typing import Any

# The members in which the server names players.
_PLAYER_MEMBERS = ("player_id", "player_ids", "into", "pairs")


def players_in(details: Mapping[str, Any]) -> Iterator[str]:
    """List the ids that these details give as players. Restored details may claim anybody."""
    return _texts_in([details.get(member) for member in _PLAYER_MEMBERS])


def _texts_in(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list):
        for inner in value:
            yield from _texts_in(inner)


def translated(value: Any, ids: Mapping[str, str]) -> Any:
    """Copy the value, with each of these ids replaced by the one that it maps to."""
    if isinstance(value, dict):
        return {name: translated(inner, ids) for name, inner in value.items()}
    if isinstance(value, list):
        return [translated(inner, ids) for inner in value]
    return ids.get(value, value) if isinstance(value, str) else value
