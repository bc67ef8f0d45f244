"""Reads query results into dataclasses, and lists a dataclass's values for writing.

Building a statement takes longer than running it. So those that every post or poll runs are built
once, and take their `parameters` by name.
"""

from collections.abc import Mapping, Sequence
from dataclasses import fields
from functools import cache
from typing import Any, TypeVar

import sqlalchemy as sa

T = TypeVar("T")

# From this many rows on, PostgreSQL gets them as JSON, up to `_ROWS_IN_A_LIST` in one statement.
MANY_ROWS = 20
_ROWS_IN_A_LIST = 5000


def columns(table: sa.FromClause, record: Any) -> list[sa.ColumnElement[Any]]:
    """Select the columns that fill this dataclass, in the order of its fields."""
    return [table.c[field.name] for field in fields(record)]


def values(record: Any, kind: Any = None) -> dict[str, object]:
    """List a dataclass's values by column: all of them, or those that its base `kind` has."""
    return {field.name: getattr(record, field.name) for field in fields(kind or record)}


def insert_all(db: sa.Connection, table: sa.Table, rows: Sequence[Mapping[str, object]]) -> None:
    """Insert any number of rows, also none, without a round trip for each."""
    if len(rows) >= MANY_ROWS and db.dialect.name == "postgresql":
        insert = _insert_from_json(table, tuple(rows[0]))
        for start in range(0, len(rows), _ROWS_IN_A_LIST):
            db.execute(insert, {"rows": rows[start : start + _ROWS_IN_A_LIST]})
    elif rows:
        db.execute(_insert(table), rows)


@cache
def _insert(table: sa.Table) -> sa.Insert:
    return sa.insert(table)


@cache
def _insert_from_json(table: sa.Table, names: tuple[str, ...]) -> sa.Insert:
    """Build an INSERT of a JSON list of rows, which takes a third of the time of one for each.

    A column that the rows leave out gets its default, which is worked out once for them all.
    """
    kind = sa.text(f"NULL::{table.name}")
    rows = sa.func.json_populate_recordset(kind, sa.bindparam("rows", type_=sa.JSON))
    return sa.insert(table).from_select(names, sa.select(rows.table_valued(*names)))


def given(*columns: sa.ColumnClause[Any]) -> sa.ColumnElement[bool]:
    """Build the condition that each of these columns equals the parameter of its name."""
    return sa.and_(*(column == sa.bindparam(column.name) for column in columns))


def first(db: sa.Connection, record: type[T], query: sa.Executable, **parameters: Any) -> T | None:
    found = every(db, record, query, **parameters)
    return found[0] if found else None


def one(db: sa.Connection, record: type[T], query: sa.Executable, **parameters: Any) -> T:
    (found,) = every(db, record, query, **parameters)
    return found


def every(db: sa.Connection, record: type[T], query: sa.Executable, **parameters: Any) -> list[T]:
    """Fill the dataclass `record` from the columns that are named like its fields."""
    names = [field.name for field in fields(record)]  # type: ignore[arg-type]
    rows = db.execute(query, parameters).columns(*names).all()
    return [record(*row) for row in rows]
