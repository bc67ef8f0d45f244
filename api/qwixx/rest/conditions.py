"""ETags and the conditional requests that use them."""

import hashlib
import re
from importlib.metadata import version

from flask import Request, Response, request
from werkzeug.datastructures import ETags

from qwixx import languages
from qwixx.languages.language import ENGLISH
from qwixx.rest.responses import empty_response

# A proxy that compresses an answer adds this to its ETag, or marks it weak. Clients send that back.
_CODING = re.compile(r"(-(gzip|br|zstd|deflate))+$")
# In any language but English, an ETag ends with the edition of that language.
_EDITION = re.compile(r"\.[a-z]{2,3}\.[0-9a-f]+$")
_RELEASE = version("qwixx-referee")


def etag(value: object) -> dict[str, str]:
    return {"ETag": f'"{_in_language(value)}"'}


def tag_of_content(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:24]


def tag_of_state(request: Request, key_id: str | None, state: str) -> str:
    """Name the answer that this key gets at this address, for as long as `state` holds.

    Only a 200 hands it out. So whoever sends it back needs no further check of their rights.
    """
    return tag_of_content(repr((_RELEASE, key_id, state, request.full_path)).encode())


def if_match() -> list[str]:
    """List the versions that a change is based on, in whichever language they were read."""
    return [_EDITION.sub("", tag) for tag in _sent(request.if_match)]


def has_copy(tag: str) -> bool:
    """Whether the caller names this very tag, in the language that they ask for now."""
    return _in_language(tag) in _sent(request.if_none_match)


def is_unchanged(tag: str) -> bool:
    return request.if_none_match.star_tag or has_copy(tag)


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


def _in_language(tag: object) -> str:
    language = languages.current()
    return str(tag) if language is ENGLISH else f"{tag}.{language.edition}"


def _sent(tags: ETags) -> list[str]:
    if tags.star_tag:
        return ["*"]
    return [_CODING.sub("", tag) for tag in tags.as_set(include_weak=True) if tag]
