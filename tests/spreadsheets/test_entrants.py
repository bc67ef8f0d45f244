import pytest

from qwixx.spreadsheets.formats import (
    Entrants,
    FileEntrant,
    FileError,
    Results,
    read_entrants,
    read_file,
)
from tests.support.files import classic, faults, sample, saved, workbook

PLAIN = (FileEntrant("Ana Berg"), FileEntrant("Søren Holm"))
LAST_FIRST = (FileEntrant("Berg, Ana"), FileEntrant("Holm, Søren"))
NUMBERED = (FileEntrant("Ana Berg", 4), FileEntrant("Søren Holm", 7))


def test_a_list_has_names_and_may_have_numbers_and_public_names():
    assert read_entrants(sample("entrants.csv")).entrants == (
        FileEntrant("Ana Berg", 1, "Ana B."),
        FileEntrant("Jörg Müller", 2),
        FileEntrant("Holm, Søren", 7, "Søren"),
    )


@pytest.mark.parametrize(
    ("text", "entrants"),
    [
        ("Ana Berg\nSøren Holm", PLAIN),
        ("\n  Ana   Berg \r\n\r\nSøren Holm\r\n", PLAIN),
        ("Name\nAna Berg\nSøren Holm", PLAIN),
        ("Spring cup\n\nDeltagere\nNavn\nAna Berg\nSøren Holm", PLAIN),
        ("- Ana Berg\n- Søren Holm", PLAIN),
        ("Ana Berg,\nSøren Holm,", PLAIN),
        ("Name,Club\nAna Berg,Köln\nSøren Holm,Århus", PLAIN),
        ("Name,Paid\nAna Berg,5\nSøren Holm,5\nTotal:,10", PLAIN),
        ("First name,Surname\nSum,Lee", (FileEntrant("Sum Lee"),)),
        ("Nachname;Vorname\nBerg;Ana\nHolm;Søren", PLAIN),
        ("First name,Name\nAna,Ana Berg\nSøren,Holm", PLAIN),
        ("Name,Surname\nAna,Berg\nSøren Holm,Holm", PLAIN),
        ("Efternavn;Navn\nBerg;Ana\nHolm;Søren", PLAIN),
        ("Roepnaam;Achternaam\nAna;Berg\nSøren;Holm", PLAIN),
        ("Naam;Tussenvoegsel;Achternaam\nJan;de;Vries", (FileEntrant("Jan de Vries"),)),
        ("Berg, Ana\nHolm, Søren", LAST_FIRST),
        ("Name\nBerg, Ana\nHolm, Søren", LAST_FIRST),
        ('"Berg, Ana"\n"Holm, Søren"', LAST_FIRST),
        ("4,Ana Berg\n7,Søren Holm", NUMBERED),
        ("Ana Berg\t4\nSøren Holm\t7", NUMBERED),
        ("4. Ana Berg\n7. Søren Holm", NUMBERED),
        ("Nr;Name;Geboren;PLZ\n4;Ana Berg;12.03.1990;50667\n7;Søren Holm;;8000", NUMBERED),
        ("Nr.;Naam\n4;Ana Berg\n7;Søren Holm\n8;\n9;", NUMBERED),
    ],
)
def test_a_list_is_recognised_and_read_as_people_type_it(text, entrants):
    assert read_file(text.encode(), classic) == Entrants(entrants, (), ())


def test_a_list_may_be_a_workbook():
    book = workbook([None, 4, "Ana Berg"], [None, 7.0, "Søren Holm"])
    book.create_sheet("Notes").append(["Bring pencils"])

    assert read_file(saved(book), classic) == Entrants(NUMBERED, (), ("Notes",))


def test_results_are_never_taken_for_a_list():
    assert isinstance(read_file(sample("counts.csv"), classic), Results)
    with pytest.raises(FileError, match=r"No header.*as an entrant list"):
        read_file(b"Name,Score\nAna,70\n", classic)


def test_two_columns_of_text_need_a_header():
    with pytest.raises(FileError, match='"Name"'):
        read_entrants(b"Ana;Berg\nBen;Holm")


def test_one_name_twice_needs_numbers_and_a_number_is_used_once():
    outcome = read_entrants(b"name,number\nAna,1\nAna,2\nANA,\nBen,2\nCy,two")

    assert outcome.entrants == (FileEntrant("Ana", 1), FileEntrant("Ana", 2))
    assert faults(outcome) == [
        ("duplicate_player", "A4"),
        ("duplicate_number", "B5"),
        ("invalid_number", "B6"),
    ]
