"""Fixtures that drive real Chromium against a real server, and an accessibility check."""

import os
import shutil

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect, sync_playwright

from qwixx.config import Settings
from qwixx.web.app import create_app
from tests.support.client import Client
from tests.support.server import Server

PHONE = {"width": 360, "height": 740}
DESKTOP = {"width": 1280, "height": 800}
WALL = {"width": 1920, "height": 1080}

_PATIENCE_MS = 20_000
BROWSER = {"Accept": "text/html,application/xhtml+xml,*/*;q=0.8"}
_NO_TRAFFIC_OF_ITS_OWN = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]
_NO_GRAPHICS_PROCESS = ["--disable-software-rasterizer", "--in-process-gpu"]
_REPORT_POLICY_VIOLATIONS = """document.addEventListener("securitypolicyviolation",
    (event) => console.error(`${event.violatedDirective} blocked ${event.blockedURI}`))"""
# A rule's impact is that of all its findings, so the milder rules need not run.
_RUN_AXE = """async (options) => {
    const mild = axe._audit.rules.filter(({impact}) => ["minor", "moderate"].includes(impact));
    const rules = Object.fromEntries(mild.map(({id}) => [id, {enabled: false}]));
    return (await axe.run({...options, rules})).violations;
}"""


@pytest.fixture(scope="session")
def browser():
    # The headless shell opens a page several times faster, as it draws no window around it.
    installed = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    path = os.environ.get("QWIXX_TEST_CHROMIUM") or installed
    assert path, "Put chromium on PATH, or set QWIXX_TEST_CHROMIUM to its path."
    expect.set_options(timeout=_PATIENCE_MS)
    with sync_playwright() as playwright:
        arguments = [*_NO_TRAFFIC_OF_ITS_OWN, *_NO_GRAPHICS_PROCESS]
        yield playwright.chromium.launch(executable_path=path, args=arguments)


@pytest.fixture(scope="session")
def server(catalog_dir):
    """Shared by the browser tests, so each makes a tournament of its own."""
    with Server("--workers", "1", QWIXX_CATALOG_DIR=catalog_dir) as server:
        yield server


@pytest.fixture(scope="session")
def _app_on_the_servers_database(server):
    app = create_app(Settings.from_environment(server.environment))
    yield app
    app.extensions["database"].close()


@pytest.fixture
def club(server, _app_on_the_servers_database):
    """A new organizer on the server, to set the scene with `Event(club)`. Its key is `club.key`."""
    return Client(_app_on_the_servers_database, server.key(f"Club {os.urandom(4).hex()}"))


@pytest.fixture
def new_page(browser, server):
    """Call it, with any of Playwright's context options, for a page in a browser of its own.

    The test fails if a page logs an error, throws, or breaks the Content-Security-Policy.
    """
    contexts, errors = [], []

    def note(message):
        # Chromium logs every refusal and lost connection, which tests cause on purpose.
        failed_request = message.text.startswith("Failed to load resource")
        missing_file = "/static/" in message.location["url"] and "404" in message.text
        if message.type == "error" and (missing_file or not failed_request):
            errors.append(f"{message.text} ({message.location['url']})")

    def new_page(**options):
        context = browser.new_context(**{"base_url": server.url, "viewport": DESKTOP} | options)
        contexts.append(context)
        context.set_default_timeout(_PATIENCE_MS)
        context.add_init_script(_REPORT_POLICY_VIOLATIONS)
        context.on("console", note)
        context.on("weberror", lambda thrown: errors.append(str(thrown.error)))
        return context.new_page()

    yield new_page
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def page(new_page):
    return new_page()


def assert_accessible(page):
    """axe-core finds nothing serious or critical on the page as it stands, in light or dark."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    # Only colors change with the scheme.
    for scheme, only in (
        ("dark", {"runOnly": ["color-contrast", "link-in-text-block"]}),
        ("light", {}),
    ):
        page.emulate_media(color_scheme=scheme)
        options = {"resultTypes": ["violations"], "preload": False} | only
        found = page.evaluate(_RUN_AXE, options)
        serious = [
            f"{violation['id']}: {node['html']} {node['failureSummary']}"
            for violation in found
            if violation["impact"] in ("serious", "critical")
            for node in violation["nodes"]
        ]
        assert not serious, f"{page.url} in {scheme}:\n" + "\n".join(serious)


def assert_fits(page):
    """The page does not scroll sideways."""
    spill = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
    assert page.evaluate(spill) == 0, page.url
