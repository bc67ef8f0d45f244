"""Requests with their right answers, from tests/data."""

import json
from pathlib import Path

import pytest

DATA = Path(__file__).parents[1] / "data"
CASES = [
    pytest.param(case, id=case["name"])
    for name in ("base", "layouts", "tables")
    for case in json.loads((DATA / f"{name}.json").read_text(encoding="utf-8"))
]


def at(document, pointer):
    for step in pointer.split("/")[1:]:
        document = document[int(step) if isinstance(document, list) else step]
    return document


@pytest.mark.parametrize("case", CASES)
def test_the_referee_gives_the_known_answer(referee, case):
    answer = referee.post(case["path"], case["body"], expect=200).json

    assert answer["valid"] == (not case.get("codes"))
    assert {each["code"] for each in answer["violations"]} >= set(case.get("codes", ()))
    assert {each["code"] for each in answer["warnings"]} >= set(case.get("warnings", ()))
    expected = case.get("expect", {})
    assert {pointer: at(answer, pointer) for pointer in expected} == expected
