"""Requests with their right answers, from tests/data."""

import json
import re
from pathlib import Path

import pytest

DATA = Path(__file__).parents[1] / "data"
MANUAL = (Path(__file__).parents[2] / "docs" / "judging.md").read_text(encoding="utf-8")
CASES = [
    pytest.param(case, id=case["name"])
    for name in ("base", "layouts", "pads", "tables")
    for case in json.loads((DATA / f"{name}.json").read_text(encoding="utf-8"))
]


def documented_facts(code):
    (cell,) = re.findall(rf"^\| `{code}` \|.*\|(.*)\|$", MANUAL, re.MULTILINE)
    return {"sheet", "seat", "turn", *re.findall(r"\w+", cell)}


def codes(findings):
    return sorted(finding["code"] for finding in findings)


def at(document, pointer):
    for step in pointer.split("/")[1:]:
        document = document[int(step) if isinstance(document, list) else step]
    return document


@pytest.mark.parametrize("case", CASES)
def test_the_referee_gives_the_known_answer(referee, case):
    answer = referee.post(case["path"], case["body"], expect=200).json

    assert answer["valid"] == (not case.get("codes"))
    assert codes(answer["violations"]) == sorted(case.get("codes", ()))
    assert codes(answer["warnings"]) == sorted(case.get("warnings", ()))
    expected = case.get("expect", {})
    assert {pointer: at(answer, pointer) for pointer in expected} == expected
    for finding in answer["violations"] + answer["warnings"]:
        assert finding["details"].keys() <= documented_facts(finding["code"])
