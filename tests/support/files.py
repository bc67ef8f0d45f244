"""Small files to read, and short ways to say what came of them."""

import io
import zipfile
from pathlib import Path

import openpyxl
import pytest

from qwixx.rules import LAYOUTS
from qwixx.spreadsheets.formats import FileError, read_file, read_results

SAMPLES = Path(__file__).parents[1] / "data" / "files"
HEADER = "round,table,player,red,yellow,green,blue,penalties,total"
WORKSHEET = "xl/worksheets/sheet1.xml"


def sample(name):
    return (SAMPLES / name).read_bytes()


def classic(_round):
    return LAYOUTS["classic"]


def results(*lines, header=HEADER, layout="classic", cells=None):
    data = "\n".join([header, *lines]).encode()
    return read_results(data, lambda _: LAYOUTS.get(layout), cells)


def sheets(outcome):
    assert outcome.problems == ()
    return [seat.sheet for table in outcome.tables for seat in table.seats]


def faults(outcome):
    """Each problem as its code and cell, such as ("invalid_number", "D2")."""
    return [(p.code, f"{p.place.column or ''}{p.place.row or ''}") for p in outcome.problems]


def refusal(data):
    with pytest.raises(FileError) as caught:
        read_file(data, classic)
    return caught.value.problem


def workbook(*rows, title="Sheet"):
    book = openpyxl.Workbook()
    book.active.title = title
    for row in rows:
        book.active.append(row)
    return book


def saved(book):
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(parts, method=zipfile.ZIP_DEFLATED):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", method) as archive:
        for name, content in parts.items():
            archive.writestr(zipfile.ZipInfo(name), content, method, compresslevel=1)
    return out.getvalue()


def patched(data, old, new, part=WORKSHEET):
    parts = unzipped(data)
    assert old in parts[part]
    return zipped({**parts, part: parts[part].replace(old, new, 1)})
