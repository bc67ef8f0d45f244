"""Flask as it comes, for the server and the thread settings that `qwixx serve` uses."""

from collections.abc import Callable
from typing import Any

from flask import Flask, request
from marshmallow import ValidationError

from benchmarks.baselines.nested_schemas import MoveRequestSchema, MoveVerdictSchema
from qwixx import rules


def bare(_: object = None) -> Flask:
    def parse_only() -> Any:
        request.get_json()
        return {"valid": True}

    return _serving(parse_only)


def with_marshmallow(_: object = None) -> Flask:
    asked, answered = MoveRequestSchema(), MoveVerdictSchema()

    def validate() -> Any:
        try:
            return answered.dump(rules.validate_move(**asked.load(request.get_json())))
        except ValidationError as error:
            return {"errors": error.messages}, 422

    return _serving(validate)


def _serving(view: Callable[[], Any]) -> Flask:
    app = Flask(__name__)
    app.add_url_rule("/healthz", "health", lambda: "")
    app.add_url_rule("/v1/moves/validate", "validate", view, methods=["POST"])
    # Like the service. Otherwise granian would stream each answer, and the baseline be slower.
    streamed = app.wsgi_app
    app.wsgi_app = lambda *call: list(streamed(*call))  # type: ignore[method-assign]
    return app
