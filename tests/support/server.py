"""The real `qwixx` command, and a real `qwixx serve` on a free loopback port."""

import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path

import httpx

from qwixx.accounts import service as accounts
from qwixx.config import READERS, Settings
from qwixx.database.connections import Database
from tests.support.postgres import free_port

QWIXX = (sys.executable, "-m", "qwixx.cli")


def environment(**settings):
    """This process's environment, with none of the developer's own settings."""
    inherited = {name: value for name, value in os.environ.items() if name not in READERS}
    return inherited | {name: str(value) for name, value in settings.items() if value is not None}


def eventually(condition, seconds=30):
    """Wait for `condition()` to be true, and return its value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Still not so after {seconds} s."
        time.sleep(0.05)
    return value


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Server:
    """`with Server("--demo", DATABASE_URL=url) as server`: arguments, then settings.

    Without DATABASE_URL it is a laptop with an empty data folder. Rate limits are off by default.
    """

    def __init__(self, *arguments, command=QWIXX, port=None, **settings):
        self._temporary = tempfile.TemporaryDirectory(prefix="qwixx-server-")
        self.folder = Path(self._temporary.name)
        self.port = port or free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        defaults = {"QWIXX_DATA_DIR": self.folder / "data", "QWIXX_RATE_LIMIT": "off"}
        self.environment = environment(**defaults | settings)
        self.http = httpx.Client(base_url=self.url, timeout=30, trust_env=False)
        self.process = None
        self._command = command
        self._arguments = arguments

    def __enter__(self):
        try:
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.http.close()
        if self.process:
            self.kill()
        self._temporary.cleanup()

    @property
    def output(self):
        """All that it has printed and logged."""
        return (self.folder / "output").read_text()

    def start(self, *, wait=True):
        with (self.folder / "output").open("a") as output:
            self.process = subprocess.Popen(
                [*self._command, "serve", "--port", str(self.port), *self._arguments],
                cwd=self.folder,
                env=self.environment | {"TMPDIR": str(self.folder)},
                stdout=output,
                stderr=output,
                start_new_session=True,
            )
        if wait:
            self.wait_until_serving()

    def wait_until_serving(self):
        def serving():
            assert self.process.poll() is None, self.output
            with suppress(httpx.TransportError):
                return self.http.get("/healthz").is_success

        eventually(serving, 90)

    def stop(self):
        """Ask it to stop, and return its exit status."""
        self.process.terminate()
        return self.process.wait(30)

    def kill(self):
        """End it and its workers without warning."""
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    def key(self, name="Dice Club", role="organizer"):
        """A new key's secret. The account is made if the name is new."""
        settings = Settings.from_environment(self.environment, demo="--demo" in self._arguments)
        with closing(Database(settings)) as database, database.writing() as db:
            return accounts.create_key(db, accounts.local_caller(db, name, role), name).secret

    def run(self, *arguments):
        """Run another `qwixx` command with the same settings."""
        return subprocess.run(
            [*self._command, *arguments],
            cwd=self.folder,
            env=self.environment,
            capture_output=True,
            text=True,
            timeout=90,
        )


def bearer(key):
    return {"Authorization": f"Bearer {key}"}
