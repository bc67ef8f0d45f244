"""Clients from standard generators work against a real server. scripts/check-clients runs this."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.support.docs import ROOT, blocks
from tests.support.server import Server

PYTHON_TOOLS = "openapi-python-client==0.29.1 mypy==2.5.0"
NODE_TOOLS = "openapi-typescript@7.13.0 openapi-fetch@0.17.0 typescript@5.9.3 @types/node@20.19.43"
(PRINTED,) = blocks(ROOT / "docs/clients.md", "text")


@pytest.fixture
def run(tmp_path):
    """Runs a command beside a copy of the examples, with a server to talk to."""
    shutil.copytree(ROOT / "examples/clients", tmp_path, dirs_exist_ok=True)
    shutil.copy(ROOT / "openapi.yaml", tmp_path)
    path = os.pathsep.join(
        [f"{tmp_path}/venv/bin", f"{tmp_path}/node_modules/.bin", os.environ["PATH"]]
    )
    with Server() as server:
        settings = {"PATH": path, "QWIXX_URL": server.url, "KEY": server.key()}
        environment = os.environ | settings | {"no_proxy": "127.0.0.1," + os.getenv("no_proxy", "")}

        def run(command):
            print("$", command)
            done = subprocess.run(
                command, shell=True, cwd=tmp_path, env=environment, capture_output=True, text=True
            )
            assert done.returncode == 0, done.stdout + done.stderr
            return done

        yield run


def test_a_generated_python_client_works(run):
    run(f"'{sys.executable}' -m venv venv")
    run(f"venv/bin/pip install --quiet {PYTHON_TOOLS}")
    run(
        "openapi-python-client generate --path openapi.yaml --config python-client.yaml"
        " --meta none --output-path qwixx_client --fail-on-warning"
    )
    run("mypy qwixx_client/api qwixx_client/models --follow-imports silent")
    run("mypy --strict --follow-imports silent example.py")
    assert run("python example.py").stdout == PRINTED


def test_a_generated_typescript_client_works(run):
    run(f"npm install --prefix . --ignore-scripts --no-audit --no-fund {NODE_TOOLS}")
    generated = run("openapi-typescript openapi.yaml --output qwixx.d.ts")
    assert generated.stderr == ""
    run("tsc --strict --module nodenext --target es2022 example.mts")
    assert run("node example.mjs").stdout == PRINTED
