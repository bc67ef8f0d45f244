"""schemathesis sends each operation requests that fit its schema, and ones that do not."""

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import CHECKS, load_all_checks

from tests.support.client import specification
from tests.support.events import TABLE, Event, totals

load_all_checks()
WANTED = CHECKS.get_by_names(
    [
        "not_a_server_error",
        "status_code_conformance",
        "content_type_conformance",
        "response_headers_conformance",
        "response_schema_conformance",
    ]
)
OPERATIONS = [
    (method.upper(), path) for path, item in specification()["paths"].items() for method in item
]


@pytest.fixture(scope="module")
def schema():
    return schemathesis.openapi.from_dict(specification())


@pytest.fixture
def real_parts(admin):
    """Without things that exist, nearly every request would stop at a 404."""
    event = Event(admin, rounds=3)
    result = event.post("/results", TABLE).json
    dispute = event.post("/results", totals(1, 1, Ana=1, Ben=2), expect=409).json
    event.seat(2)
    ana, ben = event.ids().values()
    return {
        "tournament_id": event.id,
        "result_id": result["id"],
        "dispute_id": dispute["dispute_id"],
        "player_id": ana,
        "other_id": ben,
        "round": 2,
        "layout_id": "longo",
        "metric": "wins",
    }


@pytest.mark.parametrize(("method", "path"), OPERATIONS)
def test_no_request_gets_a_500_or_an_answer_outside_the_specification(
    schema, app, admin, real_parts, method, path
):
    operation = schema[path][method]
    requests = st.one_of(operation.as_strategy(generation_mode=mode) for mode in GenerationMode)

    @settings(max_examples=12, suppress_health_check=list(HealthCheck), phases=[Phase.generate])
    @given(case=requests, real=st.sampled_from([True, True, True, False]))
    def send(case, real):
        if real and case.path_parameters:
            case.path_parameters |= {
                n: real_parts[n] for n in case.path_parameters if n in real_parts
            }
        headers = {"Authorization": f"Bearer {admin.key}", "If-Match": "*"}
        case.validate_response(case.call(app=app, headers=headers), checks=WANTED)

    send()
