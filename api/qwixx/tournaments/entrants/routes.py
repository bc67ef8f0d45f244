"""Routes for a tournament's entrants."""

from typing import Any

from qwixx.accounts.model import Caller
from qwixx.database import Connection
from qwixx.paging import Page, Window
from qwixx.patches import Patch
from qwixx.problems import LimitReached
from qwixx.rest.routing import Access, Answer, Reply, Routes
from qwixx.rest.schemas.pagination import page_of
from qwixx.tournaments import access
from qwixx.tournaments.entrants import identity, schemas, service
from qwixx.tournaments.entrants.model import EntrantView, NewEntrant

routes = Routes("Entrants", "The players of one tournament.")

_ALL = "/v1/tournaments/<id:tournament_id>/entrants"
_ONE = f"{_ALL}/<id:player_id>"
_ENTRANT = {200: Reply("The entrant.", schemas.EntrantSchema)}


@routes(
    "POST",
    _ALL,
    access=Access.DIRECTOR,
    body=schemas.NewEntrantSchema,
    example={"name": "Ana"},
    replies={201: Reply("The entrant.", schemas.EntrantSchema, ["Location"])},
    problems=[
        access.TournamentClosed,
        service.AlreadyEntered,
        service.NumberTaken,
        identity.AmbiguousPlayer,
        identity.UnknownPlayer,
        LimitReached,
    ],
    replayable=True,
)
def add_entrant(db: Connection, caller: Caller, tournament_id: str, body: NewEntrant) -> Answer:
    """Enter a player.

    This works on a closed entry list too, which only stops results from entering new names.
    """
    entrant = service.add(db, caller, tournament_id, body)
    address = f"/v1/tournaments/{tournament_id}/entrants/{entrant.id}"
    return Answer(
        entrant,
        headers={"Location": address},
    )


@routes(
    "GET",
    _ALL,
    access=Access.PUBLIC,
    query=schemas.EntrantQuery,
    replies={200: Reply("Entrants, by number.", page_of(schemas.EntrantSchema))},
)
def list_entrants(
    db: Connection, caller: Caller, tournament_id: str, query: dict[str, Any]
) -> Page[EntrantView]:
    """List or search the entrants."""
    tournament = access.read(db, caller, tournament_id)
    found = service.search(db, caller, tournament, query.get("q", ""))
    window: Window = query["window"]
    return window.slice(found)


@routes("GET", _ONE, access=Access.PUBLIC, replies=_ENTRANT)
def get_entrant(db: Connection, caller: Caller, tournament_id: str, player_id: str) -> EntrantView:
    """Read an entrant."""
    tournament = access.read(db, caller, tournament_id)
    return service.view(caller, tournament, service.get(db, tournament, player_id))


@routes(
    "PATCH",
    _ONE,
    access=Access.DIRECTOR,
    body=schemas.EntrantChangeSchema,
    example={"withdrawn_after": 3},
    replies=_ENTRANT,
    problems=[access.TournamentClosed, service.NumberTaken],
)
def change_entrant(
    db: Connection, caller: Caller, tournament_id: str, player_id: str, body: dict[str, Any]
) -> EntrantView:
    """Let an entrant start late, sit out or withdraw, or disqualify them.

    What their opponents earned stays as it is.
    """
    reason = body.pop("reason", None)
    return service.change(db, caller, tournament_id, player_id, Patch(body), reason)


@routes(
    "DELETE",
    _ONE,
    access=Access.DIRECTOR,
    replies={204: Reply("The player is no longer entered.")},
    problems=[access.TournamentClosed, service.EntrantInUse],
)
def remove_entrant(db: Connection, caller: Caller, tournament_id: str, player_id: str) -> None:
    """Remove an entrant who has not taken part."""
    service.remove(db, caller, tournament_id, player_id)
