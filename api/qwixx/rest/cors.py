"""Opens the API to pages of any origin.

That is safe because a browser never sends a key by itself: no cookie holds one.
"""

from collections.abc import Sequence

from flask import Request, Response

from qwixx.rest.responses import empty_response
from qwixx.rest.routing import Route

HEADERS = [
    ("Access-Control-Allow-Origin", "*"),
    (
        "Access-Control-Expose-Headers",
        "ETag, Location, Retry-After, Idempotent-Replayed, Content-Disposition, X-Request-Id",
    ),
]


def allow_any_origin(response: Response) -> None:
    for name, value in HEADERS:
        response.headers.add(name, value)


def preflight(routes: Sequence[Route], /, **_: object) -> Response:
    """The answer to OPTIONS on the path that these routes share."""
    methods = {"OPTIONS", *(route.method for route in routes)}
    allowed = methods | {"HEAD"} if "GET" in methods else methods
    response = empty_response(204, {"Allow": ", ".join(sorted(allowed))})
    if open_methods := [route.method for route in routes if route.any_origin]:
        _permit(response, open_methods)
    return response


def preflight_of_unknown_address(request: Request) -> Response | None:
    """Let a page send its request to a mistyped address of the API, so that it can read the 404.

    A browser reports a preflight that is refused as it does a server that is down.
    """
    is_preflight = request.method == "OPTIONS" and request.access_control_request_method
    if not (is_preflight and request.path.startswith("/v1/")):
        return None
    response = empty_response(204, {})
    _permit(response, ["GET", "POST", "PUT", "PATCH", "DELETE"])
    return response


def _permit(response: Response, methods: Sequence[str]) -> None:
    allow_any_origin(response)
    response.headers["Access-Control-Allow-Methods"] = ", ".join(methods)
    response.headers["Access-Control-Allow-Headers"] = (
        "Accept-Language, Authorization, Content-Type, Idempotency-Key, If-Match, If-None-Match,"
        " X-Request-Id"
    )
    response.access_control_max_age = 86400
