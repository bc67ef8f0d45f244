"""Idempotency-Key: a repeat gets the first answer, which was stored in its own transaction."""

import hashlib
import re
from collections.abc import Callable

import orjson
from flask import Request, Response

from qwixx import jsontext, limits
from qwixx.database import Connection
from qwixx.problems import InvalidParameter, Problem
from qwixx.rest.idempotency import queries

HEADER = "Idempotency-Key"
_KEPT_HEADERS = ("Content-Type", "Location", "ETag")


class IdempotencyKeyReused(Problem):
    """This `Idempotency-Key` was used on this route for a different request."""

    status, code = 422, "idempotency_key_reused"


def once(
    db: Connection, key_id: str, request: Request, body: bytes, answer: Callable[[], Response]
) -> Response:
    key = request.headers[HEADER]
    if not re.fullmatch(f"[ -~]{{1,{limits.IDEMPOTENCY_KEY_LENGTH}}}", key):
        detail = f"Must be 1 to {limits.IDEMPOTENCY_KEY_LENGTH} printable ASCII characters."
        raise InvalidParameter.at(HEADER, detail)
    scope = queries.Scope(key_id, request.path, key)
    fingerprint = _fingerprint(request, body)
    if first := queries.claim(db, scope, fingerprint):
        if first.fingerprint != fingerprint:
            raise IdempotencyKeyReused(f"This {HEADER} came with another request. Use a new one.")
        return Response(first.body, first.status, {**first.headers, "Idempotent-Replayed": "true"})
    response = answer()
    headers = {name: response.headers[name] for name in _KEPT_HEADERS if name in response.headers}
    text = response.get_data(as_text=True)
    queries.keep(
        db, scope, queries.IdempotencyRecord(fingerprint, response.status_code, headers, text)
    )
    return response


def canonical(json: bytes) -> bytes:
    """A client that builds its JSON again may space and order it differently.

    Not for a file, whose reader checks its limits before it parses anything.
    """
    try:
        return orjson.dumps(jsontext.loads(json), option=orjson.OPT_SORT_KEYS)
    except jsontext.JsonError:
        return json


def _fingerprint(request: Request, body: bytes) -> str:
    query = orjson.dumps(sorted(request.args.items(multi=True)))
    return hashlib.sha256(query + body).hexdigest()
