"""JSON and problem responses."""

from collections.abc import Mapping
from typing import Any

import orjson
from flask import Response

from qwixx.problems import Problem

JSON = "application/json"
PROBLEM = "application/problem+json"


def json_response(value: Any, status: int, headers: Mapping[str, str] | None = None) -> Response:
    return Response(orjson.dumps(value), status, headers, content_type=JSON)


def problem_response(problem: Problem) -> Response:
    body = orjson.dumps(problem.document())
    return Response(body, problem.status, problem.headers, content_type=PROBLEM)


def empty_response(status: int, headers: Mapping[str, str] | None = None) -> Response:
    response = Response(status=status, headers=headers)
    del response.headers["Content-Type"]
    return response
