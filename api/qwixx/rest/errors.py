"""Turns whatever Flask or a fault raises into a problem document."""

import logging

from flask import Response, has_request_context, request
from werkzeug import exceptions

from qwixx import languages
from qwixx.database import IntegrityError, connections, dialects
from qwixx.languages import gettext
from qwixx.languages.language import ENGLISH
from qwixx.problems import (
    DatabaseUnavailable,
    InternalError,
    InvalidParameter,
    InvalidRequest,
    MethodNotAllowed,
    NotFound,
    Problem,
    Unparsable,
)
from qwixx.rest import cors
from qwixx.rest.responses import name_language, problem_response

_READS = ("GET", "HEAD")

logger = logging.getLogger(__name__)


def answer_error(error: Exception) -> Response:
    is_unknown = isinstance(error, exceptions.NotFound)
    if is_unknown and (preflight := cors.preflight_of_unknown_address(request)):
        return preflight
    response = problem_response(as_problem(error))
    name_language(response)
    # These tell nothing private, and without the header a browser app could not read them.
    cors.allow_any_origin(response)
    return response


def as_problem(error: Exception) -> Problem:
    """What to tell the caller. The cause of a failure on the server's side goes to the log."""
    if isinstance(error, DatabaseUnavailable):
        logger.warning("The database is unavailable: %s", connections.why(error))
    # Services name a value without knowing how it was sent, and a GET has only parameters.
    if isinstance(error, InvalidRequest) and has_request_context() and request.method in _READS:
        return InvalidParameter(error.faults)
    if isinstance(error, Problem):
        return error
    if isinstance(error, exceptions.NotFound):
        return NotFound(gettext("Nothing is at this address. /docs lists the routes."))
    if isinstance(error, exceptions.MethodNotAllowed):
        allowed = ", ".join(sorted(error.valid_methods or ()))
        detail = gettext("This address takes %(methods)s.", methods=allowed)
        return MethodNotAllowed(detail, headers={"Allow": allowed})
    if isinstance(error, exceptions.HTTPException) and (error.code or 500) < 500:
        # Werkzeug explains in English only.
        explanation = error.description if languages.current() is ENGLISH else None
        return Unparsable(explanation or gettext("The request cannot be read."))
    # These name the constraint that failed, and keep the values for a later line.
    cause = f": {dialects.cause(error)}" if isinstance(error, IntegrityError) else ""
    logger.error("A request to %s failed%s", request.endpoint, cause, exc_info=error)
    return InternalError(gettext("The server failed to answer. The fault is in its log."))
