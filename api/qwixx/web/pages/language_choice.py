"""A page's language: that of `?lang=`, or else the device's choice, or else the browser's."""

import datetime as dt
import json
from collections.abc import Mapping
from functools import lru_cache
from urllib.parse import urlencode

from flask import Blueprint, Response, abort, current_app, request

from qwixx import languages
from qwixx.languages import catalogs, gettext
from qwixx.languages.language import Language
from qwixx.problems import InvalidRequest
from qwixx.rest.responses import empty_response, name_language
from qwixx.rest.routing import Access, Reply, Routes
from qwixx.rest.schemas import fields
from qwixx.rest.schemas.base import RequestSchema

blueprint = Blueprint("languages", __name__)
routes = Routes("Languages", "For the pages' own switch, and so no part of the API.")

PARAMETER = "lang"
_COOKIE = "qwixx_language"
_YEAR = dt.timedelta(days=365)


def offered() -> Mapping[str, Language]:
    found: Mapping[str, Language] = current_app.extensions["languages"]
    return found


def choose() -> None:
    """Put a choice in place of the browser's language. `Negotiation` resets it in the end.

    `?lang=` is not remembered, or a laptop that drives a wall would keep changing its desk.
    """
    for code in (request.args.get(PARAMETER, ""), request.cookies.get(_COOKIE, "")):
        if language := offered().get(code.lower().partition("-")[0]):
            languages.CURRENT.set(language)
            return


def label(response: Response) -> Response:
    """Say which language a page has, and what that depends on. Static files are the same in all."""
    if not request.path.startswith("/static/"):
        name_language(response)
        response.vary.add("Cookie")
    return response


def address_in(language: Language) -> str:
    """Return the address of this page in another language, relative to the page."""
    return "?" + urlencode(request.args.to_dict() | {PARAMETER: language.code})


class _ChoiceSchema(RequestSchema):
    code = fields.Text(longest=3, required=True)


@routes(
    "PUT",
    "/language",
    access=Access.ANYONE,
    body=_ChoiceSchema,
    example={"code": "en"},
    replies={204: Reply("A cookie holds the choice.")},
)
def remember_language(body: dict[str, str]) -> Response:
    """Keep the switch's choice. Safari would drop a cookie that a script sets after a week."""
    if (code := body["code"]) not in offered():
        detail = gettext("Must be one of: %(words)s.", words=", ".join(offered()))
        raise InvalidRequest.at("code", detail)
    response = empty_response(204)
    response.set_cookie(_COOKIE, code, max_age=_YEAR, httponly=True, samesite="Lax")
    return response


@blueprint.get("/static/@<stamp>/messages/<code>.js")
def script_messages(stamp: str, code: str) -> Response:
    """The translations for js/languages.js. They may be kept while `stamp` is their edition."""
    language = offered().get(code) or abort(404)
    response = Response(_script(language), mimetype="text/javascript")
    if stamp == language.edition:
        response.headers["Cache-Control"] = f"public, max-age={_YEAR.total_seconds():.0f}"
    return response


@lru_cache(maxsize=32)
def _script(language: Language) -> str:
    """Write a plain script, since Safari's modules cannot reliably wait for a download."""
    messages = {}
    for message in language.catalog:
        if any(file.endswith(".js") for file, _ in message.locations):
            context = f"{message.context}\x04" if message.context else ""
            messages[context + catalogs.forms(message.id)[0]] = catalogs.forms(message.string)
    # The rule for plurals is an expression in C, which means the same in JavaScript.
    plural = f"(n) => Number({language.catalog.plural_expr})"
    text = json.dumps(messages, ensure_ascii=False, separators=(",", ":"))
    return f"self.qwixxCatalog = {{ plural: {plural}, messages: {text} }};\n"
