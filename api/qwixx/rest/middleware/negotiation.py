"""Chooses each request's language by its Accept-Language header."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug.http import parse_accept_header

from qwixx.languages import CURRENT
from qwixx.languages.language import ENGLISH, Language

# No browser sends as much. The rest of a header is ignored, and so is never kept in memory.
_LONGEST_HEADER = 500


class Negotiation:
    """WSGI middleware that sets the current language for a request, and resets it afterwards."""

    def __init__(self, app: WSGIApplication, offered: Mapping[str, Language]) -> None:
        self._app = app
        self._offered = offered
        # Parsing takes a good part of a move's time, and few different headers ever come.
        self._choose = lru_cache(maxsize=256)(self._best)

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        header = environ.get("HTTP_ACCEPT_LANGUAGE")
        token = CURRENT.set(self._choose(header[:_LONGEST_HEADER]) if header else ENGLISH)
        try:
            return self._app(environ, start_response)
        finally:
            CURRENT.reset(token)

    def _best(self, header: str) -> Language:
        """Ignores regions. Werkzeug's `best_match` would answer "de-CH, en;q=0.5" in English."""
        qualities: dict[str, float] = {}
        for tag, quality in parse_accept_header(header):
            qualities.setdefault(tag.lower().replace("_", "-").partition("-")[0], quality)
        for code in self._offered:
            qualities.setdefault(code, qualities.get("*", 0))
        best = max((code for code in qualities if code in self._offered), key=qualities.__getitem__)
        return self._offered[best] if qualities[best] else ENGLISH
