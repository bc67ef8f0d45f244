"""The manual's examples run, its links lead somewhere, and it leaves out no setting."""

import doctest
import os
import re
import subprocess
import sysconfig
from contextlib import closing

import click
import pytest

from qwixx.cli import main
from qwixx.config import READERS, Settings
from qwixx.database.connections import Database
from tests.support.apps import empty
from tests.support.docs import FENCE, PAGES, ROOT, blocks, commands, matches
from tests.support.server import Server

ADDRESS = "127.0.0.1:8000"
# Ends a command's output, and hands its exit status on to the next command.
SEPARATOR = "status=$?; printf '\\0'; (exit $status)\n"


def pages(language=None):
    chosen = [page for page in PAGES if not language or blocks(page, language)]
    return pytest.mark.parametrize("page", chosen, ids=lambda page: page.name)


@pages("pycon")
def test_the_python_examples_give_what_they_show(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = "\n".join(blocks(page, "pycon"))
    examples = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    outcome = runner.run(examples)
    assert outcome.attempted
    assert not outcome.failed


@pytest.fixture(scope="module")
def _running_server():
    with Server() as server:
        yield server


@pytest.fixture
def server(_running_server):
    """Each page begins with an empty database."""
    with closing(Database(Settings.from_environment(_running_server.environment))) as database:
        empty(database)
    return _running_server


@pages("console")
def test_the_shell_examples_print_what_they_show(page, server, tmp_path):
    examples = [example for block in blocks(page, "console") for example in commands(block)]
    address = server.url.removeprefix("http://")
    script = "".join(command + SEPARATOR for command, _ in examples).replace(ADDRESS, address)
    path = sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]
    printed = subprocess.run(
        ["bash", "-c", script],
        cwd=tmp_path,
        env=server.environment | {"KEY": server.key(), "PATH": path, "no_proxy": "127.0.0.1"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        timeout=120,
    ).stdout
    outputs = printed.replace(address, ADDRESS).split("\0")[:-1]
    assert len(outputs) == len(examples), printed
    for (command, expected), output in zip(examples, outputs, strict=True):
        assert matches(expected, output), f"$ {command}printed:\n{output}\nand not:\n{expected}"


@pytest.mark.parametrize("expected", ["", "ab", "...b", "b...", "...c...b...", "abc...c"])
def test_an_example_that_prints_something_else_is_caught(expected):
    assert not matches(expected, "abc\n")


def prose(page):
    return FENCE.sub("", page.read_text(encoding="utf-8"))


def anchors(page):
    headings = re.findall(r"^#+ (.+)$", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pages()
def test_relative_links_lead_somewhere(page):
    for link in re.findall(r"\]\((?!\w+:)([^)\s]+)\)", prose(page)):
        file, _, anchor = link.partition("#")
        target = page.parent / file if file else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def usages(command, name):
    """Each command's full name, with its options."""
    if isinstance(command, click.Group):
        context = click.Context(command)
        for inner in command.list_commands(context):
            yield from usages(command.get_command(context, inner), f"{name} {inner}")
    else:
        yield name, [each.opts[0] for each in command.params if isinstance(each, click.Option)]


def test_the_settings_page_has_every_setting_and_no_other():
    rows = re.findall(r"^\| `([A-Z_]+)` \|", prose(ROOT / "docs/settings.md"), re.MULTILINE)
    assert sorted(rows) == sorted(READERS)


def test_the_settings_page_has_every_command_with_its_options():
    lines = prose(ROOT / "docs/settings.md").splitlines()
    for name, options in usages(main, "qwixx"):
        row = next((line for line in lines if line.startswith(f"| `{name}")), None)
        assert row, f"docs/settings.md has no row for {name}"
        assert [option for option in options if option not in row] == [], name
