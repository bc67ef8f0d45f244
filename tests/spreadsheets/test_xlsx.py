import datetime
import io

import openpyxl
import pytest

from qwixx.rules import Tally
from qwixx.spreadsheets.formats import Grid, Place, read_results, write_xlsx
from tests.support.files import (
    HEADER,
    classic,
    faults,
    patched,
    sample,
    saved,
    sheets,
    unzipped,
    workbook,
    zipped,
)

TOTALS = ["Round", "Table", "Player", "Total"]
ANA, BEN = [1, 1, "Ana", 70], [1, 1, "Ben", 60]


def read(data):
    return read_results(data, classic)


def with_formula(stored):
    data = saved(workbook([*TOTALS, "Penalties"], [*ANA, "=1+1"], BEN))
    formula = unzipped(data)["xl/worksheets/sheet1.xml"].split(b'<c r="E2"')[1].split(b"</c>")[0]
    return patched(data, formula, stored)


def test_a_workbook_reads_like_the_same_rows_as_csv():
    lines = [line.split(",") for line in sample("numbers.csv").decode().splitlines()]
    rows = [[float(c) if c.lstrip("-").isdigit() else c for c in line] for line in lines]

    assert read(saved(workbook(["Cup"], [], *rows))) == read(sample("numbers.csv"))


@pytest.mark.filterwarnings("ignore::UserWarning:openpyxl")
def test_a_workbook_with_shared_strings_rich_text_merges_and_sums_is_read():
    assert read(sample("counts.xlsx")) == read(sample("counts.csv"))


def test_a_list_that_excel_made_a_date_or_a_decimal_is_reported():
    book = workbook(
        HEADER.split(","),
        [1, 1, "Ana", datetime.date(2024, 2, 3), "4 5", None, None, 0],
        [1, 1, "Ben", "2 3", 2.3, datetime.time(12, 11), None, 0],
    )

    assert faults(read(saved(book))) == [
        ("date_cell", "D2"),
        ("invalid_number", "E3"),
        ("date_cell", "F3"),
    ]


@pytest.mark.parametrize(
    ("stored", "penalties"),
    [
        (b"><f>1+1</f><v>2</v>", 2),
        (b"><f>0.1*20</f><v>2.0000000000000004</v>", 2),
        (b' t="str"><f>""</f><v></v>', None),
    ],
)
def test_a_formula_counts_as_its_stored_value(stored, penalties):
    assert sheets(read(with_formula(stored)))[0] == Tally(total=70, penalties=penalties)


@pytest.mark.parametrize(
    ("stored", "code"),
    [
        (b"><f>1+1</f>", "formula_without_value"),
        (b"><f>1+1</f><v/>", "formula_without_value"),
        (b' t="e"><f>1/0</f><v>#DIV/0!</v>', "error_cell"),
    ],
)
def test_a_formula_without_a_usable_value_does_not_pass_for_a_blank(stored, code):
    assert faults(read(with_formula(stored))) == [(code, "E2")]


@pytest.mark.parametrize("flag", [b'"1"', b'"true"'])
def test_the_zeros_of_a_workbook_that_asks_to_be_recalculated_are_no_scores(flag):
    data = patched(sample("uncomputed.xlsx"), b'OnLoad="1"', b"OnLoad=" + flag, "xl/workbook.xml")

    assert faults(read(data)) == [("formula_without_value", "D2"), ("formula_without_value", "D3")]


def test_a_zero_that_was_computed_is_a_score():
    zeros = sample("uncomputed.xlsx")
    settled = patched(zeros, b' fullCalcOnLoad="1"', b"", "xl/workbook.xml")
    beside_a_value = patched(zeros, b"40+30</f><v>0<", b"40+30</f><v>70<")

    assert [sheet.total for sheet in sheets(read(settled))] == [0, 0]
    assert [sheet.total for sheet in sheets(read(beside_a_value))] == [70, 0]


def test_dates_and_formulas_in_other_columns_do_no_harm():
    book = workbook([*TOTALS, "Date"], [*ANA, datetime.date(2024, 3, 9), "=D2*2"], BEN)

    assert [sheet.total for sheet in sheets(read(saved(book)))] == [70, 60]


def test_each_visible_worksheet_of_results_is_read_and_the_others_are_named():
    book = workbook(["Rank", "Name", "Total"], [1, "Ana", 140], title="Standings")
    for number, title in enumerate(["Morning", "Evening", "Draft"], 1):
        sheet = book.create_sheet(title)
        for row in (TOTALS, [number, *ANA[1:]], [number, *BEN[1:]]):
            sheet.append(row)
    book["Draft"].sheet_state = "hidden"
    book.create_sheet("Empty")

    outcome = read(saved(book))

    assert [table.round for table in outcome.tables] == [1, 2]
    assert outcome.tables[1].locate("/sheets/1/total") == Place(3, "D", "Evening")
    assert outcome.skipped_worksheets == ("Standings",)


def test_a_cell_merged_downwards_counts_for_each_of_its_rows():
    book = workbook([*TOTALS, "Penalties"], [*ANA, 1], [None, None, "Ben"], [1, 1, "Cy", 3])
    for cells in ("A2:A3", "B2:B3", "D2:D3", "E2:E3"):
        book.active.merge_cells(cells)

    tied = Tally(total=70, penalties=1)
    assert sheets(read(saved(book))) == [tied, tied, Tally(total=3)]


def test_a_header_of_two_rows_with_merged_cells_is_read():
    book = workbook(
        ["Round", "Table", "Player", "Crosses", None, None, None, "Penalties", "Total"],
        [None, None, None, "Red", "Yellow", "Green", "Blue"],
        [1, 1, "Ana", 2, 3, 4, 5, 0, 34],
        [1, 1, "Ben", 2, 3, 4, 7, 0, 47],
    )
    for cells in ("A1:A2", "B1:B2", "C1:C2", "D1:G1", "H1:H2", "I1:I2"):
        book.active.merge_cells(cells)

    assert [sheet.counts["blue"] for sheet in sheets(read(saved(book)))] == [5, 7]


@pytest.mark.parametrize("size", [b"A1", b"A1:B2", b"C3:XFD1048576"])
def test_the_size_that_a_worksheet_declares_is_not_believed(size):
    data = saved(workbook(TOTALS, ANA, BEN))

    assert read(patched(data, b"A1:D3", size)) == read(data)


def test_a_worksheet_is_found_wherever_another_program_stores_it():
    data = saved(workbook(TOTALS, ANA, BEN))
    old, new = "worksheets/sheet1.xml", "data.xml"
    moved = {
        name.replace(old, new): content.replace(old.encode(), new.encode())
        for name, content in unzipped(data).items()
    }

    assert read(zipped(moved)) == read(data)


def test_formatting_far_from_the_results_counts_against_no_limit():
    book = workbook(TOTALS, ANA, BEN)
    book.active["XFD1"].number_format = book.active["A900000"].number_format = "@"

    assert len(sheets(read(saved(book)))) == 2


def test_a_written_workbook_keeps_text_as_text_under_a_bold_frozen_header():
    values = ["=1+1", "007", "#N/A", -5, 0.25, None, "A rather long name, as they go"]
    grid = Grid(list("abcdefg"), [values], text_columns=["f"])

    sheet = openpyxl.load_workbook(io.BytesIO(write_xlsx(grid, "Standings")))["Standings"]

    assert [cell.value for cell in sheet[2]] == values
    assert [cell.data_type for cell in sheet[2]][:5] == ["s", "s", "s", "n", "n"]
    assert (sheet.freeze_panes, sheet["G1"].font.bold) == ("A2", True)
    assert sheet.column_dimensions["G"].width > len(values[-1])
    assert sheet.column_dimensions["F"].number_format == "@"


def test_characters_that_xml_cannot_hold_are_escaped():
    data = write_xlsx(Grid(["name"], [["a\x01b\ud800"]]))

    assert openpyxl.load_workbook(io.BytesIO(data)).active["A2"].value == "a_x0001_b?"


def test_features_that_openpyxl_does_not_know_print_no_warning(recwarn):
    unknown = b'<extLst><ext uri="{0}"/></extLst></worksheet>'
    book = workbook(["round", "table", "player", "total"], [1, 1, "Ana", 7], [1, 1, "Ben", 8])

    outcome = read_results(patched(saved(book), b"</worksheet>", unknown), classic)

    assert len(outcome.tables) == 1
    assert [each for each in recwarn if each.category is UserWarning] == []
