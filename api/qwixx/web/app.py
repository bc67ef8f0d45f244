"""Puts the Flask application together."""

from collections import defaultdict
from functools import partial
from wsgiref.types import WSGIApplication

from flask import Flask
from werkzeug.routing import BaseConverter, IntegerConverter

from qwixx.accounts import service as accounts
from qwixx.config import Settings
from qwixx.database.connections import Database
from qwixx.languages import language, templates
from qwixx.rest import cors, errors
from qwixx.rest.endpoint import Endpoint
from qwixx.rest.middleware.forwarding import BehindProxies
from qwixx.rest.middleware.logs import request_logger
from qwixx.rest.middleware.negotiation import Negotiation
from qwixx.rest.middleware.observer import Observer
from qwixx.rest.middleware.shortcut import Shortcut
from qwixx.rest.middleware.slow_senders import SlowSenders
from qwixx.rest.routing import Route
from qwixx.rest.schemas.fields import ID_PATTERN
from qwixx.rest.throttle import Throttle
from qwixx.rest.turns import Turns
from qwixx.tournaments import polling
from qwixx.web import explorer, pages
from qwixx.web.resources import RESOURCES


class _IdConverter(BaseConverter):
    regex = ID_PATTERN


class _NumberConverter(IntegerConverter):
    regex = "[0-9]{1,9}"


def create_app(settings: Settings | None = None) -> Flask:
    """Connects to nothing, so that judging works while the database is down."""
    settings = settings or Settings.from_environment()
    database = Database(settings)
    app = Flask(__name__)
    throttle = Throttle(enabled=settings.rate_limit)
    turns = Turns(database)
    app.extensions.update(database=database, settings=settings, throttle=throttle, turns=turns)
    app.extensions["languages"] = language.offered(settings.catalog_dir)
    templates.add_translation(app.jinja_env)
    app.url_map.converters.update(id=_IdConverter, int=_NumberConverter)
    app.url_map.merge_slashes = False
    app.register_error_handler(Exception, errors.answer_error)
    _add_api(app, database, throttle, turns)
    app.register_blueprint(explorer.blueprint)
    app.register_blueprint(pages.blueprint)
    _add_operations(app, settings)
    return app


def _add_operations(app: Flask, settings: Settings) -> None:
    metrics = None
    if settings.metrics_token:
        # Not before now: on import, the library looks for the folder that the workers share.
        from qwixx.rest.middleware.metrics import Metrics

        metrics = Metrics(settings.metrics_token)
        app.add_url_rule("/metrics", "metrics", metrics.show)
    log = request_logger() if settings.log_level == "info" else None
    inner = Negotiation(Shortcut(app), app.extensions["languages"])
    places = app.extensions["database"].work_places
    outer: WSGIApplication = Observer(SlowSenders(inner, places), log, metrics)
    if settings.trusted_proxies:
        outer = BehindProxies(outer, settings.trusted_proxies)
    app.wsgi_app = outer  # type: ignore[method-assign, assignment]


def _add_api(app: Flask, database: Database, throttle: Throttle, turns: Turns) -> None:
    by_path: defaultdict[str, list[Route]] = defaultdict(list)
    declared = (*RESOURCES, pages.staff.routes, pages.language_choice.routes)
    for route in (route for routes in declared for route in routes):
        by_path[route.path].append(route)
        app.add_url_rule(
            route.path,
            route.view.__name__,
            Endpoint(route, database, throttle, turns, accounts.authenticate, polling.state),
            methods=[route.method],
            provide_automatic_options=False,
        )
    for path, routes in by_path.items():
        preflight = partial(cors.preflight, routes)
        app.add_url_rule(path, f"preflight {path}", preflight, methods=["OPTIONS"])
