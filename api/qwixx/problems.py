"""Refusals with a stable code. Each class's docstring explains its code in openapi.yaml.

These are the general ones. A refusal that belongs to one service is defined beside it.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from http import HTTPStatus
from typing import Any, ClassVar

from qwixx.languages import gettext, ngettext, translate

# Where a value is in what a caller sent, such as ("sheets", 0, "player").
FieldPath = tuple[str | int, ...]


def json_pointer(field: FieldPath) -> str:
    return "".join("/" + str(step).replace("~", "~0").replace("/", "~1") for step in field)


def field_path(pointer: str) -> FieldPath:
    return tuple(step.replace("~1", "/").replace("~0", "~") for step in pointer.split("/")[1:])


class Problem(Exception):
    """A refusal, which becomes an RFC 9457 document.

    `field` says which value it is about. `facts` become further members of the document, and must
    be JSON values or dataclasses of them.
    """

    status: ClassVar[int]
    code: ClassVar[str]

    def __init__(
        self,
        detail: str,
        *,
        headers: dict[str, str] | None = None,
        field: FieldPath | None = None,
        **facts: object,
    ) -> None:
        super().__init__(detail)
        self.detail = detail
        self.headers = headers or {}
        self.field = field
        self._facts = facts

    def document(self) -> dict[str, Any]:
        return {
            "type": "about:blank",
            # Python renamed the phrases for 413 and 422 in 3.13; the title must not follow it.
            "title": _TITLES.get(self.status) or HTTPStatus(self.status).phrase,
            "status": self.status,
            "code": self.code,
            "detail": self.detail,
            **({} if self.field is None else {"pointer": json_pointer(self.field)}),
            **self._facts,
        }


_TITLES = {413: "Content Too Large", 422: "Unprocessable Content"}


class Outdated(Exception):
    """Work that was done before taking a lock rests on something that has changed since."""


class Unparsable(Problem):
    """The request cannot be read at all, for example because its body is not JSON."""

    status, code = 400, "unparsable"


class Unauthorized(Problem):
    """The key is missing, unknown, expired or revoked."""

    status, code = 401, "unauthorized"

    def __init__(self, detail: str) -> None:
        super().__init__(detail, headers={"WWW-Authenticate": "Bearer"})


class Forbidden(Problem):
    """The key is good, but this is outside its reach."""

    status, code = 403, "forbidden"


class NotFound(Problem):
    """Nothing that the caller may see is at this address."""

    status, code = 404, "not_found"


class MethodNotAllowed(Problem):
    """The address exists, but not for this method. `Allow` lists those that it takes."""

    status, code = 405, "method_not_allowed"


class LimitReached(Problem):
    """The change would take something past its stated limit."""

    status, code = 409, "limit_reached"


class TooLarge(Problem):
    """The body is past its stated limit."""

    status, code = 413, "too_large"


class UnsupportedMediaType(Problem):
    """The body's `Content-Type` is not one that the route reads."""

    status, code = 415, "unsupported_media_type"


@dataclass(frozen=True, slots=True)
class Fault:
    """One wrong value, and what is wrong with it."""

    field: FieldPath
    detail: str


class InvalidRequest(Problem):
    """The request has the wrong shape. `errors` points at each fault."""

    status, code = 422, "invalid_request"

    def __init__(self, faults: Sequence[Fault]) -> None:
        errors = [self._error(fault) for fault in faults]
        first = errors[0]
        where = first.get("parameter") or first["pointer"] or gettext("The body")
        detail = f"{where}: {first['detail']}"
        if more := len(errors) - 1:
            detail += " " + ngettext("(%(num)s more in errors.)", "(%(num)s more in errors.)", more)
        super().__init__(detail, errors=errors)
        self.faults = faults

    @classmethod
    def at(cls, field: str | FieldPath, detail: str) -> "InvalidRequest":
        return cls([Fault((field,) if isinstance(field, str) else field, detail)])

    def _error(self, fault: Fault) -> dict[str, str]:
        return {"pointer": json_pointer(fault.field), "detail": fault.detail}


class InvalidParameter(InvalidRequest):
    """The same refusal, for a query parameter or a header."""

    def _error(self, fault: Fault) -> dict[str, str]:
        return {"pointer": "", "parameter": "/".join(map(str, fault.field)), "detail": fault.detail}


class RateLimited(Problem):
    """Too many costly, slow or failed requests. Try again after `Retry-After` seconds."""

    status, code = 429, "rate_limited"


class InternalError(Problem):
    """The server failed. A retry with the same `Idempotency-Key` is safe."""

    status, code = 500, "internal_error"


class DatabaseUnavailable(Problem):
    """The database cannot be used just now. Try again after `Retry-After` seconds."""

    status, code = 503, "database_unavailable"

    def __init__(self, detail: str, **values: object) -> None:
        """Mark `detail` with `gettext_noop`: the answer translates it, and the log does not."""
        super().__init__(translate(detail, **values), headers={"Retry-After": "5"})
        self.args = (detail % values,)
