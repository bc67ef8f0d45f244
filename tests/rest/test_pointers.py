"""marshmallow files an object's own faults under `_schema`, which a request may use as a name."""

import pytest


@pytest.mark.parametrize(
    ("body", "pointer"),
    [
        ({"sheet": {}, "_schema": 1}, "/_schema"),
        ({"sheet": {"_schema": 1}}, "/sheet/_schema"),
        ({"sheet": {"rows": {"_schema": 1}}}, "/sheet/rows/_schema"),
    ],
)
def test_a_field_named_like_marshmallows_own_key_has_its_own_pointer(referee, body, pointer):
    answer = referee.post("/v1/sheets/score", body, expect="invalid_request")
    assert [error["pointer"] for error in answer.json["errors"]] == [pointer]


def test_so_has_such_a_field_of_a_tournament_but_not_a_fault_of_the_whole_body(organizer):
    for body, pointer in [({"name": "Open", "_schema": 1}, "/_schema"), ([], "")]:
        answer = organizer.post("/v1/tournaments", body, expect="invalid_request")
        assert [error["pointer"] for error in answer.json["errors"]] == [pointer]


def test_such_a_query_parameter_is_named(referee):
    answer = referee.get("/v1/layouts?_schema=1", expect="invalid_request")
    assert answer.json["errors"][0]["parameter"] == "_schema"
