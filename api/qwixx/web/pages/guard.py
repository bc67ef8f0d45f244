"""What every page gets: security headers, and errors that a person can read."""

from flask import Response, render_template, request

from qwixx.rest import errors
from qwixx.rest.responses import JSON, PROBLEM
from qwixx.web.pages import language_choice

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:;"
        " connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none';"
        " require-trusted-types-for 'script'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Permissions-Policy": "camera=(), geolocation=(), microphone=()",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}


def secure(response: Response) -> Response:
    response.headers.update(_HEADERS)
    response.headers.setdefault("Cache-Control", "no-cache")
    return response


def answer_error(error: Exception) -> Response:
    if request.path.split("/")[1] == "v1":
        return errors.answer_error(error)
    language_choice.choose()
    if request.accept_mimetypes.best_match([PROBLEM, JSON, "text/html"]) == "text/html":
        problem = errors.as_problem(error)
        page = render_template("error.html", problem=problem)
        response = secure(Response(page, problem.status, problem.headers))
    else:
        response = errors.answer_error(error)
    response.vary.add("Accept")
    return language_choice.label(response)
