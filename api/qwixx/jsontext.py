"""The one JSON loader: quick, and strict where parsers usually guess or crash."""

import codecs
import json
from typing import Any

import orjson

from qwixx import limits


class JsonError(ValueError):
    """The text is not JSON that can be read in exactly one way."""


def loads(text: bytes) -> Any:
    # Windows editors and PowerShell put a byte order mark first.
    text = text.removeprefix(codecs.BOM_UTF8)
    try:
        value = orjson.loads(text)
        rewritten = orjson.dumps(value)
    except orjson.JSONDecodeError as error:
        raise JsonError(
            f"This is not valid JSON: {error.msg} at line {error.lineno}, column {error.colno}."
        ) from None
    except orjson.JSONEncodeError:
        raise JsonError(f"The JSON is nested more than {limits.NESTING} levels deep.") from None
    # A repeated key takes its colon with it, so the slow search for one is rarely needed.
    if rewritten.count(b":") != text.count(b":") or b"\\u003" in text:
        json.loads(text, object_pairs_hook=_refuse_repeats, parse_int=str, parse_float=str)
    return value


def _refuse_repeats(pairs: list[tuple[str, Any]]) -> None:
    seen = set()
    for key, _ in pairs:
        if key in seen:
            raise JsonError(f"The key {key[:50]!r} appears twice in one JSON object.")
        seen.add(key)
