"""Bodies that are too long, cut short or never finished, against the real server."""

import json
import select
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from http.client import HTTPConnection, HTTPResponse

import pytest
from flask import Request

from qwixx import limits
from qwixx.config import Settings
from qwixx.problems import RateLimited, Unparsable
from qwixx.rest.middleware import slow_senders
from qwixx.rest.reading import read_file
from tests.support.server import Server, bearer, eventually
from tests.support.traffic import MOVE, Event, judges

BODY = json.dumps(MOVE).encode()
THREADS = Settings.threads


@pytest.fixture(scope="module")
def server():
    with Server() as server:
        yield server


def begin_chunks(server):
    sender = socket.create_connection(("127.0.0.1", server.port), timeout=30)
    sender.sendall(
        b"POST /v1/moves/validate HTTP/1.1\r\nHost: qwixx\r\n"
        b"Content-Type: application/json\r\nTransfer-Encoding: chunked\r\n\r\n"
    )
    return sender


def chunk(data):
    return b"%x\r\n%b\r\n" % (len(data), data)


def answered(senders):
    return select.select(senders, [], [], 0)[0]


def answer_to(sender):
    with HTTPResponse(sender) as answer:
        answer.begin()
        return answer.status, json.load(answer).get("code")


def test_a_chunked_body_may_reach_the_limit(server):
    with begin_chunks(server) as sender:
        sender.sendall(chunk(BODY.ljust(limits.BODY_BYTES)) + chunk(b""))
        assert answer_to(sender) == (200, None)


def test_a_chunked_body_past_the_limit_is_refused_before_it_ends(server):
    with begin_chunks(server) as sender:
        sender.sendall(chunk(BODY.ljust(limits.BODY_BYTES + 1)))
        assert answer_to(sender) == (413, "too_large")


def test_chunked_json_that_breaks_off_is_refused(server):
    with begin_chunks(server) as sender:
        sender.sendall(chunk(BODY[:-1]) + b"not a chunk\r\n")
        assert answer_to(sender) == (400, "unparsable")


@pytest.mark.parametrize(
    "framing", [{"HTTP_TRANSFER_ENCODING": "chunked"}, {"CONTENT_LENGTH": "99"}]
)
def test_a_file_that_may_have_broken_off_is_refused(framing):
    environ = framing | {"wsgi.input_terminated": True}
    request = Request.from_values(method="POST", data=b"round,table\n", environ_overrides=environ)
    with pytest.raises(Unparsable, match="Content-Length"):
        read_file(request, 100)


@pytest.mark.parametrize(
    ("query", "headers", "status"), [(2**16 - 20, 100, 422), (2**16, 1, 414), (1, 101, 431)]
)
def test_the_address_and_the_headers_have_their_limits(server, query, headers, status):
    head = b"GET /healthz?%b HTTP/1.1\r\n%b\r\n" % (b"a" * query, b"Host: qwixx\r\n" * headers)
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as sender:
        sender.sendall(head)
        assert sender.recv(12) == b"HTTP/1.1 %d" % status


def stall(server, stack, count):
    senders = [stack.enter_context(begin_chunks(server)) for _ in range(count)]
    for sender in senders:
        sender.sendall(chunk(BODY[:9]))
    return senders


def test_senders_that_stall_hold_up_nobody_even_at_their_own_address(server):
    event = Event(server.http, server.key())
    with ExitStack() as stack:
        stalled = stall(server, stack, THREADS)
        assert server.http.get("/healthz").is_success
        with ThreadPoolExecutor(THREADS) as phones:
            assert all(phones.map(judges, [server.http] * 2 * THREADS))
        assert event.post(1).status_code == 201
        for sender in stalled:
            sender.sendall(chunk(BODY[9:]) + chunk(b""))
            assert answer_to(sender) == (200, None)


def test_an_address_with_too_many_stalled_bodies_is_refused_until_they_end():
    with Server(QWIXX_TRUSTED_PROXIES="127.0.0.1") as server:
        with ExitStack() as stack:
            stalled = stall(server, stack, limits.AWAITED_BODIES_PER_ADDRESS + 3)
            eventually(lambda: len(answered(stalled)) == 3)
            assert {answer_to(sender) for sender in answered(stalled)} == {(429, "rate_limited")}
            assert server.http.get("/healthz").is_success
            assert judges(server.http, headers={"X-Forwarded-For": "203.0.113.7"})
        assert eventually(lambda: server.http.post("/v1/moves/validate", json=MOVE).is_success)


def test_a_burst_of_prompt_senders_waits_but_stalled_ones_fill_the_limit_for_all(monkeypatch):
    monkeypatch.setattr(limits, "AWAITED_BODIES", 1)
    bodies = slow_senders._AwaitedBodies()
    bodies.add("203.0.113.7")
    threading.Timer(0.05, bodies.remove, ["203.0.113.7"]).start()
    bodies.add("203.0.113.8")
    with pytest.raises(RateLimited):
        bodies.add("203.0.113.9")


def test_an_upload_with_a_wrong_key_is_heard_out_and_refused(server):
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=30)) as sender:
        sender.request("POST", "/v1/archives", b" " * limits.ARCHIVE_BYTES, bearer("qwx_guess"))
        assert sender.getresponse().status == 401
