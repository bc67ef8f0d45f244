"""A second entry is compared on the fields that only some layouts have."""

import pytest

from tests.support.events import TABLE, Event

ROWS = {"rows": {"red": [2, 3]}}
POINTS = {"points": {"yellow": 1, "green": 1}, "extras": {}, "penalties": 1}


@pytest.mark.parametrize(
    ("layout", "first", "second", "pointers"),
    [
        ("double-a", ROWS | {"doubles": {"red": [3]}}, ROWS, ["/doubles/red"]),
        ("double-a", ROWS | {"doubles": {"red": [3]}}, {"counts": {"red": 3}}, []),
        ("x-change", ROWS | {"swaps": [3]}, ROWS | {"swaps": [5]}, ["/swaps"]),
        ("x-change", ROWS | {"swaps": [3]}, ROWS, []),
        ("steps", ROWS | {"variant": "red-down"}, ROWS | {"variant": "blue-up"}, ["/variant"]),
        (
            "steps",
            ROWS | {"variant": "red-down"},
            {"counts": {"red": 2}, "extras": {"steps": 0}},
            ["/extras/steps"],
        ),
        ("bonus-b", POINTS, POINTS | {"free_penalties": True}, ["/free_penalties"]),
    ],
)
def test_a_second_entry_confirms_only_what_it_agrees_with(
    organizer, layout, first, second, pointers
):
    event = Event(organizer, layout=layout)

    def table(ana):
        sheets = [ana | {"player": "Ana"}, {"player": "Ben", "total": 3}]
        return TABLE | {"sheets": sheets, "ended_early": True}

    event.post("/results", table(first))
    answer = event.post("/results", table(second), expect=409 if pointers else 200).json
    found = [each["pointer"] for each in answer.get("differences", ())]
    assert found == [f"/sheets/0{pointer}" for pointer in pointers]
