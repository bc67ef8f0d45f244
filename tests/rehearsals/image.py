"""Follows the Dockerfile without a container engine. scripts/check-image runs this."""

import json
import os
import re
import shutil
import subprocess
import sys
from fnmatch import fnmatch

import pytest

from tests.support.docs import ROOT
from tests.support.installed import check_demo_is_served
from tests.support.postgres import Cluster
from tests.support.server import Server, environment

DOCKERFILE = (ROOT / "Dockerfile").read_text().replace("\\\n", "")
ENTRYPOINT = ROOT / "scripts/container-entrypoint"


def instructions(word, text=DOCKERFILE):
    return re.findall(f"^{word} (.+)$", text, re.MULTILINE)


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    """The image's PATH, after its build stage has run in an empty folder."""
    source, prefix = tmp_path_factory.mktemp("source"), tmp_path_factory.mktemp("qwixx")
    build_stage = DOCKERFILE.split("\nFROM ")[0]
    for *names, target in map(str.split, instructions("COPY", build_stage)):
        for name in names:
            copy = shutil.copytree if (ROOT / name).is_dir() else shutil.copy
            copy(ROOT / name, source / target)
    for command in instructions("RUN", build_stage):
        here = command.replace("/opt/qwixx", str(prefix)).replace("python ", f"'{sys.executable}' ")
        subprocess.run(here, shell=True, cwd=source, check=True)
    shutil.rmtree(source)
    return f"{prefix}/bin{os.pathsep}{os.defpath}"


def test_all_that_is_copied_is_in_the_build_context():
    let_in = re.findall("^!(.+)$", (ROOT / ".dockerignore").read_text(), re.MULTILINE)
    copies = [each.split() for each in instructions("COPY") if not each.startswith("--from")]
    for name in (name for *names, _ in copies for name in names):
        assert any(fnmatch(name, pattern) for pattern in let_in), name


def test_every_dependency_is_pinned(path):
    frozen = subprocess.check_output(["pip", "freeze"], env={"PATH": path}, text=True).splitlines()
    installed = {line.lower() for line in frozen if not line.startswith("qwixx")}
    assert installed <= set((ROOT / "constraints.txt").read_text().lower().splitlines())


@pytest.mark.parametrize("url", [None, "", " "])
def test_it_refuses_to_start_without_a_database(path, url):
    settings = environment(PATH=path, DATABASE_URL=url)
    refused = subprocess.run([ENTRYPOINT, "--help"], env=settings, capture_output=True, text=True)
    assert refused.returncode == 1
    assert "Set DATABASE_URL" in refused.stderr


def test_it_serves_from_postgresql_and_its_health_check_tells(path):
    with (
        Cluster() as cluster,
        Server("--demo", command=[ENTRYPOINT], PATH=path, DATABASE_URL=cluster.url) as server,
    ):
        check_demo_is_served(server)
        (check,) = instructions("HEALTHCHECK")
        command = json.loads(check.partition("CMD")[2].replace("8000", str(server.port)))
        assert subprocess.run(command, env={"PATH": path}).returncode == 0
        assert server.stop() == 0
        assert subprocess.run(command, env={"PATH": path}, capture_output=True).returncode == 1
