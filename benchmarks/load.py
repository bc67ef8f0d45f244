"""Sending requests: many at once for a rate, or one for its time. Every status is checked."""

import http.client
import subprocess
import tempfile
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import orjson

CONNECTIONS = 16
TURNS = 9
_SCRIPT = Path(__file__).with_suffix(".lua")


class Request(NamedTuple):
    method: str
    path: str
    body: Any = None
    headers: Mapping[str, str] = {}
    status: int = 200

    def encoded(self) -> tuple[bytes, dict[str, str]]:
        if self.body is None:
            return b"", dict(self.headers)
        is_file = isinstance(self.body, bytes)
        body = self.body if is_file else orjson.dumps(self.body)
        kind = "application/octet-stream" if is_file else "application/json"
        about = {"Content-Type": kind, "Content-Length": str(len(body))}
        return body, {**self.headers, **about}

    def on_the_wire(self) -> bytes:
        body, headers = self.encoded()
        lines = [f"{self.method} {self.path} HTTP/1.1", "Host: 127.0.0.1"]
        lines += [f"{name}: {value}" for name, value in headers.items()]
        return "\r\n".join([*lines, "", ""]).encode() + body


class Reply(NamedTuple):
    body: bytes
    etag: str
    ms: float
    status: int

    @property
    def json(self) -> Any:
        return orjson.loads(self.body)


class Client:
    """One connection that is kept open."""

    def __init__(self, port: int, timeout: float = 120) -> None:
        self.port = port
        self._connection = http.client.HTTPConnection("127.0.0.1", port, timeout=timeout)

    def send(self, request: Request) -> Reply:
        body, headers = request.encoded()
        started = time.perf_counter()
        self._connection.request(request.method, request.path, body or None, headers)
        response = self._connection.getresponse()
        answer = response.read()
        ms = 1000 * (time.perf_counter() - started)
        unchanged = response.status == 304 and "If-None-Match" in headers
        if response.status != request.status and not unchanged:
            raise RuntimeError(f"{request.path} answered {response.status}: {answer[:500]!r}")
        return Reply(answer, response.getheader("ETag", ""), ms, response.status)

    def close(self) -> None:
        self._connection.close()


class Load(NamedTuple):
    """Requests that all have one right status, sent over and over."""

    port: int
    requests: Sequence[Request]

    def rate(self) -> float:
        """How many are answered in a second."""
        (status,) = {request.status for request in self.requests}
        with tempfile.NamedTemporaryFile() as file:
            file.write(b"".join(request.on_the_wire() + b"\0" for request in self.requests))
            file.flush()
            options = ["-t1", f"-c{CONNECTIONS}", "-d1s", f"-s{_SCRIPT}"]
            command = ["wrk", *options, f"http://127.0.0.1:{self.port}", file.name, str(status)]
            output = subprocess.check_output(command, text=True, timeout=30)
        answered, microseconds, failed = map(int, output.splitlines()[-1].split())
        if failed or not answered:
            raise RuntimeError(f"Not every answer from {self.requests[0].path} was {status}.")
        return answered / microseconds * 1e6


def rates(*loads: Load) -> list[tuple[float, ...]]:
    """Each load's rate in every turn. They take turns, and a first turn only warms up."""
    turns = [[load.rate() for load in loads] for _ in range(1 + TURNS)]
    return list(zip(*turns[1:], strict=True))
