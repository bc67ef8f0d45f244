"""An import speaks the reader's language. What it stores, its ids and the downloads do not."""

import re

import pytest

from tests.support.events import Event
from tests.support.files import saved, workbook
from tests.support.imports import NUMBERS, TOTALS, export, state, upload
from tests.support.pseudo_language import IN_PSEUDO, english_among

HEADINGS = "Round Table Player Red Yellow Green Blue Penalties Total Date Game Name Number"
TO_TYPE = (*HEADINGS.split(), "kind=entrants", "cells", "problems", "classic", "longo")
COLORS = "round,table,player,red,yellow,green,blue,penalties"

FAULTY = {
    "unsupported_format": b"%PDF-1.7\n",
    "missing_header": "1,1,Ana,70\n1,1,Ben,60\n",
    "missing_column": "round,player,total\n1,Ana,70\n",
    "invalid_number error_cell date_cell": TOTALS + "2,1,Cy,lots\n2,1,Di,#N/A\n2,1,Ed,3-Feb\n",
    "missing_round": saved(
        workbook(["round", "table", "player", "total"], [None, 1, "Ana", 7], title="Ana")
    ),
    "duplicate_player": TOTALS + "1,1,Ana,3\n",
    "ambiguous_cells": f"{COLORS}\n2,1,Ana,3,3,6,6,0\n2,1,Ben,1,3,6,1,0\n",
    "layout_mismatch": "round,table,player,total,layout\n2,1,Ana,7,longo\n2,1,Ben,8,longo\n",
    "result_conflict": NUMBERS.replace("2 3 6 8", "2 3 6 9"),
    "impossible_score": export((1, 5, 999)),
}


def send(event, file, expect, **query):
    return event.post("/imports", data=file, headers=IN_PSEUDO, query_string=query, expect=expect)


@pytest.fixture
def event(organizer):
    return Event(organizer)


def test_a_faulty_file_is_explained_with_no_english_but_its_own_and_the_words_to_type(event):
    upload(event, NUMBERS)
    for codes, file in FAULTY.items():
        refusal = send(event, file, range(400, 500)).json
        assert {each["code"] for each in refusal["problems"]} == set(codes.split())
        said = [refusal["detail"], *(each["message"] for each in refusal["problems"])]
        own = ("Ana", "lots", "layout", "/plays/0/playerScores/1")
        assert english_among(said, *own, *TO_TYPE) == []


def test_warnings_are_translated_but_nothing_that_is_stored_or_downloaded(event, database):
    files = (NUMBERS.replace(",70", ",71"), export((1, 10, 1), (2, 0, 0)))
    warnings = [each for file in files for each in send(event, file, 201).json["warnings"]]
    assert [each["code"] for each in warnings] == ["claimed_score_mismatch", "missing_score"]
    assert english_among([each["message"] for each in warnings], "Ana", "Ben") == []
    assert not re.search(r"[áéíöû]|\\u00", str(state(database)))
    for path in ("/results.csv", "/standings.csv", "/template.csv"):
        assert event.get(path, headers=IN_PSEUDO).data == event.get(path).data


def test_a_question_has_one_id_in_every_language(event, organizer):
    earlier = Event(organizer)
    for _ in range(2):
        earlier.post("/entrants", {"name": "Ana", "namesake": True})
    (asked,) = send(event, "Name\nAna\n", "import_refused").json["questions"]
    (in_english,) = upload(event, "Name\nAna\n", expect="import_refused")["questions"]
    assert asked["id"] == in_english["id"]
