"""Logs: a JSON object a line on standard error, without keys, names, paths or query strings."""

import datetime as dt
import logging
import sys
import threading
import traceback
from collections import deque
from functools import cache
from typing import Any

import orjson
from flask import has_request_context, request

REQUEST_ID = "qwixx.request_id"

_FLUSH_SECONDS = 0.1
# Past this many unwritten lines, as when nobody reads standard error, the oldest are dropped.
_MOST_WAITING = 10_000
# Keeps a write under 4 kB, which a pipe takes whole, so workers do not split each other's lines.
_LINES_A_WRITE = 12
_AS_LINE = orjson.OPT_UTC_Z | orjson.OPT_APPEND_NEWLINE


def configuration(level: str) -> dict[str, Any]:
    """Return the `dictConfig` settings that write the application's and granian's logs as JSON."""
    return {
        "formatters": {"json": {"()": f"{__name__}.JsonFormatter"}},
        "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "json"}},
        "root": {"handlers": ["stderr"], "level": "ERROR" if level == "error" else "WARNING"},
        "loggers": {"qwixx": {"level": level.upper()}},
    }


class JsonFormatter(logging.Formatter):
    """Formats a record as one line of JSON."""

    def format(self, record: logging.LogRecord) -> str:
        entry: dict[str, Any] = {
            "time": dt.datetime.fromtimestamp(record.created, dt.UTC),
            "level": record.levelname.lower(),
            "message": record.getMessage().encode(errors="replace").decode(),
        }
        if has_request_context():
            entry["request_id"] = request.environ.get(REQUEST_ID)
        if record.exc_info and (error := record.exc_info[1]):
            entry["errors"] = _chain(error)
        return orjson.dumps(entry, option=orjson.OPT_UTC_Z).decode()


def _chain(error: BaseException | None) -> list[dict[str, Any]]:
    """List the type and stack of an error and its causes. Their texts may quote a user's data."""
    found: list[dict[str, Any]] = []
    while error and len(found) < 5:
        frames = traceback.extract_tb(error.__traceback__)
        stack = [f"{frame.filename}:{frame.lineno} {frame.name}" for frame in frames]
        found.append({"type": type(error).__name__, "stack": stack})
        error = error.__cause__ or error.__context__
    return found


@cache
def request_logger() -> "RequestLog":
    """Return the log of one line a request. Call it in the worker, as it starts a thread."""
    return RequestLog()


class RequestLog:
    """Writes to standard error from a thread of its own, so that no request waits for the log.

    It wakes ten times a second. `logging` would spend a tenth of a move's time on its record, and
    its `QueueListener` would wake for every line.
    """

    def __init__(self) -> None:
        self._waiting: deque[dict[str, object]] = deque(maxlen=_MOST_WAITING)
        # Not a daemon, so that a worker that is told to stop writes its last lines.
        threading.Thread(target=self._write_until_exit, daemon=False).start()

    def add(self, fields: dict[str, object]) -> None:
        now = dt.datetime.now(dt.UTC)
        self._waiting.append({"time": now, "level": "info", "message": "request", **fields})

    def _write_until_exit(self) -> None:
        main = threading.main_thread()
        while main.is_alive():
            main.join(_FLUSH_SECONDS)
            self._write()
        self._write()

    def _write(self) -> None:
        while count := min(_LINES_A_WRITE, len(self._waiting)):
            lines = [orjson.dumps(self._waiting.popleft(), option=_AS_LINE) for _ in range(count)]
            sys.stderr.buffer.write(b"".join(lines))
            sys.stderr.buffer.flush()
