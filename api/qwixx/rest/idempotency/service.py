"""Idempotency-Key: a repeat gets the first answer, which was stored in its own transaction."""

import hashlib
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import orjson
from flask import Request, Response

from qwixx import jsontext, languages, limits
from qwixx.database import Connection
from qwixx.languages import gettext
from qwixx.languages.language import ENGLISH
from qwixx.problems import InvalidParameter, Problem
from qwixx.rest.idempotency import queries

HEADER = "Idempotency-Key"
_KEPT_HEADERS = ("Content-Type", "Location", "ETag")


class IdempotencyKeyReused(Problem):
    """This `Idempotency-Key` was used on this route for a different request."""

    status, code = 422, "idempotency_key_reused"


@dataclass(frozen=True, slots=True)
class KeyedRequest:
    """A request that came with an Idempotency-Key, and so is carried out only once."""

    scope: queries.Scope
    fingerprint: str

    @classmethod
    def of(cls, request: Request, key_id: str, body: bytes, *, is_json: bool) -> Self:
        key = request.headers[HEADER]
        if not re.fullmatch(f"[ -~]{{1,{limits.IDEMPOTENCY_KEY_LENGTH}}}", key):
            detail = gettext(
                "Must be 1 to %(most)s printable ASCII characters.",
                most=limits.IDEMPOTENCY_KEY_LENGTH,
            )
            raise InvalidParameter.at(HEADER, detail)
        query = orjson.dumps(sorted(request.args.items(multi=True)))
        fingerprint = hashlib.sha256(query + (_canonical(body) if is_json else body)).hexdigest()
        return cls(queries.Scope(key_id, request.path, key), fingerprint)

    def replay(self, db: Connection) -> Response | None:
        """Return the first answer, if one is stored by now. It keeps the language that it had."""
        first = queries.first_answer(db, self.scope)
        if first is None:
            return None
        if first.fingerprint != self.fingerprint:
            raise IdempotencyKeyReused(
                gettext("This Idempotency-Key came with another request. Use a new one.")
            )
        # Release 1.0.0 kept no language.
        headers = {"Content-Language": ENGLISH.code, **first.headers, "Idempotent-Replayed": "true"}
        return Response(first.body, first.status, headers)

    def once(self, db: Connection, answer: Callable[[], Response]) -> Response:
        """Answer and keep the answer, or be refused if a repeat has been quicker."""
        response = answer()
        kept = {name: response.headers[name] for name in _KEPT_HEADERS if name in response.headers}
        kept["Content-Language"] = languages.current().code
        text = response.get_data(as_text=True)
        record = queries.IdempotencyRecord(self.fingerprint, response.status_code, kept, text)
        if not queries.keep(db, self.scope, record):
            # This takes the change back. The endpoint then finds the first answer.
            raise IdempotencyKeyReused(gettext("This Idempotency-Key has just been used."))
        return response


def _canonical(json: bytes) -> bytes:
    """Put JSON in one form, as a client that builds it again may space and order it differently.

    Not for a file, whose reader checks its limits before it parses anything.
    """
    try:
        return orjson.dumps(jsontext.loads(json), option=orjson.OPT_SORT_KEYS)
    except jsontext.JsonError:
        return json
