"""The problems that a route may answer with, as OpenAPI responses."""

from collections.abc import Iterable
from itertools import groupby
from typing import Any

from apispec import APISpec

from qwixx import problems
from qwixx.rest.idempotency import service as idempotency
from qwixx.rest.responses import PROBLEM
from qwixx.rest.routing import Access, Route, Routes
from qwixx.tournaments.access import TournamentClosed, TournamentDiscarded
from qwixx.web.openapi import language_headers
from qwixx.web.openapi.problem_schemas import ProblemSchema

_Kind = type[problems.Problem]
_RETRY_AFTER = {"description": "How many seconds to wait.", "schema": {"type": "integer"}}


def responses(spec: APISpec, route: Route) -> dict[int, Any]:
    by_status = groupby(_possible(route), lambda kind: kind.status)
    return {status: _shared(spec, list(kinds)) for status, kinds in by_status}


def explain_all(resources: Iterable[Routes]) -> str:
    """Every code that the API can answer with, as a Markdown list."""
    kinds: set[_Kind] = {problems.NotFound, problems.MethodNotAllowed}
    kinds.update(*(_possible(route) for routes in resources for route in routes))
    return "\n".join(
        f"- `{kind.code}` ({kind.status}): {_explained(kind)}" for kind in _in_order(kinds)
    )


def _possible(route: Route) -> list[_Kind]:
    stored = route.access is not Access.ANYONE
    has_body = bool(route.body or route.media_types)
    implied: dict[_Kind, bool] = {
        problems.Unparsable: has_body,
        problems.Unauthorized: stored,
        problems.Forbidden: stored and route.access is not Access.PUBLIC,
        problems.NotFound: "<" in route.path,
        TournamentDiscarded: TournamentClosed in route.problems,
        problems.TooLarge: has_body,
        problems.UnsupportedMediaType: has_body,
        problems.InvalidRequest: True,
        idempotency.IdempotencyKeyReused: route.replayable,
        problems.RateLimited: stored or route.costly or has_body,
        problems.InternalError: True,
        problems.DatabaseUnavailable: stored,
    }
    return _in_order({*route.problems, *(kind for kind, applies in implied.items() if applies)})


def _in_order(kinds: set[_Kind]) -> list[_Kind]:
    return sorted(kinds, key=lambda kind: (kind.status, kind.code))


def _shared(spec: APISpec, kinds: list[_Kind]) -> Any:
    """Return the response for these problems: a component's name, or in full for three or more."""
    if len(kinds) > 2:
        return _response(spec, kinds)
    name = "Or".join(kind.__name__ for kind in kinds)
    if name not in spec.components.responses:
        spec.components.response(name, _response(spec, kinds))
    return name


def _response(spec: APISpec, kinds: list[_Kind]) -> dict[str, Any]:
    waits = kinds[0] in (problems.RateLimited, problems.DatabaseUnavailable)
    return {
        "description": "\n".join(f"- `{kind.code}`: {_explained(kind)}" for kind in kinds),
        "headers": language_headers.of_answer(spec)
        | ({"Retry-After": _RETRY_AFTER} if waits else {}),
        "content": {PROBLEM: {"schema": ProblemSchema, "example": _example(kinds).document()}},
    }


def _example(kinds: list[_Kind]) -> problems.Problem:
    if problems.InvalidRequest in kinds:
        return problems.InvalidParameter.at("page", "There is no such query parameter.")
    first_sentence = _explained(kinds[0]).split(". ")[0].removesuffix(".")
    return kinds[0](f"{first_sentence}.")


def _explained(kind: _Kind) -> str:
    return " ".join((kind.__doc__ or "").split())
