"""Parses the JSON that users send, refusing repeated keys and deep nesting."""

import codecs
import json
from typing import Any

import orjson

from qwixx import limits
from qwixx.languages import gettext


class JsonError(ValueError):
    """The text is not JSON that can be read in exactly one way."""


def loads(text: bytes) -> Any:
    """Parse UTF-8 JSON, or raise JsonError with a message for the sender.

    orjson keeps the last of two equal keys without a word. The standard parser can report them,
    but running it on every text would triple the time, so it runs only when one is suspected:
    when the value, written out again, has another number of colons than the text.
    """
    # Windows editors and PowerShell put a byte order mark first.
    text = text.removeprefix(codecs.BOM_UTF8)
    try:
        value = orjson.loads(text)
        # Writing also enforces the nesting limit. A colon escaped as \u003a would spoil the count.
        if orjson.dumps(value).count(b":") != text.count(b":") or b"\\u003" in text:
            json.loads(text, object_pairs_hook=_refuse_repeats, parse_int=str, parse_float=str)
    except orjson.JSONDecodeError as error:
        if "depth" in error.msg:
            raise _too_deep() from None
        if "UTF-8" in error.msg:
            raise JsonError(gettext("This is not valid JSON: it is not text in UTF-8.")) from None
        detail = gettext(
            "This is not valid JSON: %(fault)s at line %(line)s, column %(column)s.",
            fault=error.msg,
            line=error.lineno,
            column=error.colno,
        )
        raise JsonError(detail) from None
    # RecursionError comes from the standard parser, on a deep value that a repeated key replaced.
    except (orjson.JSONEncodeError, RecursionError):
        raise _too_deep() from None
    return value


def _too_deep() -> JsonError:
    return JsonError(
        gettext("The JSON is nested more than %(most)s levels deep.", most=limits.NESTING)
    )


def _refuse_repeats(pairs: list[tuple[str, Any]]) -> None:
    seen = set()
    for key, _ in pairs:
        if key in seen:
            raise JsonError(
                gettext("The key %(key)s appears twice in one JSON object.", key=repr(key[:50]))
            )
        seen.add(key)
