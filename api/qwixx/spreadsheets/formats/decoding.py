"""Bytes to text, for files that do not say how they are encoded."""

import codecs
import re

from qwixx.spreadsheets.formats.grid import check_row_count
from qwixx.spreadsheets.formats.problems import FileError

# UTF-32 comes first, because its little-endian mark begins with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_LINE = re.compile(rb"[^\r\n]*[\r\n]*")
_DOS_END_OF_FILE = "\x1a"


def decode(data: bytes) -> str:
    try:
        text = _decode(data)
    except UnicodeDecodeError:
        raise _not_text() from None
    text = text.rstrip("\0" + _DOS_END_OF_FILE)
    if "\0" in text:
        raise _not_text()
    # Files that were joined keep their marks in the middle.
    return text.replace("\ufeff", "")


def _decode(data: bytes) -> str:
    if encoding := _wide_encoding(data):
        return data.decode(encoding)
    try:
        return data.decode()
    except UnicodeDecodeError:
        # Line by line, since rows added in another program may leave a file with both encodings.
        mended = bytearray()
        for number, line in enumerate(_LINE.finditer(data)):
            check_row_count(0, spanned=number)
            mended += _as_utf8(line[0])
        return mended.decode()


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows in the zero byte beside each digit, delimiter and Latin letter.
    start = data[:1000]
    even, odd = start[::2].count(0), start[1::2].count(0)
    if max(even, odd) * 4 > len(start):
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _as_utf8(line: bytes) -> bytes:
    try:
        line.decode()
    except UnicodeDecodeError:
        return line.removeprefix(codecs.BOM_UTF8).decode("cp1252").encode()
    return line


def _not_text() -> FileError:
    return FileError(
        "unsupported_format",
        "The file is neither a workbook nor text in UTF-8, UTF-16 or Windows-1252. "
        'Save it as "Excel Workbook (.xlsx)" or "CSV UTF-8".',
    )
