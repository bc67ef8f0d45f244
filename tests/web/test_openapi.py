import json
import re
from pathlib import Path

import jsonschema
import pytest
import yaml
from openapi_spec_validator import OpenAPIV31SpecValidator

from qwixx import bundled
from qwixx.judging.findings import CUT_CHANGED, NOT_CHECKED
from qwixx.problems import Problem
from qwixx.rules import Code
from qwixx.web import openapi
from qwixx.web.resources import RESOURCES
from tests.support.client import resolved, specification, validator
from tests.support.events import Event

OPERATIONS = {
    operation["operationId"]: operation
    for path in specification()["paths"].values()
    for operation in path.values()
}
COMPONENTS = specification()["components"]["schemas"]
ROUTES = [route for routes in RESOURCES for route in routes]


def validate(example, schema):
    schema = {**schema, "components": specification()["components"]}
    jsonschema.Draft202012Validator(schema).validate(example)


def example_of(content):
    if "example" in content:
        return content["example"]
    (named,) = content["examples"].values()
    return resolved(named, specification())["value"]


def answer_to(name, status="200"):
    return example_of(OPERATIONS[name]["responses"][status]["content"]["application/json"])


def request_to(name):
    return example_of(OPERATIONS[name]["requestBody"]["content"]["application/json"])


def without_ids_and_times(answer):
    varying = r"[a-z]_[0-9a-f]{20}|\d{4}-\d\d-\d\d(T[\d:]+Z)?"
    return json.loads(re.sub(varying, "", json.dumps(answer)))


def subclasses(kind):
    return [each for child in kind.__subclasses__() for each in (child, *subclasses(child))]


def test_the_document_is_valid_openapi():
    assert list(OpenAPIV31SpecValidator(specification()).iter_errors()) == []


def test_the_committed_document_is_the_generated_one_and_is_served(referee):
    committed = bundled.path("openapi.yaml").read_text(encoding="utf-8")
    up_to_date = committed == openapi.text()

    assert up_to_date, "Run python -m qwixx.web.openapi"
    assert yaml.load(committed, yaml.CSafeLoader) == specification()
    assert referee.get("/openapi.yaml", buffered=True).text.splitlines() == committed.splitlines()


def test_each_route_is_one_operation_with_a_summary():
    assert sorted(OPERATIONS) == sorted(route.view.__name__ for route in ROUTES)
    assert [name for name, operation in OPERATIONS.items() if not operation["summary"]] == []


@pytest.mark.parametrize("route", ROUTES, ids=lambda route: route.view.__name__)
def test_each_operation_has_examples_that_its_schemas_accept(route):
    operation = OPERATIONS[route.view.__name__]
    messages = [resolved(each, specification()) for each in operation["responses"].values()]
    if "requestBody" in operation:
        messages.append(operation["requestBody"])
        assert route.example is not None
    for content in (each for message in messages for each in message.get("content", {}).values()):
        if "$ref" in content["schema"]:
            validator(content["schema"]["$ref"]).validate(example_of(content))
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
    judging = [name for name, operation in OPERATIONS.items() if operation["tags"] == ["Judging"]]
    assert [answer_to(name)["valid"] for name in judging] == [True] * 8


def test_the_example_requests_get_the_example_answers(organizer):
    event = Event(organizer, **request_to("create_tournament"))
    created, entrant = event.get(), event.post("/entrants", request_to("add_entrant"))
    result = event.post("/results", request_to("post_result"))
    for answer, example in [
        (created, answer_to("create_tournament", "201")),
        (entrant, answer_to("add_entrant", "201")),
        (result, answer_to("post_result", "201")),
        (event.get("/standings"), answer_to("get_standings")),
    ]:
        assert without_ids_and_times(answer.json) == without_ids_and_times(example)


def test_every_parameter_is_explained():
    parameters = [
        resolved(each, specification()) for one in OPERATIONS.values() for each in one["parameters"]
    ]
    assert [each["name"] for each in parameters if not each.get("description")] == []


def test_no_field_has_a_default_or_a_closed_list_of_values():
    """A generated client would require the first, and fail on a value added to the second."""
    assert re.findall(r'"(?:default|enum|const)":.{20}', json.dumps(COMPONENTS)) == []


def test_every_finding_code_is_explained():
    description = COMPONENTS["Finding"]["properties"]["code"]["description"]
    assert sorted(re.findall(r"- `(\w+)`: \w.+\.", description)) == sorted(
        [*Code, NOT_CHECKED, CUT_CHANGED]
    )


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
