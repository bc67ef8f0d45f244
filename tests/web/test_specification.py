"""schemathesis sends each operation requests that fit its schema, and ones that do not."""

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, note, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import CHECKS, load_all_checks

from tests.support import apps, postgres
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


@pytest.fixture(scope="module")
def both_apps(postgres_url, tmp_path_factory, catalog_dir):
    """Making a request up takes longer than answering it, so each goes to both databases."""
    file = tmp_path_factory.mktemp("database") / "qwixx.sqlite3"
    with (
        postgres.throwaway_database(postgres_url) as url,
        apps.migrated(url, catalog_dir) as on_postgresql,
        apps.migrated(f"sqlite:///{file}", catalog_dir) as on_sqlite,
    ):
        yield {"SQLite": on_sqlite, "PostgreSQL": on_postgresql}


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
    schema, both_apps, method, path
):
    for app in both_apps.values():
        apps.empty(app.extensions["database"])
    admins = {name: apps.sign_up(app, "Admin", "admin") for name, app in both_apps.items()}
    parts = {name: real_parts(admin) for name, admin in admins.items()}
    operation = schema[path][method]
    requests = st.one_of(operation.as_strategy(generation_mode=mode) for mode in GenerationMode)

    @settings(max_examples=12, suppress_health_check=list(HealthCheck), phases=[Phase.generate])
    @given(case=requests, real=st.sampled_from([True, True, True, False]))
    def send(case, real):
        for name, admin in admins.items():
            note(f"On {name}")
            if real and case.path_parameters:
                case.path_parameters |= {
                    n: parts[name][n] for n in case.path_parameters if n in parts[name]
                }
            headers = {"Authorization": f"Bearer {admin.key}", "If-Match": "*"}
            case.validate_response(case.call(app=admin.app, headers=headers), checks=WANTED)

    send()
