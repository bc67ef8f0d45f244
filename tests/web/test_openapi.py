import re
from pathlib import Path

import jsonschema
import pytest
from openapi_spec_validator import OpenAPIV31SpecValidator

from qwixx import bundled
from qwixx.problems import Problem
from qwixx.rules import Code
from qwixx.schemas.verdicts import NOT_CHECKED
from qwixx.web import api, openapi
from tests.support.client import specification

OPERATIONS = {
    operation["operationId"]: operation
    for path in specification()["paths"].values()
    for operation in path.values()
}
COMPONENTS = specification()["components"]["schemas"]
ROUTES = [route for routes in api.resources() for route in routes]


def validate(example, schema):
    schema = {**schema, "components": specification()["components"]}
    jsonschema.Draft202012Validator(schema).validate(example)


def subclasses(kind):
    return [each for child in kind.__subclasses__() for each in (child, *subclasses(child))]


def test_the_document_is_valid_openapi():
    assert list(OpenAPIV31SpecValidator(specification()).iter_errors()) == []


def test_the_committed_document_is_the_generated_one_and_is_served(referee):
    committed = bundled.path("openapi.yaml").read_text(encoding="utf-8")
    up_to_date = committed == openapi.text()

    assert up_to_date, "Run python -m qwixx.web.openapi"
    assert referee.get("/openapi.yaml", buffered=True).text.splitlines() == committed.splitlines()


def test_each_route_is_one_operation_with_a_summary():
    assert sorted(OPERATIONS) == sorted(route.view.__name__ for route in ROUTES)
    assert [name for name, operation in OPERATIONS.items() if not operation["summary"]] == []


@pytest.mark.parametrize("route", ROUTES, ids=lambda route: route.view.__name__)
def test_each_operation_has_examples_that_its_schemas_accept(route):
    operation = OPERATIONS[route.view.__name__]
    messages = [operation["responses"][str(status)] for status in route.replies]
    if "requestBody" in operation:
        messages.append(operation["requestBody"])
        assert route.example is not None
    for message in messages:
        content = message.get("content", {}).get("application/json", {})
        if "$ref" in content.get("schema", {}):
            validate(content["example"], content["schema"])
    if route.body:
        route.body().read(route.example)


def test_the_example_of_each_field_fits_that_field():
    properties = [
        each for one in COMPONENTS.values() for each in one.get("properties", {}).values()
    ]
    for schema in [*COMPONENTS.values(), *properties]:
        for example in schema.get("examples", ()):
            validate(example, schema)


def test_the_examples_of_judging_are_legal_play():
    judging = [operation for operation in OPERATIONS.values() if operation["tags"] == ["Judging"]]
    answers = [each["responses"]["200"]["content"]["application/json"] for each in judging]
    assert [answer["example"]["valid"] for answer in answers] == [True] * 6


def test_every_finding_code_is_explained():
    description = COMPONENTS["Finding"]["properties"]["code"]["description"]
    assert sorted(re.findall(r"- `(\w+)`: \w.+\.", description)) == sorted([*Code, NOT_CHECKED])


def test_every_problem_code_is_explained():
    codes = {kind.code for kind in subclasses(Problem)}
    description = COMPONENTS["Problem"]["properties"]["code"]["description"]
    assert set(re.findall(r"- `(\w+)` \(\d+\): \w.+\.", description)) == codes


def test_no_two_schemas_share_a_name():
    """The generator would number the second, and a client's class would depend on their order."""
    assert [name for name in COMPONENTS if name[-1].isdigit()] == []


def test_the_manual_explains_each_finding_code_in_the_same_words():
    manual = (Path(__file__).parents[2] / "docs" / "judging.md").read_text(encoding="utf-8")
    assert [code for code in Code if f"| `{code}` | {code.explanation} |" not in manual] == []
