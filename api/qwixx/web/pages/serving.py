"""Takes a public page's request to its view, which sees what a caller without a key sees."""

import hashlib
import zlib
from collections.abc import Callable
from contextlib import ExitStack
from functools import cache, partial, wraps
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from flask import Response, current_app, make_response, request
from werkzeug.datastructures import ImmutableMultiDict

from qwixx import languages
from qwixx.accounts.model import PUBLIC
from qwixx.database import Connection
from qwixx.database.connections import Database
from qwixx.rest import conditions
from qwixx.rest.schemas.base import QuerySchema
from qwixx.rest.turns import Turns
from qwixx.tournaments import access
from qwixx.tournaments.model import Tournament, TournamentVisibility
from qwixx.web.pages import language_choice
from qwixx.web.pages.recent_pages import RecentPages


def reading(view: Callable[..., Response | str]) -> Callable[..., Response | str]:
    """Calls `view(db, **path)`."""

    @wraps(view)
    def serve(**path: Any) -> Response | str:
        database: Database = current_app.extensions["database"]
        turns: Turns = current_app.extensions["turns"]
        with turns.reading(request.remote_addr):
            page = database.read_lagging(lambda db: view(db, **path))
        return conditions.tagged(make_response(page))

    return serve


def of_tournament(
    schema: type[QuerySchema] = QuerySchema,
) -> Callable[[Callable[..., str]], Callable[..., Response]]:
    """Call `view(db, tournament, **path)`, unless the browser or this process has a good copy.

    A view with a `schema` also gets its `query`. It sees no other parameter but the language, so
    that those which a shared link collects neither cost a drawing nor show in others' copies.
    """
    known = schema()

    def decorate(view: Callable[..., str]) -> Callable[..., Response]:
        @wraps(view)
        def serve(tournament_id: str, **path: Any) -> Response:
            request.args = ImmutableMultiDict(parameters(known, language_choice.PARAMETER))

            def render(db: Connection, tournament: Tournament) -> str:
                asked = {"query": query(known)} if known.fields else {}
                return view(db, tournament, **path, **asked)

            return _kept_or_drawn(tournament_id, render)

        return serve

    return decorate


def _kept_or_drawn(tournament_id: str, render: Callable[[Connection, Tournament], str]) -> Response:
    """Answer with a tournament's page, which is drawn only if there is no good copy.

    Readers of one tournament take turns to draw, and wait without a connection. So however many
    they are, they keep one thread busy, and most find their page drawn when their turn comes.
    """
    database: Database = current_app.extensions["database"]
    turns: Turns = current_app.extensions["turns"]
    recent: RecentPages = current_app.extensions["recent_pages"]

    def draw(db: Connection) -> tuple[str, bytes]:
        tournament = access.read(db, PUBLIC, tournament_id)
        tag = _tag(tournament)
        return tag, recent.draw_once(_key(tag), lambda: render(db, tournament))

    poll = partial(access.read, caller=PUBLIC, tournament_id=tournament_id)
    tag = _tag(database.read_without_transaction(poll, lagging=True))
    if conditions.is_unchanged(tag):
        return conditions.not_modified(tag)
    key = _key(tag)
    with ExitStack() as held:
        # After either wait, somebody else may have drawn the page.
        if not recent.get(key):
            held.enter_context(turns.reading(request.remote_addr))
        if not recent.get(key):
            held.enter_context(turns.drawing(tournament_id))
        if not (page := recent.get(key)):
            tag, page = database.read_lagging(draw)
    return Response(page, headers=conditions.etag(tag))


def _tag(tournament: TournamentVisibility) -> str:
    # A page also changes with an upgrade, the address in its QR code and the languages on offer.
    setting = zlib.crc32(repr((public_address(), *language_choice.offered())).encode(), _edition())
    return f"{access.tournament_tag(tournament, PUBLIC)}-{setting:x}"


def _key(tag: str) -> bytes:
    """Name this request's page by a digest, so that a long address takes no more room."""
    address = f"{request.base_url}?{urlencode(request.args)}"
    return hashlib.sha256(f"{tag} {languages.current().code} {address}".encode()).digest()


def query(schema: QuerySchema, **defaults: str) -> Any:
    """Ignores the unknown parameters that a shared link collects, and a form's blank ones."""
    return schema.read(defaults | parameters(schema))


def parameters(schema: QuerySchema, *also: str) -> dict[str, str]:
    """Return the request's parameters that the schema knows and that are not blank, as typed."""
    known = {field.data_key or name for name, field in schema.fields.items()}.union(also)
    return {name: value for name, value in request.args.items() if name in known and value.strip()}


def public_address() -> str:
    """Where other devices reach this server."""
    return current_app.extensions["settings"].public_url or request.host_url.rstrip("/")


@cache
def _edition() -> int:
    templates = sorted((Path(__file__).parents[1] / "templates").rglob("*.html"))
    return zlib.crc32(b"".join(path.read_bytes() for path in templates))
