"""Damaged samples give records or a FileError. QWIXX_FUZZ_RUNS makes the search longer."""

import json
import os
import random
import re
from dataclasses import replace
from datetime import date

import pytest

from qwixx.rules import LAYOUTS, score_sheet
from qwixx.spreadsheets.formats import (
    AS_SEATED,
    FileError,
    Results,
    read_entrants,
    read_file,
    results_grid,
    write_csv,
)
from tests.support.files import WORKSHEET, sample, saved, unzipped, workbook, zipped

RUNS = int(os.environ.get("QWIXX_FUZZ_RUNS", "150"))
PADS = [None, *LAYOUTS.values()]
PIECES = [
    piece.encode()
    for piece in [
        *",;\t|\"'\r\n\0-−=+.²٣\ufeff\u200b\x1a\x85<>&{[",
        *("", "0", "1", "3", "5", "12", "-5", "99999", "1e999", "nan", "2 2", "2-3", "9" * 5000),
        *("sep=;\n", "Name", "Total", "red", "red red", "rows", "counts", "points", "total", "x"),
        *("Vorname", "Nr", "red_yellow", "lucky numbers", "locks", "evidence", "#REF!", "_x0000_"),
    ]
]
JSON_VALUES = [None, True, 0, -1, 2, 1.5, 1e308, "", "x", "1+", "\0", [], [1], {}, [{}], [{}, {}]]
EVERY_COLUMN = (
    b"round,table,number,player,red,yellow,green,blue,red_yellow,penalties,total,evidence,"
    b"lucky_numbers,locks,ended_early,ruling\n"
    b"1,1,4,Ana,2 3,7,,,,1,-1,rows,,red,yes,Late\n1,1,5,Ben,3,6,1,0,,0,,points,,,,\n"
    b"2,1,4,Ana,2 3,7,,,,1,-1,,,none,,\n2,1,5,Ben,,,,,,,70,total,,,,\n"
)
TEXTS = [EVERY_COLUMN, *map(sample, ["numbers.csv", "counts.csv", "points_german.csv"])]
SHAPES = [
    *map(sample, ["column-per-player.csv", "column-per-round.csv", "date-and-game.csv"]),
    b"Round,Date,Time,Layout,Rules,Ana,Ben\n1,5/1/26,7:30 pm,longo,official,70,60\n2,46095,,,,1,2",
]
BOOK = unzipped(saved(workbook(*(line.split(",") for line in EVERY_COLUMN.decode().splitlines()))))


def mangled(rng, data):
    tokens = re.findall(rb"\w+|.", data, re.DOTALL)
    for _ in range(rng.randint(1, 4)):
        start = rng.randrange(len(tokens) + 1)
        piece = rng.choice([rng.choice(PIECES), rng.choice(PIECES), rng.randbytes(1)])
        tokens[start : start + rng.choice([0, 1, 1, 1, 9])] = [piece]
    return b"".join(tokens)


def results_text(rng):
    return mangled(rng, rng.choice(TEXTS))


def club_text(rng):
    return mangled(rng, rng.choice(SHAPES))


def entrants_text(rng):
    return mangled(rng, rng.choice([sample("entrants.csv"), b"1. Ana\n2. Ben", b"Ana;1\nBen;2"]))


def workbook_file(rng):
    if rng.random() < 0.2:
        return mangled(rng, zipped(BOOK))
    part = rng.choice([WORKSHEET, WORKSHEET, rng.choice(sorted(BOOK))])
    # Changing only values and attributes keeps the XML sound, so the damage gets further in.
    value = rng.choice(list(re.finditer(rb'(?<==")[^"]+|(?<=>)[^<]+', BOOK[part])))
    content = BOOK[part][: value.start()] + rng.choice(PIECES) + BOOK[part][value.end() :]
    return zipped({**BOOK, part: content})


def bgstats_file(rng):
    if rng.random() < 0.2:
        return mangled(rng, sample("bgstats.json"))
    node = export = json.loads(sample("bgstats.json"))
    while True:
        key = rng.choice(list(node) if isinstance(node, dict) else range(len(node)))
        if not isinstance(node[key], dict | list) or rng.random() < 0.1:
            node[key] = rng.choice(JSON_VALUES)
            return json.dumps(export).encode()
        node = node[key]


def check(outcome, layout, ladder=False):
    """Messages can be sent, and tables can be judged, exported and read again."""
    assert all(problem.message.isprintable() for problem in outcome.problems)
    if isinstance(outcome, Results):
        for seat in (seat for table in outcome.tables for seat in table.seats if layout):
            score_sheet(seat.sheet, layout=layout)
        # As in a download, each has a table and a date.
        tables = [
            replace(table, played_at=table.played_at or date(2026, 1, 5))
            for table in outcome.tables
            if table.table != AS_SEATED
        ]
        grid = results_grid(tables, lambda _: layout)
        assert len(read_file(write_csv(grid), lambda _: layout, ladder=ladder).tables) == len(
            tables
        )


@pytest.mark.filterwarnings("ignore::UserWarning:openpyxl")
@pytest.mark.parametrize(
    "make", [results_text, club_text, entrants_text, workbook_file, bgstats_file]
)
def test_a_damaged_file_is_read_or_refused_and_nothing_else(make):
    refused = 0
    for seed in range(RUNS):
        rng = random.Random(seed)
        data, layout = make(rng), rng.choice(PADS)
        cells = rng.choice([None, None, "numbers", "counts", "points"])
        try:
            if make is entrants_text and seed % 2:
                check(read_entrants(data), layout)
            else:
                read = read_file(data, lambda _, layout=layout: layout, cells, ladder=seed % 3 == 0)
                check(read, layout, ladder=seed % 3 == 0)
        except FileError as error:
            refused += 1
            check(Results((), (error.problem,), None, ()), layout)
        except Exception as error:
            error.add_note(f"seed {seed}: {data[:2000]!r}")
            raise

    assert 0 < refused < RUNS
