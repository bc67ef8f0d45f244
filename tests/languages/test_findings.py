"""Every finding is worded from its code and details, in every language."""

import json
import re
from pathlib import Path

import pytest

from qwixx import languages
from qwixx.judging.findings import OWN_MESSAGES, message_of
from qwixx.languages.language import offered
from qwixx.rules import Code
from tests.support.events import ANA, BEN, TABLE, Event, with_rows
from tests.support.pseudo_language import (
    IN_PSEUDO,
    PSEUDO,
    english_among,
    extracted,
    pseudo,
    write_catalog,
)

DATA = Path(__file__).parents[1] / "data"
# One finding of each shape that release 1.0.0 made, with the rule set of its verdict.
RELEASED = json.loads((DATA / "findings-1.0.0.json").read_bytes())
TRANSLATED = [PSEUDO, *offered().keys() - {"en"}]
READY = {"rows": {"red": [2, 3, 4, 5, 6]}}
MORE_CASES = [
    {
        "path": "/v1/moves/validate",
        "body": {
            "sheet": READY,
            "active": True,
            "dice": {"white": [6, 6], "red": 6},
            "move": {"color": {"row": "red", "number": 12}, "color_first": True},
            "locked_by_others": {"in_white": ["red"]},
        },
    },
    {
        "path": "/v1/games/replay",
        "body": {
            "game": {"players": ["Ana", "Ben"], "turns": [], "opening_rolls": [6, 1]},
            "sheets": [READY | {"penalties": 1, "locks": ["red"]}, {"points": {"red": 3}}],
        },
    },
]


@pytest.fixture(scope="module")
def offered_languages(tmp_path_factory):
    folder = tmp_path_factory.mktemp("catalogs")
    write_catalog(folder / f"{PSEUDO}.po", extracted()[0])
    return offered(folder)


@pytest.fixture(scope="module")
def cases():
    names = ("base", "layouts", "pads", "tables")
    stored = (json.loads((DATA / f"{name}.json").read_bytes()) for name in names)
    return [*MORE_CASES, *(case for some in stored for case in some)]


def lacks_details(finding):
    """Release 1.0.0 kept too little of these to word them again."""
    only_a_seat = finding["code"] == "wrong_first_player" and finding["details"].keys() == {"seat"}
    return only_a_seat or finding["code"] == "sheet_mismatch"


def worded(finding):
    as_stored = tuple(finding[name] for name in ("code", "message", "pointer", "details"))
    return message_of(as_stored, finding.get("rules"))


@pytest.mark.parametrize("code", sorted(TRANSLATED))
def test_every_code_is_worded_in_every_language(referee, cases, offered_languages, code):
    answers = (referee.post(case["path"], case["body"], expect=200).json for case in cases)
    findings = [each for answer in answers for each in answer["violations"] + answer["warnings"]]
    findings += [each for each in RELEASED if not lacks_details(each)]
    findings += [
        {"code": own, "message": message, "pointer": "", "details": {}}
        for own, message in OWN_MESSAGES.items()
    ]
    assert {each["code"] for each in findings} == {*Code, *OWN_MESSAGES}

    with languages.speaking(offered_languages[code]):
        sentences = list(map(worded, findings))
    for finding, sentence in zip(findings, sentences, strict=True):
        assert sentence != finding["message"]
        assert re.fullmatch(r"[^%_a-z][^%_]*\.", sentence), sentence
    assert code != PSEUDO or english_among(sentences) == []


def test_a_stored_finding_that_cannot_be_worded_keeps_its_sentence(offered_languages):
    unknown = {"code": "from_a_later_release", "message": "So.", "pointer": "", "details": {}}
    findings = [unknown, *filter(lacks_details, RELEASED)]
    with languages.speaking(offered_languages[PSEUDO]):
        assert list(map(worded, findings)) == [each["message"] for each in findings]


def test_a_verdict_and_a_flaw_change_only_their_words(referee):
    body = {"sheet": {"rows": {"red": [12]}, "claimed": {"total": 1}}}
    english, other = (
        referee.post("/v1/sheets/score", body, headers=h).json for h in ({}, IN_PSEUDO)
    )
    messages = [other[kind][0].pop("message") for kind in ("violations", "warnings")]
    assert english_among(messages) == []
    assert english_among(english[kind][0].pop("message") for kind in ("violations", "warnings"))
    assert english == other

    body = {"layout": "longo", "sheet": {"lucky_numbers": [7]}}
    refused = referee.post("/v1/sheets/score", body, headers=IN_PSEUDO, expect=422).json
    wanted = pseudo("A sheet has 2 different lucky numbers, from 2 to 16.")
    assert refused["errors"][0]["detail"] == wanted


def test_a_result_is_stored_in_english_and_shown_in_each_readers_language(organizer):
    event = Event(organizer)
    table = TABLE | {
        "sheets": [ANA, with_rows(BEN, blue=[2])],
        "ruling": {"reason": "Ben was ill."},
    }
    posted = organizer.post(f"{event.url}/results", table, headers=IN_PSEUDO, expect=201)
    english, other = (
        organizer.get(posted.headers["Location"], headers=h).json for h in ({}, IN_PSEUDO)
    )

    assert other["violations"] == posted.json["violations"]
    assert english_among(each["message"] for each in other["violations"]) == []
    assert english["violations"][0]["message"].startswith("Sheet 2: Blue 2 cannot be crossed")
