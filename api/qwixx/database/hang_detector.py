"""Detects a PostgreSQL server that hangs, and fails the statements that wait for it.

Once a statement has waited for a second, a new connection probes whether the server still answers.
A timeout would not do: a statement may rightly wait a minute for a lock, and a frozen server
enforces no timeout of its own.
"""

import os
import threading
from collections.abc import Callable, Generator
from contextlib import closing
from functools import partial
from time import monotonic
from typing import Any

import psycopg
from psycopg.errors import ConnectionTimeout
from psycopg.waiting import Ready

QUIET_SECONDS = 1
GREETING_SECONDS = 3

Steps = Generator[Any, Any, Any]


class _Connection(psycopg.Connection[Any]):
    """A connection that reports on its waits for the server.

    It calls `on_answer` when data arrives. Until then it calls `while_waiting` about ten times a
    second, with the time at which the wait began. psycopg has no hook for this, so `wait` is
    overridden, and pyproject.toml bounds psycopg's version.
    """

    while_waiting: Callable[[float], None]
    on_answer: Callable[[], None]

    def wait(self, gen: Steps, *arguments: Any, **options: Any) -> Any:
        try:
            return super().wait(self._watched(gen), *arguments, **options)
        except ConnectionTimeout:
            self.pgconn.finish()
            raise

    def _watched(self, steps: Steps) -> Steps:
        since = monotonic()
        try:
            wanted = next(steps)
            while True:
                ready = yield wanted
                if ready & Ready.R:
                    self.on_answer()
                elif not ready:
                    self.while_waiting(since)
                wanted = steps.send(ready)
        except StopIteration as end:
            return end.value


class HangDetector:
    """Opens the connections to one server, and keeps track of whether that server hangs."""

    def __init__(self, parameters: dict[str, Any]) -> None:
        timeout = os.environ.get("PGCONNECT_TIMEOUT") or GREETING_SECONDS
        self._parameters = {"connect_timeout": timeout, **parameters}
        self._by_host: dict[tuple[str, int], HangDetector] = {}
        self._asking = threading.Lock()
        self._hung = False
        self._known_at = 0.0

    def connect(self) -> psycopg.Connection[Any]:
        """Open a connection whose statements raise ConnectionTimeout when the server hangs."""
        self._refuse_if_hung()
        began = monotonic()
        try:
            connection = self._open(self._while_waiting)
        except ConnectionTimeout:
            self._note_silence(began)
            raise
        if "," in self._parameters.get("host", ""):
            self._watch_its_own_host(connection)
        return connection

    def _watch_its_own_host(self, connection: _Connection) -> None:
        """Hand a connection to its host's detector, as a probe of all hosts may reach another."""
        host, port = connection.info.host, connection.info.port
        alone = {"host": host, "port": port, "hostaddr": ""}
        detector = self._by_host.setdefault((host, port), HangDetector(self._parameters | alone))
        connection.while_waiting = detector._while_waiting
        connection.on_answer = detector._note_answer

    def _open(self, while_waiting: Callable[[float], None]) -> _Connection:
        connection = _Connection.connect(**self._parameters)
        connection.while_waiting = while_waiting
        connection.on_answer = self._note_answer
        return connection

    def _while_waiting(self, since: float) -> None:
        if not self._hung and monotonic() - since > QUIET_SECONDS:
            with self._asking:
                self._ask()
        self._refuse_if_hung()

    def _ask(self) -> None:
        """Probe the server on a new connection, unless its state was learned a moment ago."""
        began = monotonic()
        if began - self._known_at < QUIET_SECONDS:
            return
        try:
            # Run a query too, because PgBouncer accepts connections even while its server hangs.
            with closing(self._open(partial(_give_up_after, began))) as probe:
                probe.autocommit = True
                probe.execute("SELECT 1")
        except ConnectionTimeout:
            self._note_silence(began)
        except psycopg.Error:
            # A refusal, such as "too many connections", is a sign of life too.
            self._note_answer()
        else:
            self._note_answer()

    def _note_answer(self) -> None:
        self._hung, self._known_at = False, monotonic()

    def _note_silence(self, since: float) -> None:
        """Mark the server as hung, unless something newer than `since` is known of it."""
        if self._known_at < since:
            self._hung, self._known_at = True, monotonic()

    def _refuse_if_hung(self) -> None:
        """Raise if the server hangs. One caller at a time probes it first; the rest fail fast."""
        if self._hung and self._asking.acquire(blocking=False):
            try:
                self._ask()
            finally:
                self._asking.release()
        if self._hung:
            raise _silence()


def _give_up_after(began: float, _: float) -> None:
    if monotonic() - began > GREETING_SECONDS:
        raise _silence()


def _silence() -> ConnectionTimeout:
    return ConnectionTimeout(f"the server has been silent for {GREETING_SECONDS} s or more")
