import random

import pytest

from qwixx.spreadsheets.formats import read_entrants
from tests.support.events import Event
from tests.support.files import refusal, sample, saved, workbook
from tests.support.imports import TOTALS, upload

NAMES = ["Søren Bæk", "Jürgen", "René", "Zoë", "Weiß", "Jäger", "Muñoz", "Håkon", "Ørum", "Málik"]
DETECTED = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]


@pytest.fixture
def event(organizer):
    return Event(organizer)


def listing(names, encoding):
    return "\r\n".join(["Name", *names]).encode(encoding)


def warnings(report):
    return [(each["code"], each["row"], each["column"]) for each in report["warnings"]]


@pytest.mark.parametrize("encoding", DETECTED)
def test_short_lists_are_read_in_each_encoding_that_is_detected(encoding):
    chance = random.Random(1)
    for _ in range(40):
        names = chance.sample(NAMES, chance.randint(1, 4))
        outcome = read_entrants(listing(names, encoding))
        assert ([each.name for each in outcome.entrants], outcome.encoding) == (names, encoding)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_only_accent_may_be_at_the_end_of_a_large_file(encoding):
    data = ("Name,Note\n" + f",{'x' * 999}\n" * 400 + "Søren,\n").encode(encoding)
    assert read_entrants(data).entrants[0].name == "Søren"


def test_a_mac_file_is_warned_of_and_read_right_once_its_encoding_is_named(event):
    guessed = upload(event, sample("mac-roman.csv"), dry_run="true")
    assert guessed["encoding"] == "cp1252"
    assert warnings(guessed) == [("garbled_name", 2, "C"), ("garbled_name", 3, "C")]
    assert 'the option "encoding"' in guessed["warnings"][0]["message"]

    named = upload(event, sample("mac-roman.csv"), encoding="Macintosh")
    assert (named["encoding"], named["warnings"]) == ("mac-roman", [])
    assert event.standings("total_score") == [("Jürgen Müller", 70), ("Søren Bæk", 38)]


@pytest.mark.parametrize(
    ("saved_as", "read_as"), [("mac-roman", "cp1252"), ("utf-8", "cp1252"), ("utf-8", "mac-roman")]
)
def test_each_garbled_name_is_warned_of_until_it_is_a_player(event, saved_as, read_as):
    data = listing(NAMES, saved_as)
    assert len(upload(event, data, encoding=read_as)["warnings"]) == len(NAMES)
    assert upload(event, data, encoding=read_as)["warnings"] == []


def test_real_names_get_no_warning(event):
    names = ["O’Brien", "O´Neil", "Mª José", "Gal·la", "Miloš ŽIŽEK", "Œdipe", "JOÃO", "李雷"]
    names += ["Jan „Würfel“ Ek", "Anne–Marie", "Ana 🎲", "Ben (2)", "Łukasz", "Nguyễn", *NAMES]
    assert upload(event, listing(names, "utf-8"), kind="entrants")["warnings"] == []


def test_a_file_in_two_encodings_is_not_misread_in_silence(event):
    data = listing(["Jürgen"], "utf-8") + "\nZoë Berg\n".encode("cp1252")
    assert warnings(upload(event, data)) == [("garbled_name", 2, None)]


def test_the_report_names_the_encoding_of_text_and_none_for_a_workbook(event):
    assert upload(event, TOTALS, kind="results")["encoding"] == "ascii"
    assert upload(event, sample("bgstats.json"))["encoding"] == "utf-8"
    book = upload(event, saved(workbook(["Name"], ["Åse"])), encoding="mac-roman")
    assert (book["encoding"], book["new_players"]) == (None, ["Åse"])


def test_what_is_no_text_encoding_is_refused(event):
    for name in ("klingon", "zlib", "rot13", "punycode", "unicode_escape", "undefined", "é"):
        (error,) = upload(event, TOTALS, encoding=name, expect=422)["errors"]
        assert error["parameter"] == "encoding"
        assert error["detail"].startswith("Must name a text encoding")


def test_bytes_that_do_not_fit_are_refused_with_the_option_named(event):
    refused = upload(event, sample("mac-roman.csv"), encoding="utf-8", expect=415)
    assert refused["detail"].startswith("The file is not text in utf-8.")
    # Windows-1252 has no character where Mac Roman has "Å".
    assert 'the option "encoding"' in refusal(listing(["Åse"], "mac-roman")).message


def test_text_that_begins_like_a_binary_format_needs_its_encoding_named():
    data = b"OTTO BERG\nANA HOLM\n"
    assert 'the option "encoding"' in refusal(data).message
    assert read_entrants(data, encoding="utf-8").entrants[0].name == "OTTO BERG"
