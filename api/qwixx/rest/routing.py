"""Declaring an API route. One declaration drives dispatch, access, CORS and openapi.yaml."""

import enum
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from types import MappingProxyType
from typing import Any, NamedTuple, TypeVar

from qwixx import limits
from qwixx.languages import gettext_noop
from qwixx.problems import Problem
from qwixx.rest.schemas.base import AnswerSchema, QuerySchema, RequestSchema

View = TypeVar("View", bound=Callable[..., Any])


class Access(enum.Enum):
    """Who may call a route. Services then decide which tournaments and players they reach."""

    ANYONE = "Needs no key."  # and no database
    PUBLIC = "Needs no key. With one, it also shows what only that key may see."
    SCOREKEEPER = gettext_noop(
        "Needs a scorekeeper's, a director's, an organizer's or an admin's key."
    )
    DIRECTOR = gettext_noop("Needs a director's, an organizer's or an admin's key.")
    ORGANIZER = gettext_noop("Needs an organizer's or an admin's key.")
    ADMIN = gettext_noop("Needs an admin's key.")


@dataclass(frozen=True)
class Reply:
    """One way in which a route succeeds: JSON by `schema`, a file in `media_types`, or no body."""

    description: str
    schema: type[AnswerSchema] | None = None
    headers: Sequence[str] = ()
    media_types: Sequence[str] = ()


class Answer(NamedTuple):
    """What a view returns when a bare value, sent as its route's first reply, will not do."""

    value: Any = None
    status: int | None = None
    headers: Mapping[str, str] = MappingProxyType({})


@dataclass(frozen=True, kw_only=True)
class Route:
    """A view takes, by name, its path's parts and any of `db`, `caller`, `body` and `query`.

    Its name is the operation's id, and its docstring the summary and description. It returns a
    value to dump, an Answer, or a finished Response. A GET runs in a reading transaction; any other
    method runs in a writing one, which begins once the request is parsed and prepared, and commits
    unless the view raises.
    """

    method: str
    path: str
    view: Callable[..., Any]
    access: Access
    replies: Mapping[int, Reply]
    query: type[QuerySchema] = QuerySchema
    body: type[RequestSchema] | None = None
    # For a file, which the view gets as bytes.
    media_types: Sequence[str] = ()
    body_bytes: int = limits.BODY_BYTES
    # A body that works. Where no key is needed, the answer's example is what the view makes of it.
    example: Any = None
    path_example: Mapping[str, Any] = field(default_factory=dict)
    request_headers: Sequence[str] = ()
    # Those of its own; the ones that follow from this declaration are added.
    problems: Sequence[type[Problem]] = ()
    # Does a write's slow work while nothing is locked. It takes what a view can, with `database`
    # in place of `db`, and holds no connection while it computes. The view takes its result as
    # `prepared`, and raises Outdated if that no longer holds, to have both run again. If there
    # is nothing to write it returns the Answer, which spares the transaction. The view then runs
    # only to have that answer kept for an Idempotency-Key, and must return it.
    prepare: Callable[..., object] | None = None
    # Its `prepare` can take seconds, as for an upload or a seating. An account's take turns.
    lengthy: bool = False
    # Takes an Idempotency-Key. Never for an answer with a secret, which would then be stored.
    replayable: bool = False
    costly: bool = False

    @property
    def is_upload(self) -> bool:
        return self.body_bytes > limits.BODY_BYTES

    @cached_property
    def is_download(self) -> bool:
        return any(reply.media_types for reply in self.replies.values())

    @cached_property
    def has_etag(self) -> bool:
        """Every read of the API has one. A view that sets its own also decides on the 304."""
        return self.method == "GET" and self.path.startswith("/v1/")

    @property
    def any_origin(self) -> bool:
        return self.access is Access.ANYONE or self.path.startswith("/v1/")


class Routes(list[Route]):
    """The routes of one module. Several may share a tag, which one of them describes."""

    def __init__(self, tag: str, description: str = "") -> None:
        super().__init__()
        self.tag = tag
        self.description = description

    def __call__(self, method: str, path: str, **declaration: Any) -> Callable[[View], View]:
        def declare(view: View) -> View:
            self.append(Route(method=method, path=path, view=view, **declaration))
            return view

        return declare
