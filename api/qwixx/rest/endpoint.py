"""Takes one API request through its declared route: read, authorize, run, commit, answer."""

import inspect
from collections.abc import Callable
from functools import partial
from typing import Any, Protocol

from flask import Request, Response, request

from qwixx import limits
from qwixx.database import Connection
from qwixx.database.connections import Database
from qwixx.problems import Forbidden, Problem, Unauthorized
from qwixx.rest import conditions, cors, errors
from qwixx.rest.idempotency import service as idempotency
from qwixx.rest.reading import read_bytes, read_file, read_json, read_query, skip_body
from qwixx.rest.responses import empty_response, json_response, problem_response
from qwixx.rest.routing import Access, Answer, Route
from qwixx.rest.throttle import Throttle

_ROLES = {
    Access.PUBLIC: ("public", "scorekeeper", "organizer", "admin"),
    Access.SCOREKEEPER: ("scorekeeper", "organizer", "admin"),
    Access.ORGANIZER: ("organizer", "admin"),
    Access.ADMIN: ("admin",),
}


class Identity(Protocol):
    """What the endpoint needs to know of a caller."""

    @property
    def role(self) -> str: ...
    @property
    def key_id(self) -> str | None: ...


# Finds the caller that a key's secret stands for or, without one, the public.
Authenticate = Callable[[Connection, str | None], Identity]


class Endpoint:
    def __init__(
        self, route: Route, database: Database, throttle: Throttle, authenticate: Authenticate
    ) -> None:
        self._authenticate = authenticate
        self.route = route
        self._throttle = throttle
        self._database = database
        self._transaction = database.reading if route.method == "GET" else database.writing
        # The health routes, outside /v1, speak for the primary.
        self._may_lag = route.method == "GET" and route.path.startswith("/v1/")
        self._wanted = frozenset(inspect.signature(route.view).parameters)
        self._query = route.query()
        self._body = route.body() if route.body else None
        self._usual_status = next(iter(route.replies))
        self._answers = {
            status: reply.schema() for status, reply in route.replies.items() if reply.schema
        }

    def __call__(self, **path: Any) -> Response:
        # Each use of Flask's proxy costs about a microsecond.
        return self.answer(request._get_current_object(), path)  # type: ignore[attr-defined]

    def answer(self, request: Request, path: dict[str, Any]) -> Response:
        try:
            response = self._serve(request, path)
        except Problem as problem:
            response = problem_response(errors.as_problem(problem))
        if self.route.any_origin:
            cors.allow_any_origin(response)
        return response

    def _serve(self, request: Request, arguments: dict[str, Any]) -> Response:
        if self.route.access is Access.ANYONE:
            return self._run(request, self._read(request), arguments)
        try:
            if self.route.body_bytes > limits.BODY_BYTES:
                self._admit_upload(request)
            # Read before any transaction, so that a slow sender holds no lock.
            body = self._read(request)
            secret = self._secret(request)
            response = self._ask_database(request, body, arguments, secret)
        except Unauthorized:
            self._throttle.count_failed_sign_in(request.remote_addr)
            raise
        # What a key may see must not reach the next reader through a cache.
        response.headers["Cache-Control"] = "private, no-store" if secret else "no-cache"
        response.headers["Vary"] = "Authorization"
        return response

    def _admit_upload(self, request: Request) -> None:
        """Without this, anyone could make each thread hold a large body in memory."""
        try:
            authorize = partial(self._authorize, secret=self._secret(request))
            self._database.read_without_transaction(authorize, lagging=False)
        except Problem:
            skip_body(request, self.route.body_bytes)
            raise

    def _read(self, request: Request) -> bytes:
        if self.route.body:
            return read_bytes(request, self.route.body_bytes)
        return read_file(request, self.route.body_bytes) if self.route.media_types else b""

    def _ask_database(
        self, request: Request, body: bytes, path: dict[str, Any], secret: str | None
    ) -> Response:
        # Whoever has a key may just have written, and must read that back.
        lagging = self._may_lag and not secret
        if (etag := self.route.etag) and conditions.has_copy(request):
            tag = self._database.read_without_transaction(
                lambda db: etag(db, self._authorize(db, secret), **path), lagging=lagging
            )
            if conditions.is_unchanged(tag):
                read_query(request, self._query)  # a wrong query is refused all the same
                return empty_response(304, conditions.etag(tag))
        serve = partial(self._serve_stored, request, body, path, secret)
        if lagging:
            return self._database.read_lagging(serve)
        with self._transaction() as db:
            return serve(db)

    def _serve_stored(
        self,
        request: Request,
        body: bytes,
        path: dict[str, Any],
        secret: str | None,
        db: Connection,
    ) -> Response:
        caller = self._authorize(db, secret)
        run = partial(self._run, request, body, {**path, "db": db, "caller": caller})
        if self.route.replayable and caller.key_id and idempotency.HEADER in request.headers:
            content = idempotency.canonical(body) if self._body else body
            return idempotency.once(db, caller.key_id, request, content, run)
        return run()

    def _secret(self, request: Request) -> str | None:
        header = request.headers.get("Authorization")
        if header is None and self.route.access is Access.PUBLIC:
            return None
        scheme, _, secret = (header or "").strip().partition(" ")
        if scheme.lower() != "bearer" or not secret:
            raise Unauthorized("Send a key in the header Authorization: Bearer KEY.")
        return secret.strip()

    def _authorize(self, db: Connection, secret: str | None) -> Identity:
        caller = self._authenticate(db, secret)
        if caller.role not in _ROLES[self.route.access]:
            raise Forbidden(self.route.access.value)
        return caller

    def _run(self, request: Request, body: bytes, arguments: dict[str, Any]) -> Response:
        if self.route.costly:
            with_key = "caller" in arguments and arguments["caller"].key_id is not None
            self._throttle.count_costly_request(request.remote_addr, with_key=with_key)
        if request.query_string or "query" in self._wanted:
            arguments["query"] = read_query(request, self._query)
        arguments["body"] = read_json(request, body, self._body) if self._body else body
        answer = self.route.view(**{name: arguments[name] for name in self._wanted})
        if isinstance(answer, Response):
            return answer
        if not isinstance(answer, Answer):
            answer = Answer(answer)
        status = answer.status or self._usual_status
        if schema := self._answers.get(status):
            return json_response(schema.dump(answer.value), status, answer.headers)
        return empty_response(status, answer.headers)
