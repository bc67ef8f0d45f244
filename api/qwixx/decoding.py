"""Turns a file's bytes into text, in the encoding that is named or else the one chardet finds."""

import codecs
from contextlib import suppress
from typing import NamedTuple

import chardet

from qwixx.languages import gettext

# With Mac Roman among these, some Windows files would be misread. So callers name any other.
# Without ASCII, which is part of UTF-8, a file that has no accents would be called Windows-1252.
_DETECTED = (
    *("ascii", "utf-8", "utf-8-sig", "cp1252"),
    *("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
)
# Python counts these as text encodings, but no file is saved in them, and some are very slow.
_NOT_FOR_FILES = ("charmap", "idna", "punycode", "raw-unicode-escape", "unicode-escape", "utf-7")
# A byte order mark stays in the middle of files that were joined, and DOS ends a file with Ctrl-Z.
_MARK, _PADDING = "\ufeff", "\0\x1a"


class EncodingError(ValueError):
    """There is no such encoding, or the file is not text in it."""


class Decoded(NamedTuple):
    text: str
    encoding: str


def encoding_named(name: str) -> str:
    """Give the standard name of a text encoding, such as "cp1252" for "Windows-1252"."""
    with suppress(LookupError, ValueError):
        "".encode(name)  # Refuses codecs such as zlib, which `lookup` knows too.
        if (standard := codecs.lookup(name).name) not in _NOT_FOR_FILES:
            return standard
    raise EncodingError(
        gettext("Must name a text encoding, such as utf-8, windows-1250 or mac-roman.")
    )


def decode(data: bytes, encoding: str | None = None) -> Decoded:
    """Decode a file, or raise EncodingError. `encoding` is a name from `encoding_named`."""
    used = encoding or _detect(data)
    if used:
        with suppress(UnicodeError):
            text = data.decode(used).rstrip(_PADDING).replace(_MARK, "")
            if "\0" not in text:
                return Decoded(text, used)
    if encoding:
        raise EncodingError(
            gettext(
                'The file is not text in %(encoding)s. Name another with the option "encoding", '
                "or leave that out.",
                encoding=encoding,
            )
        )
    raise EncodingError(
        gettext(
            "The file does not look like text in UTF-8, UTF-16 or Windows-1252. Save a "
            'spreadsheet as "CSV UTF-8", or name the encoding with the option "encoding", such as'
            " mac-roman."
        )
    )


def _detect(data: bytes) -> str | None:
    # chardet would stop after 200 kB, and the first accent may be in the last row.
    return chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=_DETECTED, compat_names=False
    )["encoding"]
