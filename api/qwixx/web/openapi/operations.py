"""One route's declaration as an OpenAPI operation."""

import inspect
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from apispec import APISpec

from qwixx import limits
from qwixx.rest.idempotency import service as idempotency
from qwixx.rest.responses import JSON
from qwixx.rest.routing import Access, Reply, Route
from qwixx.tournaments.leaderboard_updates.metrics import METRICS
from qwixx.web.openapi import examples, language_headers, refusals

_PATH_PART = re.compile(r"<(?:(\w+):)?(\w+)>")
_PATH_PARTS = {
    "account_id": "The organizer's account.",
    "adjustment_id": "An adjustment's `id`.",
    "dispute_id": "A dispute's `id`.",
    "invitation_id": "An invitation's `id`, not its secret.",
    "key_id": "A key's `id`, not its secret.",
    "layout_id": "A layout's `id`.",
    "metric": f"What ranks. Known values: `{'`, `'.join(METRICS)}`.",
    "number": "A roll-off's `number`.",
    "other_id": "Another player's `id`.",
    "player_id": "A player's `id`.",
    "result_id": "A result's `id`.",
    "round": "A round's number, from 1.",
    "series_id": "A series' `id`.",
    "stage": "A cut's `stage`.",
    "tournament_id": "A tournament's `id`.",
}
_HEADERS = {
    "Location": "The address of what was made.",
    "Content-Disposition": "A name to save the file under.",
    "ETag": "Names this state in this language, for `If-Match` and `If-None-Match`.",
    "Accept-Language": (
        "The language for sentences such as `message` and `detail`, as in `de-CH, en;q=0.5`."
        " They are English without it, or if the server has none of those languages."
    ),
    "If-Match": 'The `ETag` of the version that is being changed, such as `"1"`, in any language.',
    "If-None-Match": "An `ETag` from before. While it holds, the answer is 304.",
    idempotency.HEADER: (
        f"Up to {limits.IDEMPOTENCY_KEY_LENGTH} characters that name this request. For 7 days, a"
        " repeat with the same key gets the first answer, in its language, and changes nothing."
    ),
}


def add(spec: APISpec, tag: str, route: Route) -> None:
    summary, _, description = inspect.cleandoc(route.view.__doc__ or "").partition("\n\n")
    replies = {status: _response(spec, route, reply) for status, reply in _replies(route).items()}
    operation = {
        "operationId": route.view.__name__,
        "tags": [tag],
        "summary": summary.removesuffix("."),
        "description": f"{description}\n\n{route.access.value}".strip(),
        **_security(route.access),
        "parameters": list(_parameters(route)),
        **_request_body(route),
        "responses": replies | refusals.responses(spec, route),
    }
    path = _PATH_PART.sub(r"{\2}", route.path)
    spec.path(path, operations={route.method.lower(): operation})


def _replies(route: Route) -> Mapping[int, Reply]:
    if not route.has_etag:
        return route.replies
    found = replace(route.replies[200], headers=sorted({*route.replies[200].headers, "ETag"}))
    return {**route.replies, 200: found, 304: Reply("Nothing has changed.", headers=["ETag"])}


def _security(access: Access) -> dict[str, Any]:
    """Return an operation's `security`, or nothing where the key is optional.

    An optional key is the document's default. If an operation repeats that, generated clients
    demand the key.
    """
    if access is Access.PUBLIC:
        return {}
    return {"security": [] if access is Access.ANYONE else [{"key": []}]}


def _parameters(route: Route) -> Iterator[dict[str, Any]]:
    for kind, name in _PATH_PART.findall(route.path):
        schema = {"type": "integer", "minimum": 1} if kind == "int" else {"type": "string"}
        example = route.path_example.get(name, 1 if kind == "int" else None)
        yield {"name": name, "in": "path", "description": _PATH_PARTS[name], "schema": schema} | (
            {"example": example} if example else {}
        )
    if route.query().fields:
        yield {"in": "query", "schema": route.query}
    implied = {idempotency.HEADER: route.replayable, "If-None-Match": route.has_etag}
    for name in [*route.request_headers, *filter(implied.get, implied), "Accept-Language"]:
        yield {"name": name, "in": "header", **_header(name), "required": name == "If-Match"}


def _header(name: str) -> dict[str, Any]:
    return {"description": _HEADERS[name], "schema": {"type": "string"}}


def _file(media_type: str) -> dict[str, Any]:
    """Describe a file's content, as binary only if it is neither text nor JSON.

    Generated clients decode those two by their media type, and fail if told to keep bytes.
    """
    if media_type == JSON:
        return {"schema": {"type": "object", "title": "JsonFile"}}
    binary = {} if media_type.startswith("text/") else {"format": "binary"}
    return {"schema": {"type": "string", **binary}}


def _request_body(route: Route) -> dict[str, Any]:
    content = {media_type: _file(media_type) for media_type in route.media_types}
    if route.body:
        content[JSON] = {"schema": route.body}
    if not content:
        return {}
    next(iter(content.values()))["example"] = route.example
    return {"requestBody": {"required": True, "content": content}}


def _response(spec: APISpec, route: Route, reply: Reply) -> dict[str, Any]:
    headers = {name: _header(name) for name in reply.headers} | language_headers.of_answer(spec)
    response = {"description": reply.description, "headers": headers}
    content = {media_type: _file(media_type) for media_type in reply.media_types}
    if reply.schema:
        name, example = examples.of_answer(route, reply.schema)
        if name not in spec.components.examples:
            spec.components.example(name, {"value": example})
        content[JSON] = {"schema": reply.schema, "examples": {name: name}}
    return response | ({"content": content} if content else {})
