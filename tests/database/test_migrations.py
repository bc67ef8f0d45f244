"""The migrations make the schema that the code declares, and change it safely."""

import re
from contextlib import ExitStack, closing

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.operations import Operations

from qwixx.config import Settings
from qwixx.database import migrate
from qwixx.database.connections import Database
from qwixx.database.tables.base import metadata
from qwixx.web.app import create_app
from tests.support.client import Client

# What Alembic does not compare: checks, defaults, collations and the conditions of partial indexes.
DEFINITIONS = {
    "sqlite": "SELECT tbl_name, sql FROM sqlite_master WHERE sql IS NOT NULL",
    "postgresql": """
        SELECT conrelid::regclass::text, conname || pg_get_constraintdef(oid) FROM pg_constraint
        WHERE connamespace = 'public'::regnamespace
        UNION SELECT tablename, indexdef FROM pg_indexes WHERE schemaname = 'public'
        UNION SELECT table_name, concat(column_name, collation_name, column_default)
        FROM information_schema.columns WHERE table_schema = 'public'
    """,
}


@pytest.fixture
def new_database(new_database_url):
    with ExitStack() as made:
        yield lambda: made.enter_context(closing(Database(Settings(new_database_url()))))


def definitions(db):
    """As a set of lines, because the order of columns and constraints does not matter."""
    return {
        (table, re.sub(r'[\s",]', "", line))
        for table, text in db.exec_driver_sql(DEFINITIONS[db.dialect.name])
        # SQLite puts a column that was added later on the line of the one before.
        for line in re.split(r"\n|, (?=\w+ [A-Z])", text)
        if table != "alembic_version"
    }


def test_the_migrations_make_the_declared_tables(database, new_database):
    with database.reading() as migrated, new_database().writing() as declared:
        context = MigrationContext.configure(migrated)
        assert compare_metadata(context, metadata) == []
        metadata.create_all(declared)
        assert definitions(migrated) == definitions(declared)


def test_versions_are_numbered_in_one_line():
    revisions = migrate.revisions()
    assert revisions == [f"{number:04}" for number in range(1, len(revisions) + 1)]


def test_only_a_database_at_this_releases_version_is_ready(new_database_url):
    app = create_app(Settings(new_database_url()))
    public = Client(app)
    with closing(app.extensions["database"]) as database:
        public.get("/v1/tournaments", expect="database_unavailable")
        for revision in migrate.revisions():
            assert "not migrated" in public.get("/readyz", expect=503).json["detail"]
            migrate.upgrade(database, revision)
        public.get("/readyz", expect=200)
        with database.writing() as db:
            db.execute(sa.text("UPDATE alembic_version SET version_num = '9999'"))
        assert "newer release" in public.get("/readyz", expect=503).json["detail"]
        public.get("/healthz", expect=200)


def test_a_migration_that_fails_leaves_nothing(new_database):
    database = new_database()
    last = metadata.sorted_tables[-1].name
    with database.writing() as db:
        db.exec_driver_sql(f"CREATE TABLE {last} (in_the_way INTEGER)")
    with pytest.raises(Exception) as failure:  # noqa: PT011
        migrate.upgrade(database)
    assert "already exists" in str(failure.value.__cause__)
    with database.reading() as db:
        assert sa.inspect(db).get_table_names() == [last]


def test_altering_a_table_keeps_the_rows_that_refer_to_it(new_database):
    database = new_database()
    with database.writing() as db:
        db.exec_driver_sql("CREATE TABLE games (id INTEGER PRIMARY KEY, note TEXT)")
        db.exec_driver_sql("CREATE TABLE sheets (game INTEGER REFERENCES games ON DELETE CASCADE)")
        db.exec_driver_sql("INSERT INTO games VALUES (1, '')")
        db.exec_driver_sql("INSERT INTO sheets VALUES (1)")
    with (
        database.migrating() as db,
        Operations(MigrationContext.configure(db)).batch_alter_table("games") as games,
    ):
        games.alter_column("note", nullable=False)
    with database.writing() as db:
        assert db.exec_driver_sql("SELECT game FROM sheets").all() == [(1,)]
        with pytest.raises(sa.exc.IntegrityError), db.begin_nested():
            db.exec_driver_sql("INSERT INTO sheets VALUES (2)")
