"""What keeps a command from working is said in one line, without a password."""

import socket
import sqlite3
import subprocess
import sys

import pytest

from tests.support.postgres import free_port


def complaint(outcome):
    assert (outcome.exit_code, outcome.stdout) == (1, "")
    (line,) = outcome.stderr.splitlines()
    assert "hunter2" not in line
    return line


@pytest.mark.parametrize(
    ("setting", "value"),
    [
        ("DATABASE_URL", "hunter2"),
        ("DATABASE_URL", "mysql://ana:hunter2@127.0.0.1/qwixx"),
        ("DATABASE_URL", "postgres://ana:hunter2"),
        ("DATABASE_URL", "postgres://ana:a@hunter2@127.0.0.1/qwixx"),
        ("DATABASE_URL", "postgres://ana:hunter2@[::1/qwixx"),
        ("DATABASE_URL", "postgres://ana:hunter2@127.0.0.1/%ff"),
        ("DATABASE_URL", "sqlite://"),
        ("DATABASE_READ_URL", "postgres://ana:hunter2@127.0.0.1/qwixx"),
        ("QWIXX_LOG_LEVEL", "loud"),
        ("QWIXX_METRICS_TOKEN", "hunter2"),
        ("QWIXX_POOL_SIZE", "0"),
        ("QWIXX_PUBLIC_URL", "example.org"),
        ("QWIXX_PUBLIC_URL", "https://example.org/qwixx"),
        ("QWIXX_RATE_LIMIT", "maybe"),
        ("QWIXX_THREADS", "many"),
        ("QWIXX_TRUSTED_PROXIES", "*"),
    ],
)
def test_a_wrong_setting_is_named(qwixx, setting, value):
    assert setting in complaint(qwixx("keys", "list", **{setting: value}))


@pytest.mark.parametrize(("query", "cause"), [("", "refused"), ("?colour=red", "colour")])
def test_a_database_that_cannot_be_reached(qwixx, query, cause):
    url = f"postgres://ana:hunter2@127.0.0.1:{free_port()}/qwixx{query}"
    assert cause in complaint(qwixx("keys", "list", DATABASE_URL=url))


def test_a_file_that_is_no_database_is_named_and_left_alone(qwixx, tmp_path):
    file = tmp_path / "qwixx.sqlite3"
    file.write_text("Shopping list")
    assert f"{file}: file is not a database" in complaint(qwixx("keys", "list"))
    assert file.read_text() == "Shopping list"
    assert "Cannot make" in complaint(qwixx("keys", "list", QWIXX_DATA_DIR=str(file / "data")))


def test_a_sqlite_that_is_too_old_is_refused(qwixx, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    assert "3.35 or later" in complaint(qwixx("keys", "list"))


def test_a_port_is_in_use_even_if_its_holder_would_share_it(qwixx):
    with socket.create_server(("127.0.0.1", 0), reuse_port=True) as holder:
        port = holder.getsockname()[1]
        assert f"Port {port} is in use" in complaint(qwixx("serve", "--port", str(port)))


def test_a_backup_needs_a_sqlite_database_and_a_new_file(qwixx, tmp_path):
    copy = tmp_path / "copy"
    assert "no database" in complaint(qwixx("backup", str(copy)))
    elsewhere = f"postgres://127.0.0.1:{free_port()}/qwixx"
    assert "pg_dump" in complaint(qwixx("backup", str(copy), DATABASE_URL=elsewhere))
    qwixx("keys", "list")
    assert "Cannot write" in complaint(qwixx("backup", str(tmp_path / "missing/copy")))
    copy.write_text("Last week")
    assert "exists already" in complaint(qwixx("backup", str(copy)))
    assert copy.read_text() == "Last week"


@pytest.mark.parametrize("arguments", [["--help"], ["check", "--help"]])
def test_help_and_check_load_no_web_or_database_code(arguments):
    command = [sys.executable, "-X", "importtime", "-m", "qwixx.cli", *arguments]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "click" in imports
    assert "flask" not in imports
    assert "sqlalchemy" not in imports
