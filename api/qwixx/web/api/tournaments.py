"""Routes for tournaments and their audit logs."""

from typing import Any

import sqlalchemy as sa

from qwixx.paging import Page
from qwixx.problems import Unauthorized
from qwixx.schemas import tournaments as schemas
from qwixx.schemas.pages import PageQuery, page_of
from qwixx.services import access, tournaments
from qwixx.services.access import Caller
from qwixx.store import audit
from qwixx.store import tournaments as stored
from qwixx.store.tournaments import Tournament
from qwixx.web.routing import Access, Answer, Reply, Routes

routes = Routes("Tournaments", "Events, from their creation to their closing.", position=30)

_ONE = "/v1/tournaments/<id:tournament_id>"
_TOURNAMENT = {200: Reply("The tournament.", schemas.TournamentSchema)}
_LOG = {200: Reply("Changes, newest first.", page_of(schemas.AuditEntrySchema))}


@routes(
    "POST",
    "/v1/tournaments",
    access=Access.ORGANIZER,
    body=schemas.NewTournamentSchema,
    example={"name": "Spring Open", "rounds": 4, "time_zone": "Europe/Copenhagen"},
    replies={201: Reply("The tournament.", schemas.TournamentSchema, ["Location"])},
    replayable=True,
)
def create_tournament(db: sa.Connection, caller: Caller, body: dict[str, Any]) -> Answer:
    """Create a tournament."""
    tournament = tournaments.create(db, caller, body)
    return Answer(tournament, headers={"Location": f"/v1/tournaments/{tournament.id}"})


@routes(
    "GET",
    "/v1/tournaments",
    access=Access.PUBLIC,
    query=schemas.TournamentQuery,
    replies={200: Reply("Tournaments, latest date first.", page_of(schemas.TournamentSchema))},
)
def list_tournaments(db: sa.Connection, caller: Caller, query: dict[str, Any]) -> Page[Tournament]:
    """List the public tournaments, or your own."""
    wanted = {"state": query["state"]} if "state" in query else {}
    if not query.get("mine"):
        wanted["visibility"] = "public"
    elif caller.account_id is None:
        raise Unauthorized("Listing your own tournaments needs your key.")
    elif caller.tournament_id:
        wanted["id"] = caller.tournament_id
    elif caller.role != "admin":
        wanted["account_id"] = caller.account_id
    return stored.page(db, query["window"], **wanted)


@routes("GET", _ONE, access=Access.PUBLIC, replies=_TOURNAMENT)
def get_tournament(db: sa.Connection, caller: Caller, tournament_id: str) -> Tournament:
    """Read a tournament."""
    return access.to_see(db, caller, tournament_id)


@routes(
    "PATCH",
    _ONE,
    access=Access.ORGANIZER,
    body=schemas.TournamentChangeSchema,
    example={"entries_closed": True, "standings_hidden": True},
    replies=_TOURNAMENT,
    problems=[access.TournamentClosed],
)
def change_tournament(
    db: sa.Connection, caller: Caller, tournament_id: str, body: dict[str, Any]
) -> Tournament:
    """Change a tournament's settings.

    Once it is closed, only `name`, `visibility`, `standings_hidden` and `excluded` can change.
    """
    return tournaments.change(db, caller, tournament_id, **body)


@routes(
    "POST",
    f"{_ONE}/close",
    access=Access.ORGANIZER,
    replies=_TOURNAMENT,
    problems=[access.TournamentClosed],
)
def close_tournament(db: sa.Connection, caller: Caller, tournament_id: str) -> Tournament:
    """Close a tournament.

    Its results are then final, and standings that were hidden are shown.
    """
    return tournaments.close(db, caller, tournament_id)


@routes(
    "POST",
    f"{_ONE}/reopen",
    access=Access.ORGANIZER,
    body=schemas.ReasonSchema,
    example={"reason": "A sheet turned up late"},
    replies=_TOURNAMENT,
    problems=[tournaments.TournamentOpen],
)
def reopen_tournament(
    db: sa.Connection, caller: Caller, tournament_id: str, body: dict[str, Any]
) -> Tournament:
    """Reopen a closed tournament."""
    return tournaments.reopen(db, caller, tournament_id, body["reason"])


@routes("GET", f"{_ONE}/audit", access=Access.ORGANIZER, query=PageQuery, replies=_LOG)
def list_tournament_audit(
    db: sa.Connection, caller: Caller, tournament_id: str, query: dict[str, Any]
) -> Page[audit.AuditEntry]:
    """Read a tournament's audit log."""
    return audit.page(db, access.to_inspect(db, caller, tournament_id).id, query["window"])


@routes("GET", "/v1/audit", access=Access.ADMIN, query=PageQuery, replies=_LOG)
def list_audit(db: sa.Connection, query: dict[str, Any]) -> Page[audit.AuditEntry]:
    """Read the audit log of changes outside any tournament, as to accounts, keys and players."""
    return audit.page(db, None, query["window"])
