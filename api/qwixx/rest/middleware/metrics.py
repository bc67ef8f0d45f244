"""Prometheus metrics, added up over all workers, for whoever holds QWIXX_METRICS_TOKEN."""

import hmac
import os

from flask import Response, request
from prometheus_client import CollectorRegistry, Histogram, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector

from qwixx.languages import gettext
from qwixx.problems import Unauthorized

_BUCKETS = (0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10)


class Metrics:
    def __init__(self, token: str) -> None:
        self._token = token.encode()
        self._registry = CollectorRegistry()
        shared = "PROMETHEUS_MULTIPROC_DIR" in os.environ
        if shared:
            MultiProcessCollector(self._registry)  # type: ignore[no-untyped-call]
        self._durations = Histogram(
            "qwixx_request_duration_seconds",
            "How long requests took. Its count is the number of requests.",
            ("method", "route", "status"),
            buckets=_BUCKETS,
            registry=None if shared else self._registry,
        )
        # `labels` costs more than the observation itself.
        self._series: dict[tuple[str, str, int], Histogram] = {}

    def add(self, method: str, route: str, status: int, seconds: float) -> None:
        labels = (method, route, status)
        if labels not in self._series:
            self._series[labels] = self._durations.labels(*labels)
        self._series[labels].observe(seconds)

    def show(self) -> Response:
        scheme, _, token = request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() != "bearer" or not hmac.compare_digest(token.encode(), self._token):
            raise Unauthorized(
                gettext("Send the metrics token in the header Authorization: Bearer TOKEN.")
            )
        return Response(
            generate_latest(self._registry),
            headers={"Cache-Control": "no-store"},
            content_type="text/plain; version=0.0.4; charset=utf-8",
        )
