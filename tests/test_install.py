"""An installed copy works away from the checkout. It borrows the dependencies, to be quick."""

import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from tests.support.docs import ROOT
from tests.support.installed import check_demo_is_served
from tests.support.server import Server

OFFLINE = ("--no-deps", "--no-build-isolation", "--no-index", "--no-cache-dir", "--quiet")


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def wheel(folder):
    run(sys.executable, "-m", "pip", "wheel", *OFFLINE, ROOT, cwd=folder)
    return next(folder.glob("*.whl"))


def git_url(folder):
    """A repository of the working tree as it is now, committed or not."""
    repository = folder / "repository"
    shutil.copytree(ROOT, repository, ignore=shutil.ignore_patterns(".*", "__pycache__", "tests"))
    author = ("-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=0")
    for arguments in (["init"], ["add", "."], [*author, "commit", "--no-verify", "-m", "Test"]):
        run("git", *arguments, cwd=repository)
    return f"git+{repository.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_copy_migrates_loads_the_demo_and_serves_it(source, tmp_path):
    venv.create(tmp_path / "venv", symlinks=True)
    python = tmp_path / "venv/bin/python"
    (packages,) = tmp_path.glob("venv/lib/*/site-packages")
    # Python does not follow the .pth files in a folder added this way, so the checkout stays out.
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    install = ("-m", "pip", "install", "--ignore-installed", *OFFLINE, source(tmp_path))
    run(python, *install, cwd=tmp_path)
    found = run(python, "-c", "import qwixx.bundled as b; print(b.path('seeds'))", cwd=tmp_path)
    assert Path(found.strip()).is_relative_to(packages.resolve())
    assert (packages / "qwixx/py.typed").exists()
    with Server("--demo", command=[tmp_path / "venv/bin/qwixx"]) as server:
        check_demo_is_served(server)
