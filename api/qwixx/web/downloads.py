"""Answers that a browser saves as a file."""

import functools
import re
from collections.abc import Callable
from typing import Any, NamedTuple
from urllib.parse import quote

from flask import Response

from qwixx import files, names
from qwixx.web.routing import Access, Reply, Routes

CSV = "text/csv"
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

# File systems allow 255 bytes, and a letter takes up to four.
_LONGEST_STEM = 50


class Spreadsheet(NamedTuple):
    """The file is named after `subject`, such as a tournament, and `content`, a plain word."""

    subject: str
    content: str
    grid: files.Grid


_View = Callable[..., Spreadsheet]


def spreadsheet(routes: Routes, path: str, **declaration: Any) -> Callable[[_View], _View]:
    """Declare a view twice: at `path` followed by .csv, and by .xlsx."""

    def declare(view: _View) -> _View:
        for suffix, media_type in (("csv", CSV), ("xlsx", XLSX)):
            reply = Reply("The file.", headers=["Content-Disposition"], media_types=[media_type])
            options = {"access": Access.PUBLIC, "replies": {200: reply}, "costly": True}
            routes("GET", f"{path}.{suffix}", **options | declaration)(_saved(view, suffix))
        return view

    return declare


def _saved(view: _View, suffix: str) -> Callable[..., Response]:
    @functools.wraps(view)
    def save(**arguments: Any) -> Response:
        subject, content, grid = view(**arguments)
        ending = f"{content}.{suffix}"
        if suffix == "csv":
            return attachment(files.write_csv(grid), CSV, subject, ending)
        return attachment(files.write_xlsx(grid, content.capitalize()), XLSX, subject, ending)

    save.__name__ = f"{view.__name__}_{suffix}"
    save.__doc__ = (view.__doc__ or "").replace(".", f" as .{suffix}.", 1)
    return save


def attachment(content: bytes, media_type: str, subject: str, ending: str) -> Response:
    """`subject` may be any user's text. Only its letters and digits reach the file's name."""
    plain = _stem(names.search_key(subject).encode("ascii", "ignore").decode())
    exact = quote(f"{_stem(subject)}-{ending}")
    disposition = f"attachment; filename=\"{plain}-{ending}\"; filename*=UTF-8''{exact}"
    headers = {"Content-Disposition": disposition, "X-Content-Type-Options": "nosniff"}
    return Response(content, headers=headers, mimetype=media_type)


def _stem(subject: str) -> str:
    return "-".join(re.findall(r"\w+", subject.lower()))[:_LONGEST_STEM].strip("-") or "qwixx"
