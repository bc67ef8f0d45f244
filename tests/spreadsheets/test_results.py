import pytest

from qwixx.limits import IMPORT_PROBLEMS
from qwixx.rules import score_sheet
from qwixx.spreadsheets.formats import Place, read_results
from tests.support.files import HEADER, classic, faults, results, sample

TOTALS = "round,table,player,total"
BEN = "1,1,Ben,2,3,4,5,0,34"


def seating(outcome):
    assert outcome.problems == ()
    return [(t.round, t.table, *(seat.player for seat in t.seats)) for t in outcome.tables]


def test_rows_sorted_by_player_still_form_their_tables():
    outcome = results("2,1,Ana,1", "1,1,Ana,2", "2,1,Ben,3", "1,1,Ben,4", header=TOTALS)

    assert seating(outcome) == [(1, 1, "Ana", "Ben"), (2, 1, "Ana", "Ben")]


def test_a_new_round_does_not_inherit_the_last_table():
    outcome = results("1,4,Ana,1", ",,Ben,2", "2,,Ana,3", ",,Ben,4", header=TOTALS)

    assert faults(outcome) == [("missing_table", "B4")]


def test_rows_below_a_note_do_not_inherit_the_round_above_it():
    outcome = results("1,1,Ana,1", ",,Ben,2", "Final", ",2,Ana,3", ",,Ben,4", header=TOTALS)

    assert faults(outcome) == [("missing_round", "A5")]


def test_a_note_in_any_column_ends_a_table():
    lines = ("May,1,1,Ana,1", ",,,Ben,2", "Table 2", ",,,Cy,3", ",,,Di,4")

    assert faults(results(*lines, header=f"month,{TOTALS}")) == [("missing_table", "C5")]


@pytest.mark.parametrize(
    "row", [",,Tischsumme,108", ",,Mittelwert,54", ",,Subtotal:,108", "1,1,Total,108", "1,1,–,0"]
)
def test_a_row_of_sums_or_an_empty_seat_is_no_player(row):
    outcome = results("1,1,Ana,70", ",,Ben,38", row, header=TOTALS)

    assert seating(outcome) == [(1, 1, "Ana", "Ben")]


def test_spare_rows_whose_formulas_give_zero_are_blank():
    outcome = results("1,1,Ana,2,3,4,5,0,34", ",,,,,,,,0", BEN, "1,2,,,,,,,0", ",,0,,,,,,0")

    assert seating(outcome) == [(1, 1, "Ana", "Ben")]


def test_a_lone_total_of_zero_still_needs_its_name():
    outcome = results("1,1,Ana,70", ",,Ben,38", ",,,0", header=TOTALS)

    assert faults(outcome) == [("missing_player", "C4")]


@pytest.mark.parametrize(
    ("line", "code", "cell"),
    [
        ("1,1,Ana,lots,3,4,5,0,", "invalid_number", "D2"),
        ("1,1,Ana,2-5 8,3,4,5,0,", "invalid_number", "D2"),
        ("1,1,Ana,2,2.3,4,5,0,", "invalid_number", "E2"),
        ("1,1,Ana,2,3,4,5,0,=1+1", "invalid_number", "I2"),
        ("1,1,Ana,2,3,4,5,0,34.5", "invalid_number", "I2"),
        ("1,1,Ana,2,3,4,5,0,1.000", "invalid_number", "I2"),
        ("1,1,Ana,2,3,4,5,0," + "9" * 5000, "invalid_number", "I2"),
        ("1,1,Ana,2,3,4,5,0,999999", "out_of_range", "I2"),
        ("1,1,Ana,02-Mar,3,4,5,0,", "date_cell", "D2"),
        ("1,1,Ana,02. Mrz,3,4,5,0,", "date_cell", "D2"),
        ("1,1,Ana,2/3/2006,3,4,5,0,", "date_cell", "D2"),
        ("1,1,Ana,2,3,4,5,-2,", "invalid_penalties", "H2"),
        ("1,1,Ana,,,,,1,", "missing_score", "I2"),
        ("1,1,Ana,,,,,,0", "missing_score", "I2"),
        ("1,1,,2,3,4,5,0,", "missing_player", "C2"),
        ("1,1,\u200b,2,3,4,5,0,", "missing_player", "C2"),
        # A file with over one control character in a hundred is refused whole, as not being text.
        (f"1,1,A\x07{'na' * 20},2,3,4,5,0,", "invalid_text", "C2"),
        (f"1,1,{'a' * 101},2,3,4,5,0,", "invalid_text", "C2"),
        ("0,1,Ana,2,3,4,5,0,", "out_of_range", "A2"),
        ("Table 1,1,Ana,2,3,4,5,0,", "invalid_number", "A2"),
        (",1,Ana,2,3,4,5,0,", "missing_round", "A2"),
        ("1,1,BEN,2,3,4,5,0,", "duplicate_player", "C3"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_cell_is_reported_once_and_its_table_held_back(line, code, cell):
    outcome = results(line, BEN)

    assert faults(outcome) == [(code, cell)]
    assert outcome.tables == ()


def test_every_problem_is_listed_and_sound_tables_are_still_returned():
    outcome = results("1,2,Cy,x,3,4,y,0,", "1,2,Di,2,3,4,5,z,", "1,1,Ana,2,3,4,5,0,34", BEN)

    assert [cell for _, cell in faults(outcome)] == ["D2", "G2", "H3"]
    assert [table.table for table in outcome.tables] == [1]


def test_a_flood_of_problems_is_cut_short_and_counted():
    outcome = results(*(f"1,{n // 2 + 1},P{n},x" for n in range(300)), header=TOTALS)

    assert len(outcome.problems) == IMPORT_PROBLEMS + 1
    assert outcome.problems[-1].message.startswith(f"There are {300 - IMPORT_PROBLEMS} more")


@pytest.mark.parametrize("players", [1, 6])
def test_a_table_has_two_to_five_players(players):
    outcome = results(*(f"1,1,P{n},7" for n in range(players)), header=TOTALS)

    assert faults(outcome) == [("table_size", "B2")]


@pytest.mark.parametrize(
    ("header", "code", "named"),
    [
        (HEADER.replace("penalties", "strikes"), "missing_column", '"Penalties"'),
        (HEADER.replace("green", "gren"), "missing_column", '"Green"'),
        (HEADER.replace("round", "game"), "missing_column", '"Round"'),
        (f"{HEADER},Summe", "duplicate_column", "column I"),
    ],
)
def test_a_header_that_could_be_misread_is_reported(header, code, named):
    (problem,) = results(BEN, header=header).problems

    assert (problem.code, problem.place.row) == (code, 1)
    assert named in problem.message


def test_total_wins_over_a_column_of_placement_points():
    outcome = results("1,1,Ana,5,70", "1,1,Ben,1,60", header="round,table,name,points,total")

    assert [seat.sheet.total for seat in outcome.tables[0].seats] == [70, 60]


def test_first_and_last_names_are_joined():
    outcome = results("1,1,Berg,Ana,7", "1,1,Berg,Ben,8", header="Runde,Tisch,Name,Vorname,Summe")

    assert seating(outcome) == [(1, 1, "Ana Berg", "Ben Berg")]


def test_a_player_called_red_is_not_a_header():
    outcome = results(
        "1,1,Red,7,total,no", "1,1,Total,8,,", header=f"{TOTALS},evidence,ended early"
    )

    assert seating(outcome) == [(1, 1, "Red", "Total")]


def test_two_people_of_one_name_are_told_apart_by_number():
    outcome = results("1,1,Ana,7,4", "1,1,Ana,8,09", header=f"{TOTALS},number")

    assert [seat.number for seat in outcome.tables[0].seats] == [4, 9]


def test_an_early_end_and_a_ruling_may_stand_on_any_row_of_the_table():
    header = f"{TOTALS},Ended early,Ruling"
    (table,) = results("1,1,Ana,7,,", "1,1,Ben,8,Ja,Time was up", header=header).tables

    assert (table.ended_early, table.ruling) == (True, "Time was up")
    assert faults(results("1,1,Ana,7,soon,A", "1,1,Ben,8,,B", header=header)) == [
        ("invalid_value", "E2"),
        ("conflicting_ruling", "F3"),
    ]


@pytest.mark.parametrize(
    ("pointer", "place"),
    [
        ("/sheets/1/points/red", Place(5, "E")),
        ("/sheets/1/rows/blue/2", Place(5, "H")),
        ("/sheets/0/penalties", Place(4, "I")),
        ("/sheets/0/claimed/total", Place(4, "J")),
        ("/sheets/1", Place(5)),
        ("/sheets", Place(4)),
        ("/sheets/10/total", Place(4)),
    ],
)
def test_a_pointer_leads_back_to_its_cell(pointer, place):
    table = read_results(sample("points_german.csv"), classic).tables[0]

    assert table.locate(pointer) == place


def test_an_illegal_sheet_is_left_for_the_referee_whose_finding_leads_to_the_cell():
    (table,) = results("1,1,Ana,2 3,4 5,,,0,", "1,1,Ben,2 3,4 12,,,0,").tables

    (violation,) = score_sheet(table.seats[1].sheet).violations

    assert table.locate(f"/sheets/1{violation.pointer}") == Place(3, "E")
