"""Brings a database's schema up to date, and tells whether it is."""

from functools import cache

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory

from qwixx import bundled
from qwixx.database.connections import Database
from qwixx.languages import gettext_noop
from qwixx.problems import DatabaseUnavailable


def alembic_config() -> Config:
    config = Config()
    config.set_main_option("script_location", str(bundled.path("migrations")).replace("%", "%%"))
    return config


@cache
def revisions() -> list[str]:
    """Every version of the schema that this code knows, oldest first."""
    scripts = ScriptDirectory.from_config(alembic_config())
    return [script.revision for script in scripts.walk_revisions()][::-1]


def upgrade(database: Database, revision: str = "head") -> None:
    config = alembic_config()
    with database.migrating() as db:
        _known_revision(db)
        config.attributes["connection"] = db
        command.upgrade(config, revision)


def require_current(db: sa.Connection) -> None:
    if _known_revision(db) != revisions()[-1]:
        raise DatabaseUnavailable(
            gettext_noop("The database is not migrated. `qwixx serve` does that at start.")
        )


def _known_revision(db: sa.Connection) -> str | None:
    found = MigrationContext.configure(db).get_current_revision()
    if found and found not in revisions():
        raise DatabaseUnavailable(
            gettext_noop(
                "The database has schema version %(found)s, and this release knows only up to"
                " %(known)s. Install the newer release, or restore a backup."
            ),
            found=found,
            known=revisions()[-1],
        )
    return found
