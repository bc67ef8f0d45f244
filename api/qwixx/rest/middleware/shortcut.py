"""Takes judging requests straight to their endpoints.

Flask's contexts and routing would take longer than the verdict, and these requests need nothing but
their own body. Flask's request hooks therefore do not run for them.
"""

from collections.abc import Iterable
from functools import partial
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask

from qwixx import languages
from qwixx.rest import cors, errors
from qwixx.rest.endpoint import Endpoint
from qwixx.rest.routing import Access


class Shortcut:
    """WSGI middleware that answers keyless POSTs to fixed paths, and leaves the rest to Flask."""

    def __init__(self, app: Flask) -> None:
        self._app = app
        self._usual_way = app.wsgi_app
        self._direct = {
            ("POST", rule.rule): (rule, view)
            for rule in app.url_map.iter_rules()
            if isinstance(view := app.view_functions[rule.endpoint], Endpoint)
            and (view.route.method, view.route.access) == ("POST", Access.ANYONE)
            and not rule.arguments
        }

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        found = self._direct.get((environ["REQUEST_METHOD"], environ["PATH_INFO"]))
        if found is None:
            return self._usual_way(environ, start_response)
        request = self._app.request_class(environ)
        request.url_rule, endpoint = found
        try:
            body = endpoint.answer(request, {})(environ, partial(_start, start_response))
        except Exception as error:
            # Open a context, from which the log takes the request's id. Give it a copy of environ:
            # closing it removes the request, from which the observer must still read the route.
            with self._app.request_context(dict(environ)):
                response = errors.answer_error(error)
            body = response(environ, start_response)
        # Break the cycle between request and environ, as Flask does, so both are freed at once.
        environ["werkzeug.request"] = None
        return body


def _start(start_response: StartResponse, status: str, headers: list[tuple[str, str]]) -> Any:
    """Add the headers that an Endpoint would. Werkzeug's way would slow a move by a quarter."""
    headers += cors.HEADERS
    headers += ("Content-Language", languages.current().code), ("Vary", "Accept-Language")
    return start_response(status, headers)
