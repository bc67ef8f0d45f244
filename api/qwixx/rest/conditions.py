"""ETags and the conditional requests that use them."""

from flask import Request, request


def etag(value: object) -> dict[str, str]:
    return {"ETag": f'"{value}"'}


def if_match() -> list[str]:
    # A proxy that compresses an answer marks its ETag weak, and clients send that back.
    return ["*"] if request.if_match.star_tag else list(request.if_match.as_set(include_weak=True))


def has_copy(request: Request) -> bool:
    return "If-None-Match" in request.headers


def is_unchanged(tag: str) -> bool:
    return request.if_none_match.contains_weak(tag)
