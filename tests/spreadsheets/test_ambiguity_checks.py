import pytest

from qwixx.spreadsheets.formats import read_results
from tests.support.files import HEADER, classic, faults, results, saved, sheets, workbook

TOTALS = "round,table,player,total"


@pytest.mark.parametrize(
    ("columns", "scores", "cell"),
    [
        ("Punkte,Gesamt", ["40,40", "38,38", "50,90", "60,98"], "D1"),
        ("Summe,Fehlwürfe,Ergebnis", ["80,2,70", "43,1,38", "9,0,9", "8,0,8"], "F1"),
        ("Score,Total points", ["70,5", "38,1", "9,5", "8,1"], "D1"),
    ],
    ids=["a running sum", "a sum before penalties", "placement points"],
)
def test_two_columns_that_could_be_the_score_are_not_chosen_between(columns, scores, cell):
    seats = ("1,1,Ana", "1,1,Ben", "2,1,Ana", "2,1,Ben")
    lines = map(",".join, zip(seats, scores, strict=True))

    outcome = results(*lines, header=f"round,table,name,{columns}")

    assert (faults(outcome), outcome.tables) == ([("duplicate_column", cell)], ())


def test_a_second_total_does_no_harm_if_it_agrees_is_text_or_stands_beside_colors():
    alone = results("1,1,Ana,70,70", "1,1,Ben,38,lost", header=f"{TOTALS},result")
    beside = results("1,1,Ana,2,3,4,5,0,34,90", "1,1,Ben,2,3,4,5,0,34,80", header=f"{HEADER},sum")

    assert [sheet.total for sheet in sheets(alone)] == [70, 38]
    assert [sheet.claimed for sheet in sheets(beside)] == [{"total": 34}] * 2


def test_a_count_of_the_rows_is_not_taken_for_entrant_numbers():
    lines = ("1,1,1,Ana,7", "2,1,1,Ben,8", "3,2,1,Ana,9")
    header = f"Number,{TOTALS}"

    assert faults(results(*lines, "4,2,1,Ben,6", header=header)) == [("number_mismatch", "A4")]
    assert faults(results(*lines, "2,2,1,Ben,6", header=header)) == []


def test_two_groups_on_two_worksheets_do_not_become_one_table():
    book = workbook(TOTALS.split(","), [1, 1, "Ana", 7], [1, 1, "Ben", 8], title="Adults")
    children = book.create_sheet("Children")
    for row in (TOTALS.split(","), [1, 1, "Cy", 7], [1, 1, "Di", 8]):
        children.append(row)

    (problem,) = read_results(saved(book), classic).problems

    assert (problem.code, problem.place.worksheet) == ("split_table", "Children")
    assert "worksheet Adults, row 3" in problem.message


def test_a_header_may_interrupt_a_table_but_not_begin_it_again():
    first, second = ("1,1,Ana,7", "1,1,Ben,8"), (TOTALS, "1,1,Cy,7", "1,1,Di,8")

    assert len(sheets(results(*first, *second, header=TOTALS))) == 4
    assert faults(results(*first, "Group B", *second, header=TOTALS)) == [("split_table", "B6")]
