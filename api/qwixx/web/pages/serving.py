"""Takes a public page's request to its view, which sees what a caller without a key sees."""

import zlib
from collections.abc import Callable
from functools import cache, wraps
from pathlib import Path
from typing import Any

from flask import Response, current_app, request

from qwixx.accounts.model import PUBLIC
from qwixx.database import Connection
from qwixx.database.connections import Database
from qwixx.rest import conditions
from qwixx.rest.responses import empty_response
from qwixx.rest.schemas.base import QuerySchema
from qwixx.tournaments import access


def reading(view: Callable[..., Response | str]) -> Callable[..., Response | str]:
    """Calls `view(db, **path)`."""

    @wraps(view)
    def serve(**path: Any) -> Response | str:
        database: Database = current_app.extensions["database"]
        return database.read_lagging(lambda db: view(db, **path))

    return serve


def of_tournament(view: Callable[..., str]) -> Callable[..., Response | str]:
    """Calls `view(db, tournament, **path)`, unless the browser's copy is still good."""

    @reading
    @wraps(view)
    def serve(db: Connection, tournament_id: str, **path: Any) -> Response:
        tournament = access.read(db, PUBLIC, tournament_id)
        # A page also changes with an upgrade, and with the address in its QR code.
        setting = zlib.crc32(public_address().encode(), _edition())
        tag = f"{access.tournament_tag(tournament, PUBLIC)}-{setting:x}"
        if conditions.is_unchanged(tag):
            return empty_response(304, conditions.etag(tag))
        return Response(view(db, tournament, **path), headers=conditions.etag(tag))

    return serve


def query(schema: QuerySchema, **defaults: str) -> Any:
    """Ignores the unknown parameters that a shared link collects, and a form's blank ones."""
    given = {n: value for n, value in request.args.items() if n in schema.fields and value.strip()}
    return schema.read(defaults | given)


def public_address() -> str:
    """Where other devices reach this server."""
    return current_app.extensions["settings"].public_url or request.host_url.rstrip("/")


@cache
def _edition() -> int:
    templates = sorted((Path(__file__).parents[1] / "templates").rglob("*.html"))
    return zlib.crc32(b"".join(path.read_bytes() for path in templates))
