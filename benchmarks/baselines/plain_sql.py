"""Writes the very rows that the service wrote, into a second database, with plain psycopg."""

import subprocess
import time
from contextlib import closing
from typing import Any

import psycopg
import sqlalchemy as sa

from qwixx.config import Settings
from qwixx.database.connections import Database
from tests.support.postgres import binaries

Rows = dict[str, list[tuple[Any, ...]]]


class Twin:
    """Starts as a copy of the service's database, whichever release's schema that has."""

    def __init__(self, original_url: str, empty_url: str) -> None:
        dump = subprocess.check_output([binaries() / "pg_dump", "--format=custom", original_url])
        subprocess.run([binaries() / "pg_restore", "--dbname", empty_url], input=dump, check=True)
        self._schema = sa.MetaData()
        with closing(Database(Settings(empty_url))) as database:
            self._schema.reflect(database.engine)
        self._original = psycopg.connect(original_url, autocommit=True)
        self._twin = psycopg.connect(empty_url)

    def repeat(self, result_id: str) -> float:
        """Write all that the transaction which posted a result did, and return the milliseconds."""
        rows = self._rows(result_id)
        started = time.perf_counter()
        self._write(rows)
        return 1000 * (time.perf_counter() - started)

    def close(self) -> None:
        self._original.close()
        self._twin.close()

    def _rows(self, result_id: str) -> Rows:
        """Rows as text, under the statement that writes them."""
        found = {}
        condition = "xmin = (SELECT xmin FROM results WHERE id = %s)"
        for table in self._schema.sorted_tables:
            columns = ", ".join(f'"{column.name}"::text' for column in table.c)
            query = f"SELECT {columns} FROM {table.name} WHERE {condition}"
            if rows := self._original.execute(query, [result_id]).fetchall():
                found[_upsert(table)] = rows
        return found

    def _write(self, found: Rows) -> None:
        with self._twin.transaction(), self._twin.cursor() as cursor:
            for statement, rows in found.items():
                cursor.executemany(statement, rows)


def _upsert(table: sa.Table) -> str:
    names = [f'"{column.name}"' for column in table.c]
    return (
        f"INSERT INTO {table.name} ({', '.join(names)}) VALUES ({', '.join(['%s'] * len(names))})"
        f" ON CONFLICT ON CONSTRAINT pk_{table.name}"
        f" DO UPDATE SET {', '.join(f'{name} = excluded.{name}' for name in names)}"
    )
