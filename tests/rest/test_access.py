"""Every route says who may call it, and keeps to that."""

import re

import pytest

from qwixx.rest.endpoint import Endpoint
from qwixx.rest.routing import Access
from qwixx.web.resources import RESOURCES
from tests.support.events import Event

ROUTES = [route for routes in RESOURCES for route in routes]
KEYED = [route for route in ROUTES if route.access not in (Access.ANYONE, Access.PUBLIC)]


def call(client, route, expect, **parts):
    def fill(part):
        return parts.get(part[2], "1" if part[1] == "int" else "x")

    path = re.sub(r"<(?:(\w+)[^:>]*:)?(\w+)>", fill, route.path)
    body = {"json": route.example} if route.body else {"data": route.example}
    query = {"reason": "x"} if "reason" in route.query().fields else {}
    client.send(route.method, path, expect=expect, query_string=query, **body)


def test_whatever_is_not_a_declared_route_only_reads_and_takes_no_key(referee):
    app = referee.app
    undeclared = [
        rule
        for rule in app.url_map.iter_rules()
        if not isinstance(app.view_functions[rule.endpoint], Endpoint)
        and rule.methods != {"OPTIONS"}
    ]
    assert undeclared
    for rule in undeclared:
        assert not rule.rule.startswith("/v1"), rule
        assert rule.methods <= {"GET", "HEAD", "OPTIONS"}, rule


def test_signing_in_is_the_only_write_without_a_key():
    writes = [route for route in ROUTES if route.access is Access.PUBLIC and route.method != "GET"]
    assert [route.path for route in writes] == ["/v1/sign-ins"]


def test_an_answer_with_a_secret_is_never_kept_for_replay():
    secret = [
        route
        for route in ROUTES
        if any(
            reply.schema and "secret" in reply.schema().fields for reply in route.replies.values()
        )
    ]
    assert secret
    assert not any(route.replayable for route in secret)


def test_each_keyed_route_refuses_the_public_and_lesser_keys(organizer, public):
    event = Event(organizer)
    volunteer, director = event.scorekeeper(), event.director()
    for route in KEYED:
        call(public, route, "unauthorized")
        if route.access is not Access.SCOREKEEPER:
            call(volunteer, route, "forbidden")
        if route.access in (Access.ORGANIZER, Access.ADMIN):
            call(director, route, "forbidden", tournament_id=event.id)
        if route.access is Access.ADMIN:
            call(organizer, route, "forbidden")


@pytest.mark.parametrize("visibility", ["public", "private"])
def test_each_keyed_route_of_a_tournament_refuses_other_organizers(organizer, rival, visibility):
    event = Event(organizer, visibility=visibility)
    for outsider in (rival, Event(rival).scorekeeper(), Event(organizer).director()):
        for route in KEYED:
            if route.path.startswith("/v1/tournaments/"):
                call(outsider, route, "forbidden", tournament_id=event.id)
