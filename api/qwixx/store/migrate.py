"""Brings a database's schema up to date."""

from alembic import command
from alembic.config import Config

from qwixx import bundled
from qwixx.store.database import Database


def alembic_config() -> Config:
    config = Config()
    config.set_main_option("script_location", str(bundled.path("migrations")).replace("%", "%%"))
    return config


def upgrade(database: Database, revision: str = "head") -> None:
    config = alembic_config()
    with database.writing() as db:
        config.attributes["connection"] = db
        command.upgrade(config, revision)
