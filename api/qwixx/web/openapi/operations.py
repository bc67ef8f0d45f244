"""One route's declaration as an OpenAPI operation."""

import inspect
import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

from apispec import APISpec

from qwixx import limits, problems
from qwixx.schemas.problems import ProblemSchema
from qwixx.web import idempotency
from qwixx.web.openapi.schemas import example_of
from qwixx.web.responses import JSON, PROBLEM
from qwixx.web.routing import Access, Reply, Route, Routes

_PATH_PART = re.compile(r"<(?:(\w+):)?(\w+)>")
_FILE = {"schema": {"type": "string", "format": "binary"}}
_HEADERS = {
    "Location": "The address of what was made.",
    "Content-Disposition": "A name to save the file under.",
    "ETag": "Names this state, for `If-Match` and `If-None-Match`.",
    "If-Match": "The `ETag` of the version that is being changed. Without it the answer is 428.",
    "If-None-Match": "An `ETag` from before. While it holds, the answer is 304.",
    idempotency.HEADER: (
        f"Up to {limits.IDEMPOTENCY_KEY_LENGTH} characters that name this request. For 7 days, a"
        " repeat with the same key gets the first answer and changes nothing."
    ),
}


def add(spec: APISpec, tag: str, route: Route) -> None:
    summary, _, description = inspect.cleandoc(route.view.__doc__ or "").partition("\n\n")
    responses = {status: _response(route, reply) for status, reply in route.replies.items()}
    operation = {
        "operationId": route.view.__name__,
        "tags": [tag],
        "summary": summary.removesuffix("."),
        "description": f"{description}\n\n{route.access.value}".strip(),
        "security": _security(route.access),
        "parameters": list(_parameters(route)),
        **_request_body(route),
        "responses": responses | _problem_responses(route),
    }
    path = _PATH_PART.sub(r"{\2}", route.path)
    spec.path(path, operations={route.method.lower(): operation})


def possible_problems(route: Route) -> list[type[problems.Problem]]:
    """Every problem that a route may answer with, by status."""
    stored = route.access is not Access.ANYONE
    has_body = bool(route.body or route.media_types)
    implied: dict[type[problems.Problem], bool] = {
        problems.Unparsable: has_body,
        problems.Unauthorized: stored,
        problems.Forbidden: stored and route.access is not Access.PUBLIC,
        problems.NotFound: "<" in route.path,
        problems.TooLarge: has_body,
        problems.UnsupportedMediaType: has_body,
        problems.InvalidRequest: True,
        idempotency.IdempotencyKeyReused: route.replayable,
        problems.RateLimited: stored or route.costly,
        problems.InternalError: True,
        problems.DatabaseUnavailable: stored,
    }
    possible = {*route.problems, *(problem for problem, applies in implied.items() if applies)}
    return sorted(possible, key=lambda problem: (problem.status, problem.code))


def explain_problems(resources: Iterable[Routes]) -> str:
    """Every code that the API can answer with, as a Markdown list."""
    kinds: set[type[problems.Problem]] = {problems.NotFound, problems.MethodNotAllowed}
    kinds.update(*(possible_problems(route) for routes in resources for route in routes))
    ordered = sorted(kinds, key=lambda kind: (kind.status, kind.code))
    return "\n".join(f"- `{kind.code}` ({kind.status}): {_explained(kind)}" for kind in ordered)


def _security(access: Access) -> list[dict[str, list[str]]]:
    if access is Access.ANYONE:
        return []
    return [{"key": []}, {}] if access is Access.PUBLIC else [{"key": []}]


def _parameters(route: Route) -> Iterator[dict[str, Any]]:
    for kind, name in _PATH_PART.findall(route.path):
        schema = {"type": "integer", "minimum": 1} if kind == "int" else {"type": "string"}
        example = route.path_example.get(name, 1 if kind == "int" else None)
        yield {"name": name, "in": "path", "schema": schema} | (
            {"example": example} if example else {}
        )
    if route.query().fields:
        yield {"in": "query", "schema": route.query}
    for name in [*route.request_headers, *([idempotency.HEADER] if route.replayable else [])]:
        yield {"name": name, "in": "header", **_header(name)}


def _header(name: str) -> dict[str, Any]:
    return {"description": _HEADERS[name], "schema": {"type": "string"}}


def _request_body(route: Route) -> dict[str, Any]:
    content: dict[str, Any] = {media_type: dict(_FILE) for media_type in route.media_types}
    if route.body:
        content[JSON] = {"schema": route.body}
    if not content:
        return {}
    next(iter(content.values()))["example"] = route.example
    return {"requestBody": {"required": True, "content": content}}


def _response(route: Route, reply: Reply) -> dict[str, Any]:
    response: dict[str, Any] = {"description": reply.description}
    if reply.headers:
        response["headers"] = {name: _header(name) for name in reply.headers}
    content: dict[str, Any] = dict.fromkeys(reply.media_types, _FILE)
    if reply.schema:
        example = _answer_example(route, reply) or example_of(reply.schema())
        content[JSON] = {"schema": reply.schema, "example": example}
    return response | ({"content": content} if content else {})


def _answer_example(route: Route, reply: Reply) -> Any:
    if route.access is not Access.ANYONE or not reply.schema:
        return None
    known = {**route.path_example, "query": route.query().read({})}
    if route.body:
        known["body"] = route.body().read(route.example)
    wanted = inspect.signature(route.view).parameters
    return reply.schema().dump(route.view(**{name: known[name] for name in wanted}))


def _problem_responses(route: Route) -> dict[int, Any]:
    return {
        status: {
            "description": "\n".join(f"- `{kind.code}`: {_explained(kind)}" for kind in kinds),
            "content": {PROBLEM: {"schema": ProblemSchema}},
        }
        for status, kinds in groupby(possible_problems(route), lambda problem: problem.status)
    }


def _explained(kind: type[problems.Problem]) -> str:
    return " ".join((kind.__doc__ or "").split())
