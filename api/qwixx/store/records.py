"""Rows as typed records."""

from dataclasses import fields
from typing import TypeVar

import sqlalchemy as sa

T = TypeVar("T")


def first(db: sa.Connection, record: type[T], query: sa.Executable) -> T | None:
    found = every(db, record, query)
    return found[0] if found else None


def one(db: sa.Connection, record: type[T], query: sa.Executable) -> T:
    (found,) = every(db, record, query)
    return found


def every(db: sa.Connection, record: type[T], query: sa.Executable) -> list[T]:
    """Fill the dataclass `record` from the columns that are named like its fields."""
    result = db.execute(query)
    columns = list(result.keys())
    positions = [columns.index(field.name) for field in fields(record)]  # type: ignore[arg-type]
    return [record(*[row[position] for position in positions]) for row in result]
