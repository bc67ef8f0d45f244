"""Routes for standings and adjustments."""

from typing import Any

import sqlalchemy as sa

from qwixx.problems import LimitReached
from qwixx.schemas import standings as schemas
from qwixx.schemas.pages import PageQuery, page_of
from qwixx.schemas.tournaments import ReasonQuery
from qwixx.services import access, standings
from qwixx.services.access import Caller
from qwixx.store import scores
from qwixx.web import conditions
from qwixx.web.routing import Access, Answer, Reply, Routes

routes = Routes("Standings", "Who leads one tournament, and why.", position=65)

_ADJUSTMENTS = "/v1/tournaments/<id:tournament_id>/adjustments"


def _standings_tag(db: sa.Connection, caller: Caller, tournament_id: str) -> str:
    return conditions.tournament_tag(access.to_poll_scores(db, caller, tournament_id), caller)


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
    db: sa.Connection, caller: Caller, tournament_id: str, query: dict[str, Any]
) -> Answer:
    """Read the standings.

    They rank by the tournament's `metrics` in exact arithmetic. Figures are sent rounded to four
    decimals.
    """
    tournament = access.to_see_scores(db, caller, tournament_id)
    page = standings.read(db, caller, tournament, **query)
    return Answer(page, headers=conditions.etag(conditions.tournament_tag(tournament, caller)))


@routes(
    "POST",
    _ADJUSTMENTS,
    access=Access.ORGANIZER,
    body=schemas.NewAdjustmentSchema,
    example={"player_id": "p_7f2a9c04e1b85d36a0c4", "amount": -2, "reason": "Late to the table"},
    replies={201: Reply("The adjustment.", schemas.AdjustmentSchema)},
    problems=[access.TournamentClosed, LimitReached],
    replayable=True,
)
def add_adjustment(
    db: sa.Connection, caller: Caller, tournament_id: str, body: dict[str, Any]
) -> scores.Adjustment:
    """Give a player points, or take some away."""
    return standings.adjust(db, caller, tournament_id, **body)


@routes(
    "GET",
    _ADJUSTMENTS,
    access=Access.ORGANIZER,
    query=PageQuery,
    replies={200: Reply("Adjustments, oldest first.", page_of(schemas.AdjustmentSchema))},
)
def list_adjustments(
    db: sa.Connection, caller: Caller, tournament_id: str, query: dict[str, Any]
) -> Any:
    """List the adjustments."""
    tournament = access.to_inspect(db, caller, tournament_id)
    return query["window"].slice(scores.adjustments_of(db, tournament.id))


@routes(
    "DELETE",
    f"{_ADJUSTMENTS}/<id:adjustment_id>",
    access=Access.ORGANIZER,
    query=ReasonQuery,
    replies={204: Reply("It no longer counts. The audit log keeps it.")},
    problems=[access.TournamentClosed],
)
def remove_adjustment(
    db: sa.Connection, caller: Caller, tournament_id: str, adjustment_id: str, query: dict[str, Any]
) -> None:
    """Take an adjustment back."""
    standings.remove_adjustment(db, caller, tournament_id, adjustment_id, query["reason"])
