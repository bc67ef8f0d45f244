"""ETags and the conditional requests that use them."""

from flask import Request, request

from qwixx.services.access import Caller
from qwixx.store.tournaments import Gate


def etag(value: object) -> dict[str, str]:
    return {"ETag": f'"{value}"'}


def if_match() -> list[str]:
    # A proxy that compresses an answer marks its ETag weak, and clients send that back.
    return ["*"] if request.if_match.star_tag else list(request.if_match.as_set(include_weak=True))


def tournament_tag(tournament: Gate, caller: Caller) -> str:
    """Changes with anything in the tournament, and with whether this reader sees full names."""
    return f"{tournament.revision}-{'staff' if caller.works_at(tournament) else 'public'}"


def has_copy(request: Request) -> bool:
    return "If-None-Match" in request.headers


def is_unchanged(tag: str) -> bool:
    return request.if_none_match.contains_weak(tag)
