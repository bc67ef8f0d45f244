"""A comparison is fair only while both sides do the same work. Nothing here is timed."""

from contextlib import closing

import psycopg
import pytest

from benchmarks import games, servers
from benchmarks.baselines import on_flask
from benchmarks.baselines.plain_sql import Twin
from benchmarks.events import Event
from benchmarks.load import Client, Request
from benchmarks.report import Row, show
from qwixx.database.tables.base import metadata
from tests.support.postgres import throwaway_database

VALIDATE = "/v1/moves/validate"
LEGAL = [request.body for request in games.move_requests()]
ILLEGAL = [body | {"move": {"white": {"row": "red", "number": 13}}} for body in LEGAL]


@pytest.fixture(scope="module", params=["marshmallow", "fastapi"])
def baseline(request):
    with servers.baseline(request.param) as server:
        yield server.http


@pytest.mark.parametrize(("bodies", "valid"), [(LEGAL, True), (ILLEGAL, False)])
def test_a_baseline_gives_the_whole_verdict_that_the_service_gives(
    referee, baseline, bodies, valid
):
    for body in bodies:
        verdict = referee.post(VALIDATE, body).json
        assert verdict["valid"] is valid
        assert baseline.post(VALIDATE, json=body).json() == verdict


@pytest.mark.parametrize("fault", [{"colour": 1}, {"dice": {"white": ["4", 1]}}, {"layout": "x"}])
def test_a_baseline_checks_its_input_too(baseline, fault):
    assert baseline.post(VALIDATE, json=LEGAL[0] | fault).status_code == 422


def test_the_bare_route_does_parse_the_body():
    client = on_flask.bare().test_client()
    assert client.post(VALIDATE, json=LEGAL[0]).status_code == 200
    assert client.post(VALIDATE, data="{", content_type="application/json").status_code == 400


def test_the_replayed_game_is_legal_to_its_last_turn(referee):
    request = games.replay_request()
    verdict = referee.post(request.path, request.body).json
    assert (verdict["valid"], len(verdict["sheets"]), verdict["turns_played"]) == (True, 4, 25)


def rows_in(url):
    with psycopg.connect(url) as db:
        tables = {name: db.execute(f"SELECT t::text FROM {name} t") for name in metadata.tables}
        return {name: set(rows) for name, rows in tables.items()}


def test_plain_psycopg_writes_every_row_that_a_post_does(postgres_url):
    with (
        throwaway_database(postgres_url) as url,
        throwaway_database(postgres_url) as twin_url,
        servers.product(url) as server,
        closing(Client(server.port)) as client,
    ):
        event = Event(client, server.key(), players=4)
        posting = event.posting(next(event.tables(1)))
        with closing(Twin(url, twin_url)) as twin:
            result = client.send(posting).json
            assert rows_in(twin_url) != rows_in(url)
            twin.repeat(result["id"])
        assert rows_in(twin_url) == rows_in(url)
        with pytest.raises(RuntimeError, match="answered 404"):
            client.send(Request("GET", "/v1/nothing"))


def test_a_missed_target_shows_in_the_table_and_fails_the_run(capsys):
    assert show(["What", "ms"], [Row(["Posting", "21"], "under 20", met=False)]) == 1
    assert "| Posting | 21 | under 20: missed |" in capsys.readouterr().out
