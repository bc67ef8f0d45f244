import csv
import io

import pytest

from qwixx.rules import Sheet, Tally
from qwixx.spreadsheets.formats import Grid, read_results, write_csv
from tests.support.files import classic, faults, refusal, results, sample, sheets

CLEAN = sample("numbers.csv").decode()
TOTALS = "round,table,player,total"


def rewritten(change, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(change(row) for row in csv.reader(io.StringIO(CLEAN)))
    return out.getvalue()


def headed(header):
    return header + CLEAN[CLEAN.index("\n") :]


SAVED_AS = {
    "semicolons": CLEAN.replace(",", ";").encode(),
    "tabs": CLEAN.replace(",", "\t").encode(),
    "a sep line": b"sep=;\r\n" + CLEAN.replace(",", ";").encode(),
    "a mark and a sep line": ("sep=,\n" + CLEAN).encode("utf-8-sig"),
    "Unicode text": CLEAN.replace(",", "\t").encode("utf-16"),
    "UTF-16 without a mark": CLEAN.encode("utf-16-le"),
    "big-endian UTF-16": CLEAN.encode("utf-16-be"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "decomposed accents": CLEAN.replace("ü", "u\u0308").encode(),
    "CRLF": CLEAN.replace("\n", "\r\n").encode(),
    "CR": CLEAN.replace("\n", "\r").encode(),
    "a DOS ending": CLEAN.encode() + b"\x1a",
    "a title": ("Spring cup; hall 2; final; results\n\n" + CLEAN).encode(),
    "blank rows": CLEAN.replace("\n", "\n\n,,,\n").encode(),
    "a footer": (CLEAN + "Total,,,,,,,12,109\n,,Average,,,,,2,18.2\nTyped by Ben\n").encode(),
    "two files joined": CLEAN.replace("2,1,Ana", f"\ufeff{CLEAN.split()[0]}\n2,1,Ana").encode(),
    "reordered columns": rewritten(reversed).encode(),
    "extra columns": rewritten(lambda row: ["", *row, "note"]).encode(),
    "every cell quoted": rewritten(list, quoting=csv.QUOTE_ALL).encode(),
    "padded cells": rewritten(lambda row: [f" {cell}\xa0" for cell in row]).encode(),
    "commas in lists": CLEAN.replace(",", ";").replace("2 3 6 8", "2,3, 6,8").encode(),
    "hyphens in lists": CLEAN.replace("2 3 6 8", "2-3-6-8").encode(),
    "decimal points": CLEAN.replace(",67", ",67.0").replace(",7,", ",7.00,").encode(),
    "decimal commas": CLEAN.replace(",67", ',"67,0"').replace(",7,", ',"7,0",').encode(),
    "a typographic minus": CLEAN.replace("-13", "−13").replace("-2", "– 2").encode(),
    "accounting negatives": CLEAN.replace("-13", "(13)").encode(),
    "labelled rounds": CLEAN.replace("2,1,Ana", "Round 2,T1,Ana").encode(),
    "a banner for a round": CLEAN.replace("2,1,Ana", "2. Runde\n,1,Ana").encode(),
    "zero for no crosses": CLEAN.replace("9,,1", "9,0,1").replace("6,,12", "6,-,12").encode(),
    "capitals": headed(
        "ROUND,TABLE NO.,PLAYER,RED,YELLOW,GREEN,BLUE,PENALTIES (-5),TOTAL"
    ).encode(),
    "German": headed("Runde,Tisch,Name,Rot,Gelb,Grün,Blau,Fehlwürfe,Summe").encode(),
    "Danish": headed("Runde,Bord,Navn,Rød,Gul,Grøn,Blå,Fejlkast,I alt").encode("cp1252"),
    "Dutch": headed("Ronde,Tafel,Speler,Rood,Geel,Groen,Blauw,Mislukte worpen,Totaal").encode(),
}


def test_a_clean_file_gives_its_tables():
    outcome = read_results(CLEAN.encode(), classic)

    assert [(t.round, t.table, [s.player for s in t.seats]) for t in outcome.tables] == [
        (1, 1, ["Ana", "Jörg Müller"]),
        (1, 2, ["Søren", "Zoë"]),
        (2, 1, ["Ana", "Søren"]),
    ]
    rows = {"red": (4, 5), "yellow": (7,), "green": (12, 10, 9), "blue": ()}
    assert sheets(outcome)[1] == Sheet(rows, 1, claimed={"total": 5})


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_file_as_people_save_it_reads_like_the_clean_one(form):
    assert read_results(SAVED_AS[form], classic) == read_results(CLEAN.encode(), classic)


def test_a_file_from_a_german_excel_is_read():
    outcome = read_results(sample("points_german.csv"), classic)

    points = {"red": 6, "yellow": 3, "green": 3, "blue": 6}
    assert sheets(outcome)[2] == Tally(points=points, penalties=4, claimed={"total": -2})
    assert [(t.round, t.table) for t in outcome.tables] == [(1, 1), (1, 2), (2, 1)]


def test_rows_are_numbered_as_a_spreadsheet_shows_them():
    header = f"sep=,\nTitle\n\n{TOTALS},notes"
    outcome = results('1,1,Ana,70,"two\nlines"', "", "1,1,Ben,lots", header=header)

    assert faults(outcome) == [("invalid_number", "D6")]


def test_an_unquoted_comma_is_reported_before_it_shifts_a_score():
    outcome = results("1,1,Ana,2,3,4,5,6,0,40", "1,1,Ben,2,3,4,5,0,34")

    assert faults(outcome) == [("extra_cells", "J2")]


def test_a_row_that_is_cut_off_does_not_pass_for_empty_colors():
    assert faults(results("1,1,Ana,2,3,4,5,0,34", "1,1,Ben,2,3")) == [("missing_cells", "3")]


def test_a_quote_that_is_never_closed_cannot_swallow_rows():
    problem = refusal(f'{TOTALS},notes\n1,1,Ana,7\n1,1,Ben,8,"late\n1,1,Cy,9\n'.encode())

    assert (problem.code, problem.place.row) == ("damaged_file", 3)


def test_two_stray_quotes_do_not_make_one_name_of_two_rows():
    outcome = results('1,1,"Ana,7', '1,1,Ben",8', "1,1,Cy,9", header=TOTALS)

    assert faults(outcome) == [("invalid_text", "C2")]


def test_a_failed_lookup_is_not_a_player():
    assert faults(results("1,1,#N/A,7", "1,1,Ben,8", header=TOTALS)) == [("error_cell", "C2")]


def test_csv_is_written_for_excel():
    grid = Grid(["name", "total", "share"], [["Zoë, Z", -5, 0.25], ['A "B"', None, 1.0]])

    expected = '\ufeffname,total,share\r\n"Zoë, Z",-5,0.25\r\n"A ""B""",,1.0\r\n'
    assert write_csv(grid) == expected.encode()


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("=1+1", "'=1+1"),
        ("-5", "'-5"),
        ("+45", "'+45"),
        ("@ana", "'@ana"),
        (" =1", "' =1"),
        ("'=1", "''=1"),
        ("a;=1+1", "a;'=1+1"),
        ("#N/A", "'#N/A"),
        ("'t Hart", "'t Hart"),
        ("Anne-Marie", "Anne-Marie"),
    ],
)
def test_text_that_excel_would_run_is_guarded_and_other_text_is_left_alone(text, written):
    assert write_csv(Grid(["name"], [[text]])).decode("utf-8-sig") == f"name\r\n{written}\r\n"
