"""Many rows at once are stored just as a few would be."""

import datetime as dt

import pytest
import sqlalchemy as sa

from qwixx.database import records
from qwixx.database.tables.base import JsonColumn, Serial, UtcTimestamp, column, created_at, now

SAMPLES = sa.Table(
    "samples",
    sa.MetaData(),
    column("id", Serial, primary_key=True),
    column("name", sa.Text, unique=True),
    column("facts", JsonColumn, nullable=True),
    column("day", sa.Date),
    column("moment", UtcTimestamp),
    column("skill", sa.Double),
    column("void", sa.Boolean),
    created_at(),
    prefixes=["TEMPORARY"],
)


def sample(number):
    return {
        "name": f'Zoë "{number}" \\n\n🎲 %s',
        "facts": [None, {"z": [1, None], "a": 'é"\\'}, []][number % 3],
        "day": dt.date(2026, 3, 14),
        "moment": dt.datetime(2026, 3, 14, 0, 30, 0, number, dt.timezone(dt.timedelta(hours=2))),
        "skill": number / 3,
        "void": number % 2 == 0,
    }


NOTES = sa.Table(
    "notes",
    SAMPLES.metadata,
    column("name", sa.Text, sa.ForeignKey("samples.name")),
    prefixes=["TEMPORARY"],
)


def test_rows_of_several_tables_are_stored_beside_a_query(database):
    samples = [sample(number) | {"created_at": now()} for number in range(3)]
    rows = {SAMPLES: samples, NOTES: [{"name": sample(2)["name"]}]}
    with database.writing() as db:
        SAMPLES.metadata.create_all(db, checkfirst=False)
        echo = sa.select(sa.bindparam("word", type_=sa.Text))
        assert records.select_and_insert(db, echo, rows, word="Zoë") == ("Zoë",)
        for table, stored in rows.items():
            query = sa.select(*table.c[tuple(stored[0])]).order_by(table.c.name)
            assert db.execute(query).mappings().all() == stored
        SAMPLES.metadata.drop_all(db, checkfirst=False)


def test_rows_can_overwrite_others_unseen_by_the_query(database):
    old, kept, new = (sample(n) | {"id": n % 2, "created_at": now()} for n in range(3))
    count = sa.select(sa.func.count()).select_from(SAMPLES)
    with database.writing() as db:
        SAMPLES.create(db)
        for rows, before in (([old, kept], 0), ([new], 2), ([], 2)):
            assert records.select_and_insert(db, count, {SAMPLES: rows}, overwrite=SAMPLES) == (
                before,
            )
        assert db.execute(sa.select(SAMPLES).order_by(SAMPLES.c.id)).mappings().all() == [new, kept]
        SAMPLES.drop(db)


@pytest.mark.parametrize("count", [0, records.MANY_ROWS - 1, 5001])
def test_rows_are_stored_exactly_and_in_order(database, count):
    rows = list(map(sample, range(count)))
    with database.writing() as db:
        SAMPLES.create(db)
        records.insert_all(db, SAMPLES, rows)
        query = sa.select(*SAMPLES.c[tuple(sample(0))]).order_by(SAMPLES.c.id)
        assert db.execute(query).mappings().all() == rows
        nulls = db.scalar(sa.select(sa.func.count()).where(SAMPLES.c.facts.is_(None)))
        assert nulls == len(rows[::3])
        SAMPLES.drop(db)
