"""Request ids, logs and metrics."""

import json
import logging
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from prometheus_client.parser import text_string_to_metric_families

from qwixx import rules
from qwixx.config import Settings
from qwixx.rest.middleware import logs
from qwixx.web.app import create_app
from tests.support.client import Client
from tests.support.server import Server, bearer, eventually
from tests.support.traffic import MOVE, Event, judges

TOKEN = "a-token-for-prometheus"


@pytest.fixture(scope="module")
def server():
    settings = {"QWIXX_LOG_LEVEL": "info", "QWIXX_TRUSTED_PROXIES": "127.0.0.1"}
    with Server("--workers", "2", QWIXX_METRICS_TOKEN=TOKEN, **settings) as server:
        yield server


def entry_of(server, answer):
    request_id = answer.headers["X-Request-Id"]
    (line,) = eventually(lambda: re.findall(f".*{request_id}.*\n", server.output))
    return json.loads(line)


def counts(server):
    text = server.http.get("/metrics", headers=bearer(TOKEN) | {"Connection": "close"}).text
    return {
        (sample.labels["method"], sample.labels["route"], sample.labels["status"]): sample.value
        for family in text_string_to_metric_families(text)
        for sample in family.samples
        if sample.name == "qwixx_request_duration_seconds_count"
    }


def test_every_answer_has_an_id_of_its_own(referee):
    answers = [referee.get(path, expect=None) for path in ("/healthz", "/healthz", "/x", "/docs")]
    assert len({answer.headers["X-Request-Id"] for answer in answers}) == 4


@pytest.mark.parametrize(("given", "kept"), [("0af1" * 8, True), ("Ana Svensson's phone", False)])
def test_a_proxys_request_id_is_kept_if_it_is_only_an_id(referee, given, kept):
    answer = referee.get("/healthz", headers={"X-Request-Id": given})
    assert (answer.headers["X-Request-Id"] == given) == kept


def test_a_request_is_logged_without_keys_names_or_queries(server):
    key = server.key()
    event = Event(server.http, key)
    event.headers["X-Forwarded-For"] = "203.0.113.7"
    strays = [server.http.get(path) for path in (f"/{key}", "/v1/tournaments?q=Ana", "/Ana/Ben")]
    entry = entry_of(server, event.post(1))
    assert entry["route"] == "/v1/tournaments/<id:tournament_id>/results"
    assert (entry["method"], entry["status"], entry["address"]) == ("POST", 201, "203.0.113.7")
    assert entry["ms"] > 0
    for logged in [entry, *(entry_of(server, stray) for stray in strays)]:
        assert not re.search(f"{key}|Ana|Ben", str(logged))


BUSY_WORKER = """
from qwixx.rest.middleware.logs import request_logger
for number in range(12_000):
    request_logger().add({"number": number, "route": "x" * 200})
print("done", flush=True)
"""


def test_workers_neither_wait_for_an_unread_log_nor_split_each_others_lines():
    reading, writing = os.pipe()
    command = [sys.executable, "-c", BUSY_WORKER]
    workers = [subprocess.Popen(command, stdout=subprocess.PIPE, stderr=writing) for _ in range(2)]
    os.close(writing)
    with ThreadPoolExecutor() as pool, os.fdopen(reading) as log:
        reports = [pool.submit(worker.stdout.readline) for worker in workers]
        assert [report.result(60) for report in reports] == [b"done\n"] * 2
        numbers = [json.loads(line)["number"] for line in log]
    for worker in workers:
        worker.communicate()
    assert 2 * 10_000 <= len(numbers) < 2 * 11_000
    assert numbers.count(11_999) == 2


def test_a_fault_is_logged_with_its_place_and_without_its_text():
    with pytest.raises(KeyError) as fault:
        {}["Ana Svensson"]
    record = logging.makeLogRecord({"msg": "It\nfailed", "levelname": "ERROR"})
    record.exc_info = (fault.type, fault.value, fault.tb)
    (line,) = logs.JsonFormatter().format(record).splitlines()
    (error,) = json.loads(line)["errors"]
    assert (error["type"], __file__ in error["stack"][-1]) == ("KeyError", True)
    assert "Svensson" not in line


def test_a_fault_in_judging_is_answered_and_counted_under_its_route(tmp_path, monkeypatch):
    monkeypatch.setattr(rules, "validate_move", None)
    client = Client(create_app(Settings(f"sqlite:///{tmp_path}", metrics_token=TOKEN)))
    client.post("/v1/moves/validate", MOVE, expect="internal_error")
    counted = client.with_key(TOKEN).get("/metrics").text
    assert '_count{method="POST",route="/v1/moves/validate",status="500"} 1.0' in counted


def test_metrics_add_up_over_the_workers(server):
    def judge_until_both_workers_have():
        sent = 0
        with ThreadPoolExecutor(4) as pool:
            while sent < 60 or len(list(server.folder.glob("qwixx-metrics-*/*.db"))) < 2:
                assert sent < 5000
                sent += sum(pool.map(judge_on_a_new_connection, range(20)))
        return sent

    def judge_on_a_new_connection(_):
        return judges(server.http, headers={"Connection": "close"})

    sent = judge_until_both_workers_have()
    assert {counts(server)["POST", "/v1/moves/validate", "200"] for _ in range(8)} == {sent}


def test_callers_cannot_make_up_series(server):
    for word in ("ROLL", "CROSS"):
        server.http.request(word, f"/{word}")
    assert counts(server)["other", "other", "404"] == 2


def test_metrics_need_their_own_token_and_are_off_without_one(server, referee):
    for headers in (
        {},
        bearer(TOKEN[:-1]),
        bearer(server.key()),
        {"Authorization": b"Bearer \xe9"},
    ):
        assert server.http.get("/metrics", headers=headers).status_code == 401
    referee.get("/metrics", expect="not_found")
