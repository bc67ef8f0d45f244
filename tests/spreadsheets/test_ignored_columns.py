"""What an import passes over is named, and standings serve as an entrant list."""

import pytest

from tests.support.events import Event
from tests.support.files import faults, results, saved, sheets, workbook
from tests.support.imports import NUMBERS, problems, upload


@pytest.fixture
def event(organizer):
    return Event(organizer)


def ignored(report):
    return [(each["heading"], each["column"]) for each in report["ignored_columns"]]


def warnings(report):
    return [(each["code"], each["column"]) for each in report["warnings"]]


def numbers(event):
    return [(each["name"], each["number"]) for each in event.items("/entrants")]


def test_each_column_of_results_that_is_not_read_is_listed_once(event):
    header = "Nr,Round,Table,Player,Total,Points,,,Notes\n"
    rows = "1,{0},1,Ana,70,3,,x,\n2,{0},1,Ben,38,1,,,late\n"
    report = upload(event, header + rows.format(1) + header + rows.format(2))
    assert ignored(report) == [("Nr", "A"), ("Points", "F"), (None, "H"), ("Notes", "I")]
    assert upload(Event(event.organizer), NUMBERS)["ignored_columns"] == []


def test_a_workbook_says_where_the_column_is(event):
    book = workbook(["Cup"], ["Name", "Nr", "Number", "Club"], ["Ana", 1, 7, "Aarhus"], title="All")
    report = upload(event, saved(book))
    assert ignored(report) == [("Nr", "B"), ("Club", "D")]
    assert {(each["worksheet"], each["row"]) for each in report["ignored_columns"]} == {("All", 2)}
    assert report["warnings"] == []


@pytest.mark.parametrize("heading", ["Summe", "Score", "Runde 1", "R1", "1. Spiel"])
def test_scores_in_an_entrant_list_are_said_to_be_left_out(event, heading):
    report = upload(event, f"Name;{heading}\nAna;70\nBen;38\n", kind="entrants")
    assert (ignored(report), warnings(report)) == ([(heading, "B")], [("scores_ignored", "B")])


def test_other_figures_in_an_entrant_list_are_no_scores(event):
    report = upload(event, "Name,Age,Address 1,Total\nAna,41,Main Street 3,\n", kind="entrants")
    assert (len(ignored(report)), warnings(report)) == (3, [])


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_the_standings_of_two_qualifiers_make_one_entry_list(organizer, event, suffix):
    north, south = Event(organizer), Event(organizer)
    north.play(1, 1, Ana=70, Ben=38)
    south.play(1, 1, Cy=60, Di=50, Ed=40, Ana=30)
    first, second = (each.get(f"/standings.{suffix}").data for each in (north, south))

    assert "numbers_changed" not in dict(warnings(upload(event, first, kind="entrants")))
    assert "numbers_changed" in dict(warnings(upload(event, second, kind="entrants")))
    assert numbers(event) == [("Ana", 1), ("Ben", 2), ("Ed", 3), ("Cy", 4), ("Di", 5)]
    assert event.ids() == north.ids() | south.ids()
    assert not upload(event, second, kind="entrants")["stored"]


def test_namesakes_in_standings_stay_two_people_when_their_numbers_clash(event):
    event.enter("Ben", "Cy")
    standings = "rank,number,player,total_score\n1,2,Ana,70\n2,1,Ana,38\n"
    for _ in range(2):
        upload(event, standings, kind="entrants")
        assert numbers(event) == [("Ben", 1), ("Cy", 2), ("Ana", 3), ("Ana", 4)]


def test_a_clash_in_any_other_list_is_a_mistake(event):
    event.enter("Ben")
    refused = upload(event, "number,player\n1,Ana\n", expect=422)
    assert problems(refused) == [("number_mismatch", 2, None)]


def test_whole_numbers_may_be_in_scientific_notation():
    header = "round,table,player,total"
    outcome = results("1E+00,1.00E+00,Ana,7.4E+01", '1e0,1,Ben,"-1,5E1"', header=header)
    assert [sheet.total for sheet in sheets(outcome)] == [74, -15]
    outcome = results("1,1,Ana,7.45E+01", "1,1,Ben,1E+999", header=header)
    assert faults(outcome) == [("invalid_number", "D2"), ("invalid_number", "D3")]
