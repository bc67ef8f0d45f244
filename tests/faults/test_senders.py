"""Bodies that are too long, cut short or never finished, against the real server."""

import json
import socket
from contextlib import ExitStack, closing
from http.client import HTTPConnection, HTTPResponse

import pytest
from flask import Request

from qwixx import limits
from qwixx.problems import Unparsable
from qwixx.rest.reading import read_file
from tests.support.server import Server, bearer
from tests.support.traffic import MOVE, judges

BODY = json.dumps(MOVE).encode()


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


def test_judging_goes_on_beside_senders_that_stall(server):
    with ExitStack() as stalled:
        for _ in range(40):
            stalled.enter_context(begin_chunks(server)).sendall(chunk(b"{"))
        assert judges(server.http)


def test_an_upload_with_a_wrong_key_is_heard_out_and_refused(server):
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=30)) as sender:
        sender.request("POST", "/v1/archives", b" " * limits.ARCHIVE_BYTES, bearer("qwx_guess"))
        assert sender.getresponse().status == 401
