"""A test that asks for a database, or for a client of one, runs on SQLite and on PostgreSQL."""

import gc
import os
from contextlib import ExitStack, nullcontext
from functools import partial

import pytest
from hypothesis import settings

from qwixx.config import Settings
from qwixx.rest.turns import Turns
from qwixx.web.app import create_app
from tests.support import apps, postgres, pseudo_language
from tests.support.client import Client

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_configure():
    gc.set_threshold(50_000)


def pytest_collection_finish():
    """Spare the garbage collector the modules and the collected tests, which last to the end."""
    gc.freeze()


@pytest.fixture
def no_garbage_collection():
    gc.disable()
    yield
    gc.enable()


@pytest.fixture(scope="session")
def postgres_url():
    if url := os.environ.get("TEST_DATABASE_URL"):
        yield url
    else:
        with postgres.Cluster() as cluster:
            yield cluster.url


@pytest.fixture(scope="session", params=["sqlite", "postgresql"])
def backend(request):
    return request.param


@pytest.fixture(scope="session")
def new_database_url(backend, request, tmp_path_factory):
    """Call it for the URL of an empty database, without even the schema."""
    server = request.getfixturevalue("postgres_url") if backend == "postgresql" else None
    with ExitStack() as databases:

        def make():
            if server:
                return databases.enter_context(postgres.throwaway_database(server))
            return f"sqlite:///{tmp_path_factory.mktemp('database')}/qwixx.sqlite3"

        yield make


@pytest.fixture(scope="session")
def catalog_dir(tmp_path_factory):
    """A folder with the pseudo-language, which the shared apps and the browsers' server offer."""
    folder = tmp_path_factory.mktemp("catalogs")
    template, _ = pseudo_language.extracted()
    pseudo_language.write_catalog(folder / f"{pseudo_language.PSEUDO}.po", template)
    return folder


@pytest.fixture(scope="session")
def _migrated_app(new_database_url, catalog_dir):
    with apps.migrated(new_database_url(), catalog_dir) as app:
        yield app


@pytest.fixture
def app(_migrated_app):
    """The application, on a database with no rows."""
    apps.empty(_migrated_app.extensions["database"])
    return _migrated_app


@pytest.fixture
def database(app):
    return app.extensions["database"]


@pytest.fixture
def several_workers(monkeypatch):
    """Lets an account's uploads or seatings overlap, as they can in different workers."""
    monkeypatch.setattr(Turns, "lengthy_work", lambda *_, **__: nullcontext())


@pytest.fixture(scope="session")
def referee(tmp_path_factory, catalog_dir):
    """A client for what needs no database: its own cannot be opened."""
    folder = tmp_path_factory.mktemp("not-a-database")
    settings = Settings(f"sqlite:///{folder}", rate_limit=False, catalog_dir=catalog_dir)
    return Client(create_app(settings))


@pytest.fixture
def public(app):
    return Client(app)


@pytest.fixture
def sign_up(app):
    return partial(apps.sign_up, app)


@pytest.fixture
def organizer(sign_up):
    return sign_up("Dice Club")


@pytest.fixture
def rival(sign_up):
    """Another organizer."""
    return sign_up("Rival Club")


@pytest.fixture
def admin(sign_up):
    return sign_up("Admin", "admin")
