"""Answers that a browser saves as a file."""

import re
from urllib.parse import quote

from flask import Response

from qwixx import names

# File systems allow 255 bytes, and a letter takes up to four.
_LONGEST_STEM = 50


def attachment(content: bytes, media_type: str, subject: str, ending: str) -> Response:
    """`subject` may be any user's text. Only its letters and digits reach the file's name."""
    plain = _stem(names.search_key(subject).encode("ascii", "ignore").decode())
    exact = quote(f"{_stem(subject)}-{ending}")
    disposition = f"attachment; filename=\"{plain}-{ending}\"; filename*=UTF-8''{exact}"
    headers = {"Content-Disposition": disposition, "X-Content-Type-Options": "nosniff"}
    return Response(content, headers=headers, mimetype=media_type)


def _stem(subject: str) -> str:
    return "-".join(re.findall(r"\w+", subject.lower()))[:_LONGEST_STEM].strip("-") or "qwixx"
