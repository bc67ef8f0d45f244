"""JSON and problem responses."""

from collections.abc import Mapping
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

import orjson
from flask import Response
from werkzeug.datastructures import Headers

from qwixx import languages
from qwixx.problems import Problem

JSON = "application/json"
PROBLEM = "application/problem+json"


class _Finished(Response):
    """Sent as it stands. Werkzeug would copy and revise the headers, and stream the body."""

    default_mimetype = None
    response: list[bytes]

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> list[bytes]:
        start_response(self.status, self.headers.to_wsgi_list())
        return [] if environ["REQUEST_METHOD"] == "HEAD" else self.response


def json_response(value: Any, status: int, headers: Mapping[str, str] | None = None) -> Response:
    return _with_body(orjson.dumps(value), JSON, status, headers)


def problem_response(problem: Problem) -> Response:
    return _with_body(orjson.dumps(problem.document()), PROBLEM, problem.status, problem.headers)


def empty_response(status: int, headers: Mapping[str, str] | None = None) -> Response:
    return _Finished(status=status, headers=headers)


def name_language(response: Response) -> None:
    """Say that an answer follows Accept-Language, and which language it has, unless it says so."""
    response.headers.setdefault("Content-Language", languages.current().code)
    response.vary.add("Accept-Language")


def _with_body(body: bytes, kind: str, status: int, more: Mapping[str, str] | None) -> Response:
    headers = Headers(more or None)
    headers.add("Content-Length", str(len(body)))
    headers.add("Content-Type", kind)
    return _Finished([body], status, headers)
