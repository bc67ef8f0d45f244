"""The route for standings."""

from typing import Any

from qwixx.accounts.model import Caller
from qwixx.database import Connection
from qwixx.rest import conditions
from qwixx.rest.routing import Access, Answer, Reply, Routes
from qwixx.rest.schemas.pagination import page_of
from qwixx.tournaments import access
from qwixx.tournaments.standings import schemas, service

routes = Routes("Standings", "Who leads one tournament, and why.")


def _standings_tag(db: Connection, caller: Caller, tournament_id: str) -> str:
    return access.tournament_tag(access.poll_scores(db, caller, tournament_id), caller)


@routes(
    "GET",
    "/v1/tournaments/<id:tournament_id>/standings",
    access=Access.PUBLIC,
    query=schemas.StandingsQuery,
    request_headers=["If-None-Match"],
    etag=_standings_tag,
    replies={
        200: Reply("The standings, best first.", page_of(schemas.StandingSchema), ["ETag"]),
        304: Reply("Nothing has changed.", headers=["ETag"]),
    },
    problems=[access.StandingsHidden],
)
def get_standings(
    db: Connection, caller: Caller, tournament_id: str, query: dict[str, Any]
) -> Answer:
    """Read the standings.

    They rank by the tournament's `metrics` in exact arithmetic. Figures are sent rounded to four
    decimals.
    """
    tournament = access.read_with_scores(db, caller, tournament_id)
    standings = service.Standings(db, caller, tournament, query.get("after_round"))
    page = standings.page(query["window"], last_games=None if query["results"] else 0)
    return Answer(page, headers=conditions.etag(access.tournament_tag(tournament, caller)))
