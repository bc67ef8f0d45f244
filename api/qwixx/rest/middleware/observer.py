"""Gives each request an id, and reports it to the log and the metrics."""

import re
from collections.abc import Iterable
from random import getrandbits
from time import perf_counter
from typing import TYPE_CHECKING, Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from qwixx.rest.middleware.logs import REQUEST_ID, RequestLog

if TYPE_CHECKING:
    from qwixx.rest.middleware.metrics import Metrics

# A proxy's id is kept, if it is hex or a UUID and so can bring nothing else into the log.
_GIVEN_ID = re.compile("[0-9a-fA-F-]{16,36}")
# Any other method is reported as "other", so that callers cannot create endless metric series.
_METHODS = frozenset({"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"})
# Named here, since an inner function's annotations are built anew for each request.
_Headers = list[tuple[str, str]]


class Observer:
    """WSGI middleware that sees every request, including those that bypass Flask's hooks."""

    def __init__(
        self, app: WSGIApplication, log: RequestLog | None, metrics: "Metrics | None"
    ) -> None:
        self._app = app
        self._log = log
        self._metrics = metrics

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        began = perf_counter()
        request_id = environ.get("HTTP_X_REQUEST_ID")
        if not (request_id and _GIVEN_ID.fullmatch(request_id)):
            request_id = getrandbits(64).to_bytes(8).hex()
        environ[REQUEST_ID] = request_id
        has_length = False

        def start(status: str, headers: _Headers, *error: Any) -> Any:
            nonlocal has_length
            has_length = "Content-Length" in dict(headers)
            headers.append(("X-Request-Id", request_id))
            if self._log or self._metrics:
                self._report(environ, int(status[:3]), perf_counter() - began)
            return start_response(status, headers, *error)

        body = self._app(environ, start)
        return _whole(body) if has_length and not isinstance(body, list) else body

    def _report(self, environ: WSGIEnvironment, status: int, seconds: float) -> None:
        method = environ["REQUEST_METHOD"] if environ["REQUEST_METHOD"] in _METHODS else "other"
        rule = environ["werkzeug.request"].url_rule
        route = rule.rule if rule else "other"
        if self._metrics:
            self._metrics.add(method, route, status, seconds)
        if self._log:
            fields = {
                "request_id": environ[REQUEST_ID],
                "method": method,
                "route": route,
                "status": status,
                "ms": int(seconds * 100_000) / 100,
                "address": environ.get("REMOTE_ADDR", "")[:45],
            }
            self._log.add(fields)


def _whole(body: Iterable[bytes]) -> list[bytes]:
    """Collect a body into a list, which granian sends in one step instead of piece by piece."""
    try:
        return list(body)
    finally:
        if close := getattr(body, "close", None):
            close()
