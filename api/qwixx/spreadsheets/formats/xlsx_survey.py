"""Checks a workbook against the limits in one streaming pass, before openpyxl loads it.

openpyxl builds each row, and most other parts, whole in memory, so their size is checked here.
Its read-only mode also hides merged cells and formulas without a value; those are noted here.
"""

import re
import zipfile
from dataclasses import dataclass, field
from xml.sax.handler import ContentHandler
from xml.sax.xmlreader import AttributesImpl

import defusedxml.expatreader
from openpyxl.utils import coordinate_to_tuple, range_boundaries

from qwixx import languages, limits
from qwixx.languages import gettext
from qwixx.spreadsheets.formats import grid
from qwixx.spreadsheets.formats.problems import FileError, Place

_CHUNK = 256 * 1024
_ROW_ATTRIBUTES = 500_000
_ELEMENTS_HELD = 100_000
"""Elements outside rows and shared strings, or within any single one of them."""
_STREAMED = re.compile(r"xl/(worksheets/[^/]+|sharedStrings)\.xml", re.IGNORECASE)
_NEVER_LOADED = re.compile(
    r"xl/(calcChain\.xml|(pivotCache|externalLinks|revisions|media|theme)/.*)"
)


@dataclass(slots=True)
class Survey:
    """What one worksheet holds. Rows and columns count from 1."""

    last_row: int = 0
    last_column: int = 0
    uncomputed: set[tuple[int, int]] = field(default_factory=set)
    zero_formulas: set[tuple[int, int]] = field(default_factory=set)
    has_computed_formula: bool = False
    """Whether any formula holds a value other than 0."""
    merged_down: dict[tuple[int, int], int] = field(default_factory=dict)
    """From a merged range's first cell to its last row."""


def survey(archive: zipfile.ZipFile) -> dict[str, Survey]:
    """Survey each part, by its name in the archive."""
    parts = archive.infolist()
    # zipfile stops unpacking a part at its declared size, so a false size gains nothing.
    if sum(part.file_size for part in parts) > limits.IMPORT_UNPACKED_BYTES:
        raise FileError(
            "file_too_large",
            gettext(
                "A workbook may unpack to at most %(most)s bytes. Copy the rows to be imported "
                "into a new one, or save them as CSV.",
                most=languages.number(limits.IMPORT_UNPACKED_BYTES),
            ),
        )
    if len(parts) > limits.IMPORT_WORKBOOK_PARTS:
        raise _too_complex()
    if any(part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in parts):
        raise ValueError("workbooks are deflated, and other methods unpack without a bound")
    surveyor = _Surveyor()
    surveys = {
        part.filename: surveyor.read(archive, part)
        for part in parts
        if part.filename.endswith((".xml", ".rels")) and not _NEVER_LOADED.fullmatch(part.filename)
    }
    # A program that cannot compute formulas writes 0 for each, and leaves them to the spreadsheet.
    for found in surveys.values():
        if surveyor.asks_for_recalculation and not found.has_computed_formula:
            found.uncomputed |= found.zero_formulas
    return surveys


def _too_complex() -> FileError:
    return FileError(
        "file_too_large",
        gettext(
            "The workbook holds too many cells, styles or other parts. Copy the rows to be "
            "imported into a new one, or save them as CSV."
        ),
    )


class _Surveyor(ContentHandler):
    """Counts across all parts, so that limits cannot be dodged by spreading the load."""

    def __init__(self) -> None:
        super().__init__()
        self.elements = self.held = self.row_attributes = 0
        self.filled_rows = self.spanned_rows = 0
        self.asks_for_recalculation = False

    def read(self, archive: zipfile.ZipFile, part: zipfile.ZipInfo) -> Survey:
        self.found = Survey()
        self.streamed = bool(_STREAMED.fullmatch(part.filename))
        self.held_before = self.held
        self.row = self.column = 0
        self.reference = self.tag = ""
        self.has_value = self.has_formula = self.is_text = self.is_nonzero = False
        parser = defusedxml.expatreader.create_parser(forbid_dtd=True)
        parser.setContentHandler(self)
        with archive.open(part) as stream:
            while chunk := stream.read(_CHUNK):
                # Check the size here, as the parser builds a whole tag or text before it calls a
                # handler.
                if len(chunk) == _CHUNK and b"<" not in chunk:
                    raise _too_complex()
                parser.feed(chunk)
        parser.close()
        self.spanned_rows += self.found.last_row
        grid.check_row_count(self.filled_rows, self.spanned_rows)
        return self.found

    def startElement(self, name: str, attrs: AttributesImpl) -> None:
        self.tag = tag = name.rpartition(":")[2]
        self.elements += 1
        self.held += 1 + len(attrs) // 10
        if self.elements > limits.IMPORT_WORKBOOK_ELEMENTS or self.held > _ELEMENTS_HELD:
            raise _too_complex()
        if tag == "c":
            self.column += 1
            self.reference = attrs.get("r", "")
            self.has_value = self.has_formula = self.is_nonzero = False
            self.is_text = attrs.get("t") == "str"
        elif tag == "f":
            self.has_formula = True
        elif tag in ("row", "si"):
            self.held_before = self.held - 1
            if tag == "row":
                self._start_row(attrs)
        elif tag == "mergeCell":
            self._note_merge(attrs["ref"])
        elif tag == "calcPr":
            self.asks_for_recalculation = attrs.get("fullCalcOnLoad") in ("1", "true")

    def characters(self, content: str) -> None:
        if self.tag in ("v", "t"):
            self.has_value = True
            self.is_nonzero = self.is_nonzero or bool(content.strip("0. \n"))

    def endElement(self, name: str) -> None:
        self.tag = ""
        tag = name.rpartition(":")[2]
        if tag in ("row", "si") and self.streamed:
            self.held = self.held_before
        # A formula whose value is the empty text looks blank, and is.
        elif tag == "c" and (self.has_value or (self.has_formula and not self.is_text)):
            self._note_filled_cell()

    def _start_row(self, attrs: AttributesImpl) -> None:
        number = int(float(attrs.get("r", "0"))) or self.row + 1
        if number <= self.row:
            raise ValueError("openpyxl would drop a row that is out of order")
        self.row, self.column = number, 0
        # openpyxl keeps these after it has dropped the row.
        self.row_attributes += len(attrs)
        if self.row_attributes > _ROW_ATTRIBUTES:
            raise _too_complex()

    def _note_filled_cell(self) -> None:
        if self.reference:
            self.column = coordinate_to_tuple(self.reference)[1]
        if self.column > limits.IMPORT_COLUMNS:
            raise grid.too_many_columns(Place(self.row))
        if self.row > self.found.last_row:
            self.found.last_row = self.row
            self.filled_rows += 1
            grid.check_row_count(self.filled_rows)
        self.found.last_column = max(self.found.last_column, self.column)
        if not self.has_value:
            self.found.uncomputed.add((self.row, self.column))
        elif self.has_formula and self.is_nonzero:
            self.found.has_computed_formula = True
        elif self.has_formula:
            self.found.zero_formulas.add((self.row, self.column))

    def _note_merge(self, reference: str) -> None:
        left, top, _, bottom = range_boundaries(reference)
        if left and top and bottom and bottom > top:
            self.found.merged_down[top, left] = bottom
