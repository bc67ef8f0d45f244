"""Takes one API request through its declared route: read, authorize, prepare, run, answer."""

import inspect
import math
from collections.abc import Callable
from contextlib import nullcontext, suppress
from functools import partial
from time import monotonic
from typing import Any, Protocol

from flask import Request, Response, request

from qwixx.database import Connection
from qwixx.database.connections import Database
from qwixx.languages import gettext, gettext_noop, translate
from qwixx.problems import DatabaseUnavailable, Forbidden, Outdated, Problem, Unauthorized
from qwixx.rest import conditions, cors, errors
from qwixx.rest.idempotency import service as idempotency
from qwixx.rest.reading import read_bytes, read_file, read_json, read_query, skip_body
from qwixx.rest.responses import empty_response, json_response, name_language, problem_response
from qwixx.rest.routing import Access, Answer, Route
from qwixx.rest.throttle import Throttle
from qwixx.rest.turns import Turns

_ROLES = {
    Access.PUBLIC: ("public", "scorekeeper", "director", "organizer", "admin"),
    Access.SCOREKEEPER: ("scorekeeper", "director", "organizer", "admin"),
    Access.DIRECTOR: ("director", "organizer", "admin"),
    Access.ORGANIZER: ("organizer", "admin"),
    Access.ADMIN: ("admin",),
}


class Identity(Protocol):
    """What the endpoint needs to know of a caller."""

    @property
    def role(self) -> str: ...
    @property
    def account_id(self) -> str | None: ...
    @property
    def key_id(self) -> str | None: ...


# Finds the caller that a key's secret stands for or, without one, the public.
Authenticate = Callable[[Connection, str | None], Identity]
# Finds, from `db`, `caller` and `tournament_id`, a word that changes with anything that the caller
# can read of the tournament. None if the caller can read nothing of it.
ReadState = Callable[..., str | None]
# What a view may ask for by name.
Arguments = dict[str, Any]

_PREPARATIONS = 3
# A write that takes longer has its key checked again. An ordinary post is done well before.
KEY_TRUSTED_SECONDS = 0.25


class _ByName:
    """Calls a function with those of a request's arguments that it names."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function
        self.wanted = frozenset(inspect.signature(function).parameters)

    def __call__(self, arguments: Arguments) -> Any:
        return self._function(**{name: arguments[name] for name in self.wanted})


class _KeyCheck:
    """Authorizes a write and knows when it last did, as a key can be revoked during a wait."""

    def __init__(self, authorize: Callable[[Connection], Identity]) -> None:
        self._authorize = authorize
        self._checked_at = -math.inf

    def check(self, db: Connection) -> Identity:
        self._checked_at = monotonic()
        return self._authorize(db)

    @property
    def is_stale(self) -> bool:
        return monotonic() - self._checked_at >= KEY_TRUSTED_SECONDS


class Endpoint:
    def __init__(
        self,
        route: Route,
        database: Database,
        throttle: Throttle,
        turns: Turns,
        authenticate: Authenticate,
        read_state: ReadState,
    ) -> None:
        self._authenticate = authenticate
        self._read_state = read_state
        self.route = route
        self._throttle = throttle
        self._turns = turns
        self._database = database
        # The health routes, outside /v1, speak for the primary and take no caller's turn.
        self._is_api = route.path.startswith("/v1/")
        self._view = _ByName(route.view)
        self._prepare = _ByName(route.prepare) if route.prepare else None
        self._wants_query = any(
            "query" in step.wanted for step in (self._view, self._prepare) if step
        )
        self._query = route.query()
        self._body = route.body() if route.body else None
        self._usual_status = next(iter(route.replies))
        self._answers = {
            status: reply.schema() for status, reply in route.replies.items() if reply.schema
        }

    def __call__(self, **path: Any) -> Response:
        # Each use of Flask's proxy costs about a microsecond.
        response = self.answer(request._get_current_object(), path)  # type: ignore[attr-defined]
        name_language(response)
        if self.route.any_origin:
            cors.allow_any_origin(response)
        return response

    def answer(self, request: Request, path: dict[str, Any]) -> Response:
        """The caller adds the headers for the language and for CORS."""
        try:
            return self._serve(request, path)
        except Problem as problem:
            return problem_response(errors.as_problem(problem))

    def _serve(self, request: Request, path: Arguments) -> Response:
        if self.route.access is Access.ANYONE:
            response = self._run(self._parse(request, self._read(request), path))
            return conditions.tagged(response) if self.route.has_etag else response
        try:
            if self.route.is_upload:
                self._admit_upload(request)
            # Read before any transaction, so that a slow sender holds no lock.
            body = self._read(request)
            secret = self._secret(request)
            serve = self._serve_read if self.route.method == "GET" else self._serve_write
            response = serve(request, body, path, secret)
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
            self._database.read_without_transaction(authorize)
        except Problem:
            skip_body(request, self.route.body_bytes)
            raise

    def _read(self, request: Request) -> bytes:
        if self._body:
            body = read_bytes(request, self.route.body_bytes)
            self._body.screen(body)
            return body
        return read_file(request, self.route.body_bytes) if self.route.media_types else b""

    def _serve_read(
        self, request: Request, body: bytes, path: Arguments, secret: str | None
    ) -> Response:
        # Whoever has a key may just have written, and must read that back.
        lagging = self._is_api and not secret
        if "tournament_id" in path and "If-None-Match" in request.headers:
            tag = self._database.read_without_transaction(
                lambda db: self._state_tag(request, db, self._authorize(db, secret), path),
                lagging=lagging,
            )
            if tag and conditions.has_copy(tag):
                return conditions.not_modified(tag)

        def serve(db: Connection) -> Response:
            caller = self._authorize(db, secret)
            response = self._run(self._parse(request, body, {**path, "db": db, "caller": caller}))
            if not self.route.has_etag:
                return response
            return conditions.tagged(response, self._state_tag(request, db, caller, path))

        turn = self._turns.reading(request.remote_addr, secret, is_download=self.route.is_download)
        with turn if self._is_api else nullcontext():
            if lagging:
                return self._database.read_lagging(serve)
            with self._database.reading() as db:
                return serve(db)

    def _state_tag(
        self, request: Request, db: Connection, caller: Identity, path: Arguments
    ) -> str | None:
        """Work out the ETag of a read under a tournament, without making its answer."""
        if "tournament_id" not in path:
            return None
        state = self._read_state(db, caller, path["tournament_id"])
        return state and conditions.tag_of_state(request, caller.key_id, state)

    def _serve_write(
        self, request: Request, body: bytes, path: Arguments, secret: str | None
    ) -> Response:
        glance = self._database.read_without_transaction
        key = _KeyCheck(partial(self._authorize, secret=secret))
        caller = glance(key.check)
        keyed = None
        if self.route.replayable and caller.key_id and idempotency.HEADER in request.headers:
            keyed = idempotency.KeyedRequest.of(
                request, caller.key_id, body, is_json=bool(self._body)
            )

        def write() -> Response:
            return self._write(self._parse(request, body, {**path, "caller": caller}), key, keyed)

        try:
            if not self.route.lengthy:
                return write()
            with self._turns.lengthy_work(caller.account_id, is_upload=self.route.is_upload):
                if key.is_stale:
                    glance(key.check)
                # A quick request is spared this look: its repeat is done again, and then undone.
                return (keyed and glance(keyed.replay)) or write()
        except Problem as problem:
            # What stands in the way may be this very request's first try.
            if keyed and problem.status < 500 and (replay := glance(keyed.replay)):
                return replay
            raise

    def _write(
        self, arguments: Arguments, key: _KeyCheck, keyed: idempotency.KeyedRequest | None
    ) -> Response:
        caller = arguments["caller"]
        turns = (caller.account_id, arguments.get("tournament_id"), arguments.get("player_id"))
        for _ in range(_PREPARATIONS):
            if self._prepare:
                arguments["prepared"] = self._prepare({**arguments, "database": self._database})
                if isinstance(arguments["prepared"], Answer) and not keyed:
                    return self._respond(arguments["prepared"])
            with suppress(Outdated), self._database.writing(*turns) as db:
                if self.route.lengthy or key.is_stale:
                    key.check(db)
                run = partial(self._run, {**arguments, "db": db})
                response = keyed.once(db, run) if keyed else run()
                # The view may have waited for a lock. A key that revokes itself must still commit.
                if key.is_stale and arguments.get("key_id") != caller.key_id:
                    key.check(db)
                return response
        raise DatabaseUnavailable(
            gettext_noop("What this request depends on keeps changing. Try again shortly.")
        )

    def _secret(self, request: Request) -> str | None:
        header = request.headers.get("Authorization")
        if header is None and self.route.access is Access.PUBLIC:
            return None
        scheme, _, secret = (header or "").strip().partition(" ")
        if scheme.lower() != "bearer" or not secret:
            raise Unauthorized(gettext("Send a key in the header Authorization: Bearer KEY."))
        return secret.strip()

    def _authorize(self, db: Connection, secret: str | None) -> Identity:
        caller = self._authenticate(db, secret)
        if caller.role not in _ROLES[self.route.access]:
            raise Forbidden(translate(self.route.access.value))
        return caller

    def _parse(self, request: Request, body: bytes, arguments: Arguments) -> Arguments:
        """Count the request against its rate limit, and add its query and body to `arguments`."""
        if self.route.costly:
            with_key = "caller" in arguments and arguments["caller"].key_id is not None
            self._throttle.count_costly_request(request.remote_addr, with_key=with_key)
        if request.query_string or self._wants_query:
            arguments["query"] = read_query(request, self._query)
        arguments["body"] = read_json(request, body, self._body) if self._body else body
        return arguments

    def _run(self, arguments: Arguments) -> Response:
        return self._respond(self._view(arguments))

    def _respond(self, answer: Any) -> Response:
        if isinstance(answer, Response):
            return answer
        if not isinstance(answer, Answer):
            answer = Answer(answer)
        status = answer.status or self._usual_status
        if schema := self._answers.get(status):
            return json_response(schema.dump(answer.value), status, answer.headers)
        return empty_response(status, answer.headers)
