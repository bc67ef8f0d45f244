"""The digest by which an archive is recognized when it is sent again."""

import hashlib
from typing import Any

import orjson


def digest(document: Any) -> str:
    """Hash a document, in a way that does not depend on how its JSON is laid out."""
    return hashlib.sha256(orjson.dumps(document, option=orjson.OPT_SORT_KEYS)).hexdigest()
