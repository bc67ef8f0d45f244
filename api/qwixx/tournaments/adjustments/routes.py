"""Routes for adjustments."""

from typing import Any

from qwixx.accounts.audit.schemas import ReasonQuery
from qwixx.accounts.model import Caller
from qwixx.database import Connection
from qwixx.paging import Page, Window
from qwixx.problems import LimitReached
from qwixx.rest.routing import Access, Reply, Routes
from qwixx.rest.schemas.pagination import PageQuery, page_of
from qwixx.tournaments import access
from qwixx.tournaments.adjustments import queries, schemas, service
from qwixx.tournaments.adjustments.model import NewAdjustment, StoredAdjustment

routes = Routes("Standings")

_ADJUSTMENTS = "/v1/tournaments/<id:tournament_id>/adjustments"


@routes(
    "POST",
    _ADJUSTMENTS,
    access=Access.DIRECTOR,
    body=schemas.NewAdjustmentSchema,
    example={"player_id": "p_7f2a9c04e1b85d36a0c4", "amount": -2, "reason": "Late to the table"},
    replies={201: Reply("The adjustment.", schemas.AdjustmentSchema)},
    problems=[access.TournamentClosed, LimitReached],
    replayable=True,
)
def add_adjustment(
    db: Connection, caller: Caller, tournament_id: str, body: NewAdjustment
) -> StoredAdjustment:
    """Give a player points, or take some away."""
    return service.add(db, caller, tournament_id, body)


@routes(
    "GET",
    _ADJUSTMENTS,
    access=Access.DIRECTOR,
    query=PageQuery,
    replies={200: Reply("Adjustments, oldest first.", page_of(schemas.AdjustmentSchema))},
)
def list_adjustments(
    db: Connection, caller: Caller, tournament_id: str, query: dict[str, Any]
) -> Page[StoredAdjustment]:
    """List the adjustments."""
    tournament = access.read_as_owner(db, caller, tournament_id)
    window: Window = query["window"]
    return window.slice(queries.every(db, tournament.id))


@routes(
    "DELETE",
    f"{_ADJUSTMENTS}/<id:adjustment_id>",
    access=Access.DIRECTOR,
    query=ReasonQuery,
    replies={204: Reply("It no longer counts. The audit log keeps it.")},
    problems=[access.TournamentClosed],
)
def remove_adjustment(
    db: Connection, caller: Caller, tournament_id: str, adjustment_id: str, query: dict[str, Any]
) -> None:
    """Take an adjustment back."""
    service.remove(db, caller, tournament_id, adjustment_id, query["reason"])
