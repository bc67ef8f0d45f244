"""A write's key is checked again after a wait, and a quick post is spared every needless look."""

import math

import psycopg
import pytest
import sqlalchemy as sa

from qwixx.database.tables.accounts import idempotency_records
from qwixx.rest import endpoint
from qwixx.spreadsheets.imports import service as imports
from qwixx.tournaments.results import service as results
from qwixx.tournaments.seating import planning
from tests.support.events import TABLE, Event, at_once
from tests.support.server import eventually

FILE = {"data": "round,table,player,total\n1,1,Ana,70\n1,1,Ben,38\n", "content_type": "text/csv"}
RETRY = {"Idempotency-Key": "5d1c"}


@pytest.fixture
def event(organizer):
    return Event(organizer)


def revoke(client):
    client.delete(f"/v1/keys/{client.get('/v1/me').json['key']['id']}")


@pytest.mark.parametrize(
    ("trusted_seconds", "module", "step", "path", "body"),
    [
        (math.inf, imports, "plan", "/imports", FILE),
        (0, results, "judge_ahead", "/results", {"json": TABLE}),
    ],
    ids=["any upload", "a slow post"],
)
def test_a_key_that_is_revoked_during_the_judging_stores_nothing(
    event, monkeypatch, trusted_seconds, module, step, path, body
):
    director, judge = event.director(), getattr(module, step)
    monkeypatch.setattr(endpoint, "KEY_TRUSTED_SECONDS", trusted_seconds)
    monkeypatch.setattr(module, step, lambda *given: revoke(director) or judge(*given))
    director.post(event.url + path, **body, expect="unauthorized")
    assert event.items("/results") == []


def test_a_key_that_is_revoked_while_it_waits_for_a_lock_stores_nothing(
    event, database, backend, monkeypatch
):
    if backend == "sqlite":
        pytest.skip("SQLite's writers wait before their transaction, not in it.")
    director = event.director()
    monkeypatch.setattr(endpoint, "KEY_TRUSTED_SECONDS", 0)
    with psycopg.connect(event.organizer.app.extensions["settings"].database_url) as other:
        other.execute("SELECT FROM tournaments FOR NO KEY UPDATE")

        def revoke_meanwhile():
            blocked = "SELECT FROM pg_locks WHERE pg_backend_pid() = ANY(pg_blocking_pids(pid))"
            eventually(lambda: other.execute(blocked).rowcount)
            revoke(director)
            other.commit()

        url = f"{event.url}/results"
        at_once([lambda: director.post(url, TABLE, expect="unauthorized"), revoke_meanwhile])
    assert event.items("/results") == []


def test_a_key_can_revoke_itself_however_long_that_takes(organizer, monkeypatch):
    monkeypatch.setattr(endpoint, "KEY_TRUSTED_SECONDS", 0)
    revoke(organizer)
    organizer.get("/v1/me", expect="unauthorized")


def test_a_quick_post_reads_its_key_once_and_looks_for_no_first_answer(
    event, database, monkeypatch
):
    monkeypatch.setattr(endpoint, "KEY_TRUSTED_SECONDS", math.inf)
    statements = []

    def note(*arguments):
        statements.append(arguments[2])

    sa.event.listen(database.engine, "before_cursor_execute", note)
    event.post("/results", TABLE, headers=RETRY, expect=201)
    sa.event.remove(database.engine, "before_cursor_execute", note)
    assert sum("secret_hash =" in each for each in statements) == 1
    assert sum(idempotency_records.name in each for each in statements) == 1


def test_every_repeat_gets_its_first_answer_and_none_is_planned_again(event, monkeypatch):
    ana, _ = event.enter("Ana", "Ben")
    adjustment = {"player_id": ana, "amount": 1, "reason": "Helped"}
    requests = {
        "/imports": FILE,
        "/rounds/2/seating": {"json": {"method": "random"}},
        "/results": {"json": TABLE | {"round": 3}},
        "/entrants": {"json": {"name": "Cy"}},
        "/adjustments": {"json": adjustment},
    }

    def send_all():
        answers = [event.post(path, **body, headers=RETRY) for path, body in requests.items()]
        return [(each.status_code, each.data) for each in answers], event.items("/audit")

    first = send_all()
    monkeypatch.delattr(imports, "plan")
    monkeypatch.delattr(planning, "plan")
    assert send_all() == first
    event.post("/close")
    assert send_all()[0] == first[0]
