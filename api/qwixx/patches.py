"""Changing some fields of a frozen dataclass, as a PATCH request does."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from typing import TYPE_CHECKING, Any, Generic, TypeVar

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

T = TypeVar("T", bound="DataclassInstance")


@dataclass(frozen=True, slots=True)
class Patch(Generic[T]):
    """New values for some fields of a `T`, as a schema has read them from JSON."""

    values: Mapping[str, Any]

    def applied_to(self, before: T) -> T:
        return replace(before, **self.values)


def changed_fields(before: T, after: T) -> list[str]:
    names = [field.name for field in fields(before)]
    return [name for name in names if getattr(before, name) != getattr(after, name)]


def differences(before: T, after: T) -> dict[str, dict[str, object]]:
    """List the changed fields' old and new values, as the audit log keeps them."""
    names = changed_fields(before, after)
    return {
        "before": {name: getattr(before, name) for name in names},
        "after": {name: getattr(after, name) for name in names},
    }
