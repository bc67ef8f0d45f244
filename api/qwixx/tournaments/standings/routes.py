"""The route for standings."""

from typing import Any

from qwixx.accounts.model import Caller
from qwixx.database import Connection
from qwixx.paging import Page
from qwixx.rest.routing import Access, Reply, Routes
from qwixx.rest.schemas.pagination import page_of
from qwixx.tournaments import access
from qwixx.tournaments.standings import schemas, service
from qwixx.tournaments.standings.model import StandingRow

routes = Routes("Standings", "Who leads one tournament, and why.")


@routes(
    "GET",
    "/v1/tournaments/<id:tournament_id>/standings",
    access=Access.PUBLIC,
    query=schemas.StandingsQuery,
    replies={200: Reply("The standings, best first.", page_of(schemas.StandingSchema))},
    problems=[access.StandingsHidden],
)
def get_standings(
    db: Connection, caller: Caller, tournament_id: str, query: dict[str, Any]
) -> Page[StandingRow]:
    """Read the standings.

    They rank by the tournament's `metrics` in exact arithmetic. Figures are sent rounded to four
    decimals.
    """
    tournament = access.read_with_scores(db, caller, tournament_id)
    standings = service.Standings(
        db, caller, tournament, query.get("after_round"), query.get("category")
    )
    return standings.page(query["window"], last_games=None if query["results"] else 0)
