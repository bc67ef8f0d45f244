"""Reads query results into dataclasses, and inserts rows in few round trips.

Building a statement takes longer than running it. So those that every post or poll runs are built
once, and take their `parameters` by name.
"""

from collections.abc import Mapping, Sequence
from dataclasses import fields
from functools import cache
from typing import Any, TypeVar, TypeVarTuple

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql

T = TypeVar("T")
_Columns = TypeVarTuple("_Columns")
# Values by column. All rows have the same columns, and only values that JSON can hold, or dates.
Rows = Sequence[Mapping[str, object]]

# From this many rows on, PostgreSQL gets them as JSON, up to `_ROWS_IN_A_LIST` in one statement.
MANY_ROWS = 20
_ROWS_IN_A_LIST = 5000


def columns(table: sa.FromClause, record: Any) -> list[sa.ColumnElement[Any]]:
    """Select the columns that fill this dataclass, in the order of its fields."""
    return [table.c[field.name] for field in fields(record)]


def values(record: Any, kind: Any = None) -> dict[str, object]:
    """List a dataclass's values by column: all of them, or those that its base `kind` has."""
    return {field.name: getattr(record, field.name) for field in fields(kind or record)}


def insert_all(db: sa.Connection, table: sa.Table, rows: Rows) -> None:
    """Insert any number of rows, also none, without a round trip for each."""
    if len(rows) >= MANY_ROWS and db.dialect.name == "postgresql":
        insert = _insert_from_json(table, tuple(rows[0]))
        for start in range(0, len(rows), _ROWS_IN_A_LIST):
            db.execute(insert, {table.name: rows[start : start + _ROWS_IN_A_LIST]})
    elif rows:
        db.execute(_insert(table), rows)


def select_and_insert(
    db: sa.Connection,
    query: sa.Select[*_Columns],
    rows: Mapping[sa.Table, Rows],
    *,
    overwrite: sa.Table | None = None,
    **parameters: Any,
) -> sa.Row[*_Columns]:
    """Return the one row of a query, and insert rows into each of these tables, in one round trip.

    The query does not see the new rows. In the table `overwrite`, they replace any with their keys.
    They must have each column whose default is a Python function, as SQLAlchemy will not call it.
    """
    rows = {table: some for table, some in rows.items() if some}
    if db.dialect.name == "postgresql":
        shapes = tuple((table, tuple(some[0])) for table, some in rows.items())
        lists = {table.name: some for table, some in rows.items()}
        return db.execute(_with_inserts(query, shapes, overwrite), parameters | lists).one()
    found = db.execute(query, parameters).one()
    for table, some in rows.items():
        db.execute(_replace(table) if table is overwrite else _insert(table), some)
    return found


@cache
def _with_inserts(
    query: sa.Select[Any],
    shapes: tuple[tuple[sa.Table, tuple[str, ...]], ...],
    overwrite: sa.Table | None,
) -> sa.Executable:
    for table, names in shapes:
        insert = _insert_from_json(table, names)
        if table is overwrite:
            new = {
                each.name: each for each in insert.excluded if not table.c[each.name].primary_key
            }
            insert = insert.on_conflict_do_update(table.primary_key, set_=new)
        query = query.add_cte(insert.cte())
    return query


@cache
def _insert(table: sa.Table) -> sa.Insert:
    return sa.insert(table)


@cache
def _replace(table: sa.Table) -> sa.Insert:
    return sa.insert(table).prefix_with("OR REPLACE")


@cache
def _insert_from_json(table: sa.Table, names: tuple[str, ...]) -> postgresql.Insert:
    """Build an INSERT of a JSON list of rows, which takes a third of the time of one for each.

    A column that the rows leave out gets its default, which is worked out once for them all.
    """
    kind = sa.text(f"NULL::{table.name}")
    rows = sa.func.json_populate_recordset(kind, sa.bindparam(table.name, type_=sa.JSON))
    return postgresql.insert(table).from_select(names, sa.select(rows.table_valued(*names)))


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
    found = db.execute(query, parameters)
    positions = _positions(record, tuple(found.keys()))  # type: ignore[arg-type]
    return [record(*map(row.__getitem__, positions)) for row in found.all()]


@cache
def _positions(record: Any, columns: tuple[str, ...]) -> list[int]:
    return [columns.index(field.name) for field in fields(record)]
