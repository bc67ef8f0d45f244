"""ETags and the conditional requests that use them."""

import hashlib
import re
from importlib.metadata import version

from flask import Request, Response, request
from werkzeug.datastructures import ETags

from qwixx.rest.responses import empty_response

# A proxy that compresses an answer adds this to its ETag, or marks it weak. Clients send that back.
_CODING = re.compile(r"(-(gzip|br|zstd|deflate))+$")
_RELEASE = version("qwixx-referee")


def etag(value: object) -> dict[str, str]:
    return {"ETag": f'"{value}"'}


def tag_of_content(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:24]


def tag_of_state(request: Request, key_id: str | None, state: str) -> str:
    """Name the answer that this key gets at this address, for as long as `state` holds.

    Only a 200 hands it out. So whoever sends it back needs no further check of their rights.
    """
    return tag_of_content(repr((_RELEASE, key_id, state, request.full_path)).encode())


def if_match() -> list[str]:
    return _sent(request.if_match)


def if_none_match() -> list[str]:
    return _sent(request.if_none_match)


def is_unchanged(tag: str) -> bool:
    return not {"*", tag}.isdisjoint(if_none_match())


def not_modified(tag: str) -> Response:
    return empty_response(304, etag(tag))


def tagged(response: Response, tag: str | None = None) -> Response:
    """Give an answer its ETag, by default that of its content, or answer 304 in its place."""
    if response.status_code != 200 or "ETag" in response.headers:
        return response
    tag = tag or tag_of_content(response.get_data())
    if is_unchanged(tag):
        return not_modified(tag)
    response.headers.update(etag(tag))
    return response


def _sent(tags: ETags) -> list[str]:
    if tags.star_tag:
        return ["*"]
    return [_CODING.sub("", tag) for tag in tags.as_set(include_weak=True) if tag]
