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


def configuration(level: str) -> dict[str, Any]:
    """Return the `dictConfig` settings that write the application's and granian's logs as JSON."""
    return {
        "formatters": {"json": {"()": f"{__name__}.JsonFormatter"}},
        "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "json"}},
        "root": {"handlers": ["stderr"], "level": "ERROR" if level == "error" else "WARNING"},
        "loggers": {"qwixx": {"level": level.upper()}},
    }


class JsonFormatter(logging.Formatter):
    """Formats a record as one line of JSON. `extra={"fields": {...}}` adds members to it."""

    def format(self, record: logging.LogRecord) -> str:
        entry: dict[str, Any] = {
            "time": dt.datetime.fromtimestamp(record.created, dt.UTC),
            "level": record.levelname.lower(),
            "message": record.getMessage().encode(errors="replace").decode(),
        }
        if fields := getattr(record, "fields", None):
            entry |= fields
        elif has_request_context():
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


def skip_unused_details() -> None:
    """Stop `logging` from collecting each record's caller, thread and process, which no line shows.

    Collecting them would add about 10 µs to every request.
    """
    logging._srcfile = None
    logging.logThreads = logging.logProcesses = logging.logMultiprocessing = False


@cache
def request_logger() -> logging.Logger:
    """Return the logger for one line a request. Call it in the worker, as it starts a thread."""
    handler = _BackgroundHandler()
    handler.setFormatter(JsonFormatter())
    logger = logging.getLogger("qwixx.requests")
    logger.setLevel(logging.INFO)
    logger.addHandler(handler)
    logger.propagate = False
    return logger


class _BackgroundHandler(logging.Handler):
    """Writes to standard error from a thread of its own, so that no request waits for the log.

    It wakes ten times a second. A `QueueListener` would wake for every line, and slow requests.
    """

    def __init__(self) -> None:
        super().__init__()
        self._waiting: deque[logging.LogRecord] = deque(maxlen=_MOST_WAITING)
        # Not a daemon, so that a worker that is told to stop writes its last lines.
        threading.Thread(target=self._write_until_exit, daemon=False).start()

    def emit(self, record: logging.LogRecord) -> None:
        self._waiting.append(record)

    def _write_until_exit(self) -> None:
        main = threading.main_thread()
        while main.is_alive():
            main.join(_FLUSH_SECONDS)
            self._write()
        self._write()

    def _write(self) -> None:
        while count := min(_LINES_A_WRITE, len(self._waiting)):
            lines = [self.format(self._waiting.popleft()) + "\n" for _ in range(count)]
            sys.stderr.buffer.write("".join(lines).encode())
            sys.stderr.buffer.flush()
