"""What kind of file this is, by its content: media types and extensions are often wrong."""

import re
from typing import NamedTuple

from qwixx import decoding
from qwixx.languages import gettext, gettext_noop, translate
from qwixx.spreadsheets.formats.csv_text import read_csv
from qwixx.spreadsheets.formats.grid import Worksheet, check_size
from qwixx.spreadsheets.formats.problems import FileError
from qwixx.spreadsheets.formats.xlsx_reading import other_format, read_xlsx

_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": gettext_noop(
        "This is an old Excel file (.xls) or a workbook with a password, which cannot be imported."
    ),
    b"%PDF-": gettext_noop("This is a PDF document, which cannot be imported."),
    b"{\\rtf": gettext_noop("This is a rich text document, which cannot be imported."),
}
_JSON = re.compile(r'\s*(?:\{\s*["}]|\[\s*[{\[\]])')
# Recognize an export with text pasted above it too, so that it is refused as broken JSON.
_BG_STATS = re.compile(r'"playerScores" ?: ?\[')
_MARKUP = re.compile(r"\s*<(?:\?xml|!doctype|html|table)", re.IGNORECASE)


class Sniffed(NamedTuple):
    content: list[Worksheet] | str
    """A spreadsheet's worksheets that are not empty, or the text of a JSON file."""
    encoding: str | None
    """What the text was read as. A workbook has none."""


def sniff(data: bytes, encoding: str | None = None) -> Sniffed:
    """Open a file. Text is read in `encoding`, or without one in the encoding that is detected."""
    check_size(data)
    for start, refusal in _OTHER_FORMATS.items():
        if data.startswith(start):
            raise other_format(translate(refusal))
    if data.startswith(_ZIP):
        return Sniffed(_filled(read_xlsx(data)), None)
    try:
        text, encoding = decoding.decode(data, encoding)
    except decoding.EncodingError as error:
        raise FileError("unsupported_format", str(error)) from None
    if _JSON.match(text) or _BG_STATS.search(text):
        return Sniffed(text, encoding)
    if _MARKUP.match(text):
        raise other_format(gettext("This is a web page or an XML file, which cannot be imported."))
    return Sniffed(_filled([read_csv(text)]), encoding)


def _filled(worksheets: list[Worksheet]) -> list[Worksheet]:
    if not any(worksheets):
        raise FileError("empty_file", gettext("The file is empty."))
    return [worksheet for worksheet in worksheets if worksheet]
