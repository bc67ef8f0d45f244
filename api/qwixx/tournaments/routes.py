"""Routes for tournaments and their audit logs."""

from typing import Any

from qwixx.accounts.audit import queries as audit_queries
from qwixx.accounts.audit import schemas as audit_schemas
from qwixx.accounts.audit.model import AuditEntry
from qwixx.accounts.audit.routes import AUDIT_LOG
from qwixx.accounts.model import Caller
from qwixx.database import Connection
from qwixx.paging import Page
from qwixx.patches import Patch
from qwixx.rest.routing import Access, Answer, Reply, Routes
from qwixx.rest.schemas.pagination import PageQuery, page_of
from qwixx.tournaments import access, schemas, service
from qwixx.tournaments.model import Tournament, TournamentSettings
from qwixx.tournaments.unfinished.model import ClosedTournament
from qwixx.tournaments.unfinished.schemas import ClosedTournamentSchema

routes = Routes("Tournaments", "Events, from their creation to their closing.")

_ONE = "/v1/tournaments/<id:tournament_id>"
_TOURNAMENT = {200: Reply("The tournament.", schemas.TournamentSchema)}


@routes(
    "POST",
    "/v1/tournaments",
    access=Access.ORGANIZER,
    body=schemas.NewTournamentSchema,
    example={"name": "Spring Open", "rounds": 4, "time_zone": "Europe/Copenhagen"},
    replies={201: Reply("The tournament.", schemas.TournamentSchema, ["Location"])},
    replayable=True,
)
def create_tournament(db: Connection, caller: Caller, body: TournamentSettings) -> Answer:
    """Create a tournament."""
    tournament = service.create(db, caller, body)
    return Answer(tournament, headers={"Location": f"/v1/tournaments/{tournament.id}"})


@routes(
    "GET",
    "/v1/tournaments",
    access=Access.PUBLIC,
    query=schemas.TournamentQuery,
    replies={200: Reply("Tournaments, latest date first.", page_of(schemas.TournamentSchema))},
)
def list_tournaments(db: Connection, caller: Caller, query: dict[str, Any]) -> Page[Tournament]:
    """List the public tournaments, or your own."""
    return service.page(db, caller, **query)


@routes("GET", _ONE, access=Access.PUBLIC, replies=_TOURNAMENT)
def get_tournament(db: Connection, caller: Caller, tournament_id: str) -> Tournament:
    """Read a tournament."""
    return access.read(db, caller, tournament_id)


@routes(
    "PATCH",
    _ONE,
    access=Access.DIRECTOR,
    body=schemas.TournamentChangeSchema,
    example={"entries_closed": True, "standings_hidden": True},
    replies=_TOURNAMENT,
    problems=[access.TournamentClosed],
)
def change_tournament(
    db: Connection, caller: Caller, tournament_id: str, body: dict[str, Any]
) -> Tournament:
    """Change a tournament's settings.

    Once it is closed, only `name`, `visibility`, `standings_hidden` and `excluded` can change.
    """
    reason = body.pop("reason", None)
    return service.change(db, caller, tournament_id, Patch(body), reason)


@routes(
    "POST",
    f"{_ONE}/close",
    access=Access.DIRECTOR,
    replies={200: Reply("The tournament, and what was left unfinished.", ClosedTournamentSchema)},
    problems=[access.TournamentClosed],
)
def close_tournament(db: Connection, caller: Caller, tournament_id: str) -> ClosedTournament:
    """Close a tournament.

    Its results are then final, and standings that were hidden are shown.
    """
    return service.close(db, caller, tournament_id)


@routes(
    "POST",
    f"{_ONE}/reopen",
    access=Access.DIRECTOR,
    body=audit_schemas.ReasonSchema,
    example={"reason": "A sheet turned up late"},
    replies=_TOURNAMENT,
    problems=[service.TournamentOpen, access.TournamentDiscarded],
)
def reopen_tournament(
    db: Connection, caller: Caller, tournament_id: str, body: dict[str, Any]
) -> Tournament:
    """Reopen a closed tournament."""
    return service.reopen(db, caller, tournament_id, body["reason"])


@routes("GET", f"{_ONE}/audit", access=Access.DIRECTOR, query=PageQuery, replies=AUDIT_LOG)
def list_tournament_audit(
    db: Connection, caller: Caller, tournament_id: str, query: dict[str, Any]
) -> Page[AuditEntry]:
    """Read a tournament's audit log."""
    return audit_queries.page(
        db, access.read_as_owner(db, caller, tournament_id).id, query["window"]
    )
