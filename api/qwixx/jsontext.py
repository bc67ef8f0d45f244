"""The one JSON loader: quick, and strict where parsers usually guess or crash."""

import codecs
import json
from typing import Any

import orjson

from qwixx import limits

_TOO_DEEP = f"The JSON is nested more than {limits.NESTING} levels deep."


class JsonError(ValueError):
    """The text is not JSON that can be read in exactly one way."""


def loads(text: bytes) -> Any:
    # Windows editors and PowerShell put a byte order mark first.
    text = text.removeprefix(codecs.BOM_UTF8)
    try:
        value = orjson.loads(text)
        # A repeated key takes its colon with it, so the slow search for one is rarely needed.
        if orjson.dumps(value).count(b":") != text.count(b":") or b"\\u003" in text:
            json.loads(text, object_pairs_hook=_refuse_repeats, parse_int=str, parse_float=str)
    except orjson.JSONDecodeError as error:
        if "depth" in error.msg:
            raise JsonError(_TOO_DEEP) from None
        raise JsonError(
            f"This is not valid JSON: {error.msg} at line {error.lineno}, column {error.colno}."
        ) from None
    # orjson does not write back what a repeated key replaced, so only the search meets its depth.
    except (orjson.JSONEncodeError, RecursionError):
        raise JsonError(_TOO_DEEP) from None
    return value


def _refuse_repeats(pairs: list[tuple[str, Any]]) -> None:
    seen = set()
    for key, _ in pairs:
        if key in seen:
            raise JsonError(f"The key {key[:50]!r} appears twice in one JSON object.")
        seen.add(key)
