import zipfile

import pytest

from qwixx import limits
from qwixx.spreadsheets.formats import read_results
from tests.support.files import (
    WORKSHEET,
    classic,
    patched,
    refusal,
    sample,
    saved,
    unzipped,
    workbook,
    zipped,
)

TOTALS = b"round,table,player,total\n"
BOOK = saved(workbook(["round", "table", "player", "total"], [1, 1, "Ana", 7], [1, 1, "Ben", 8]))
END = b"</sheetData>"


@pytest.mark.parametrize(
    ("data", "named"),
    [
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600), ".xls"),
        (zipped({"mimetype": "spreadsheet", "content.xml": "<a/>"}), ".ods"),
        (zipped({"xl/workbook.bin": "x"}), ".xlsb"),
        (zipped({"results.csv": TOTALS}), "zip"),
        (b"%PDF-1.7\n", "PDF"),
        (b"<html><table>", "web page"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "UTF-8"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_another_format_is_named_with_how_to_save_it(data, named):
    problem = refusal(data)

    assert problem.code == "unsupported_format"
    assert named in problem.message
    assert '"CSV UTF-8"' in problem.message


REFUSED = {
    "no bytes": (lambda: b"", "empty_file"),
    "only blank rows": (lambda: b"\xef\xbb\xbf\r\n  \r\n", "empty_file"),
    "an empty workbook": (lambda: saved(workbook()), "empty_file"),
    "results without a header": (lambda: b"1,1,Ana,70\n1,1,Ben,60\n", "missing_header"),
    "results in French": (lambda: b"Manche,Jeu,Name,Cumul\n1,1,Ana,70\n", "missing_header"),
    "results with only spaces": (lambda: b"1 1 Ana 70\n1 1 Ben 60\n", "missing_header"),
    "a letter": (lambda: b"Subject: results\nSee the attachment\n", "missing_header"),
    "JSON in a code fence": (lambda: b"```\n" + sample("bgstats.json") + b"```", "damaged_file"),
    "half a workbook": (lambda: BOOK[: len(BOOK) // 2], "damaged_file"),
    "an endless cell": (lambda: TOTALS + b"x" * 200_000, "damaged_file"),
    "a row of endless cells": (lambda: TOTALS + b'"a\n",' * 50_000, "damaged_file"),
    "endless JSON": (lambda: b"[" + b"{}," * 500_000 + b"{}]", "file_too_large"),
    "an endless tag": (
        lambda: patched(BOOK, END, b'<row a="' + b"a" * 600_000 + b'"/>' + END),
        "file_too_large",
    ),
    "too many bytes": (lambda: bytes(limits.IMPORT_BYTES + 1), "file_too_large"),
    "too many rows": (lambda: TOTALS + b"1,1,A,7\n" * 2 * limits.IMPORT_ROWS, "too_many_rows"),
    "too many columns": (lambda: TOTALS + b"," * limits.IMPORT_COLUMNS + b"x", "too_many_columns"),
    "a workbook that unpacks to too much": (
        lambda: zipped({**unzipped(BOOK), WORKSHEET: bytes(limits.IMPORT_UNPACKED_BYTES)}),
        "file_too_large",
    ),
    "a workbook packed in a way that has no bound": (
        lambda: zipped(unzipped(BOOK), zipfile.ZIP_BZIP2),
        "damaged_file",
    ),
    "too many rows in a workbook": (
        lambda: patched(BOOK, END, b"<row><c><v>1</v></c></row>" * 2 * limits.IMPORT_ROWS + END),
        "too_many_rows",
    ),
    "a row far beyond any spreadsheet": (
        lambda: patched(BOOK, END, b'<row r="9000000000"><c><v>1</v></c></row>' + END),
        "too_many_rows",
    ),
    "too many columns in a workbook": (
        lambda: patched(BOOK, END, b'<row><c r="ZZ4"><v>1</v></c></row>' + END),
        "too_many_columns",
    ),
    "an endless row": (
        lambda: patched(BOOK, END, b"<row>" + b"<c/>" * 150_000 + b"</row>" + END),
        "file_too_large",
    ),
    "endless styles": (
        lambda: patched(BOOK, b"</cellXfs>", b"<xf/>" * 150_000 + b"</cellXfs>", "xl/styles.xml"),
        "file_too_large",
    ),
    "rows out of order": (lambda: patched(BOOK, b'<row r="3"', b'<row r="1"'), "damaged_file"),
    "XML entities": (
        lambda: patched(BOOK, b"<worksheet", b'<!DOCTYPE w [<!ENTITY a "b">]><worksheet'),
        "damaged_file",
    ),
    "broken JSON": (lambda: b'{"games": [', "damaged_file"),
    "other JSON": (lambda: b'[{"round": 1}]', "unsupported_format"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_file_that_cannot_be_read_is_refused_with_the_cause(case):
    make, code = REFUSED[case]

    assert refusal(make()).code == code


def test_a_file_of_exactly_the_most_rows_is_read(monkeypatch):
    monkeypatch.setattr(limits, "IMPORT_ROWS", 4)
    data = b"Title\n" + TOTALS + b"1,1,A,7\n1,1,B,7\n\n1,1,C,7\n1,1,D,7\n"

    assert len(read_results(data, classic).tables[0].seats) == 4
    assert refusal(data + b"1,1,E,7\n").code == "too_many_rows"
