"""Logs: a JSON object a line on standard error, without keys, names, paths or query strings."""

import datetime as dt
import logging
import sys
import threading
import traceback
from collections import deque
from typing import Any

import orjson
from flask import has_request_context, request

REQUEST_ID = "qwixx.request_id"

_FLUSH_SECONDS = 0.1
# Should nobody read standard error, the oldest lines are dropped and requests go on.
_MOST_WAITING = 10_000


def configuration(level: str) -> dict[str, Any]:
    """For `logging.config.dictConfig`."""
    return {
        "formatters": {"json": {"()": f"{__name__}.JsonFormatter"}},
        "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "json"}},
        "root": {"handlers": ["stderr"], "level": "ERROR" if level == "error" else "WARNING"},
        "loggers": {"qwixx": {"level": level.upper()}},
    }


class JsonFormatter(logging.Formatter):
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
    """Types and places only: an exception's own text tends to quote what the user sent."""
    found: list[dict[str, Any]] = []
    while error and len(found) < 5:
        frames = traceback.extract_tb(error.__traceback__)
        stack = [f"{frame.filename}:{frame.lineno} {frame.name}" for frame in frames]
        found.append({"type": type(error).__name__, "stack": stack})
        error = error.__cause__ or error.__context__
    return found


class RequestLog:
    """Writes in batches from a thread of its own, as `logging` would cost as much as a verdict."""

    def __init__(self) -> None:
        self._waiting: deque[dict[str, Any]] = deque(maxlen=_MOST_WAITING)
        threading.Thread(target=self._write_until_exit, daemon=False).start()

    def add(
        self, request_id: str, method: str, route: str, status: int, seconds: float, address: str
    ) -> None:
        self._waiting.append(
            {
                "time": dt.datetime.now(dt.UTC),
                "level": "info",
                "message": "request",
                "request_id": request_id,
                "method": method,
                "route": route,
                "status": status,
                "ms": int(seconds * 100_000) / 100,
                "address": address,
            }
        )

    def _write_until_exit(self) -> None:
        main = threading.main_thread()
        while main.is_alive():
            main.join(_FLUSH_SECONDS)
            self._write()
        self._write()

    def _write(self) -> None:
        options = orjson.OPT_UTC_Z | orjson.OPT_APPEND_NEWLINE
        while self._waiting:
            # A pipe keeps up to 4 kB in one piece, so workers do not split each other's lines.
            batch = [self._waiting.popleft() for _ in range(min(12, len(self._waiting)))]
            sys.stderr.buffer.write(
                b"".join([orjson.dumps(each, option=options) for each in batch])
            )
            sys.stderr.buffer.flush()
