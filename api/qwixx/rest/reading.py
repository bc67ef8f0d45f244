"""Reads a request's query and body into typed values, or refuses it."""

from typing import Any

from flask import Request
from werkzeug.wsgi import get_content_length, get_input_stream

from qwixx import jsontext
from qwixx.languages import gettext, number
from qwixx.problems import (
    InvalidParameter,
    TooLarge,
    Unparsable,
    UnsupportedMediaType,
)
from qwixx.rest.responses import JSON
from qwixx.rest.schemas.base import QuerySchema, RequestSchema

_PIECE_BYTES = 64 * 1024


def read_bytes(request: Request, most: int) -> bytes:
    """Read the body. Refuse one that is over `most` bytes or short of its Content-Length."""
    body = b""
    declared = get_content_length(request.environ) or 0
    if declared <= most:
        # A chunked body is read to one byte past the limit, which shows whether it is too long.
        wanted = declared or most + 1
        stream = request.input_stream if declared else get_input_stream(request.environ)
        while len(body) < wanted and (more := stream.read(wanted - len(body))):
            body += more
    if max(declared, len(body)) > most:
        raise TooLarge(gettext("The body is larger than %(most)s bytes.", most=number(most)))
    if len(body) < declared:
        raise Unparsable(gettext("The body ended before its Content-Length."))
    return body


def read_file(request: Request, most: int) -> bytes:
    """Read an uploaded file, which must come with a Content-Length.

    granian does not report a chunked body that breaks off, and half a CSV file would still parse.
    """
    body = read_bytes(request, most)
    if body and request.content_length is None:
        raise Unparsable(
            gettext("Send a file with a Content-Length, not in chunks, to show it is whole.")
        )
    return body


def skip_body(request: Request, most: int) -> None:
    """Read and discard about `most` bytes of the body, at most, before a refusal is sent.

    Many clients, browsers among them, miss an answer that comes while they are still sending.
    """
    stream = get_input_stream(request.environ)
    while most > 0 and (piece := stream.read(_PIECE_BYTES)):
        most -= len(piece)


def read_query(request: Request, schema: QuerySchema) -> Any:
    """Load the query parameters with `schema`, refusing any that is given twice."""
    for name, values in request.args.lists():
        if len(values) > 1:
            raise InvalidParameter.at(name, gettext("Must be given only once."))
    return schema.read(request.args.to_dict())


def read_json(request: Request, body: bytes, schema: RequestSchema) -> Any:
    """Load a JSON body with `schema`. An empty body counts as `{}` if no field is required."""
    if not body and not any(field.required for field in schema.fields.values()):
        return schema.read({})
    if request.environ.get("CONTENT_TYPE") != JSON and request.mimetype != JSON:
        raise UnsupportedMediaType(
            gettext("Send the body as JSON, with Content-Type: %(type)s.", type=JSON)
        )
    try:
        return schema.read(jsontext.loads(body))
    except jsontext.JsonError as error:
        raise Unparsable(str(error)) from None
