"""Routes for a tournament's entrants."""

from dataclasses import asdict
from typing import Any

import sqlalchemy as sa

from qwixx.paging import Page
from qwixx.problems import LimitReached
from qwixx.schemas import entrants as schemas
from qwixx.schemas.pages import page_of
from qwixx.services import access, display_names, entrants, identity
from qwixx.services.access import Caller
from qwixx.store.entrants import Entrant
from qwixx.store.tournaments import Tournament
from qwixx.web.routing import Access, Answer, Reply, Routes

routes = Routes("Entrants", "The players of one tournament.", position=40)

_ALL = "/v1/tournaments/<id:tournament_id>/entrants"
_ONE = f"{_ALL}/<id:player_id>"
_ENTRANT = {200: Reply("The entrant.", schemas.EntrantSchema)}


def _shown(reader: Caller, tournament: Tournament, entrant: Entrant) -> dict[str, Any]:
    named = display_names.within(tournament, reader, entrant)
    return asdict(entrant) | asdict(named) | {"status": entrant.status}


@routes(
    "POST",
    _ALL,
    access=Access.ORGANIZER,
    body=schemas.NewEntrantSchema,
    example={"name": "Ana"},
    replies={201: Reply("The entrant.", schemas.EntrantSchema, ["Location"])},
    problems=[
        access.TournamentClosed,
        entrants.AlreadyEntered,
        entrants.NumberTaken,
        identity.AmbiguousPlayer,
        identity.UnknownPlayer,
        LimitReached,
    ],
    replayable=True,
)
def add_entrant(
    db: sa.Connection, caller: Caller, tournament_id: str, body: dict[str, Any]
) -> Answer:
    """Enter a player.

    This works on a closed entry list too, which only stops results from entering new names.
    """
    entrant = entrants.add(db, caller, tournament_id, **body)
    address = f"/v1/tournaments/{tournament_id}/entrants/{entrant.player_id}"
    return Answer(
        _shown(caller, access.to_see(db, caller, tournament_id), entrant),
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
    db: sa.Connection, caller: Caller, tournament_id: str, query: dict[str, Any]
) -> Page[dict[str, Any]]:
    """List or search the entrants."""
    tournament = access.to_see(db, caller, tournament_id)
    found = entrants.search(db, caller, tournament, query.get("q", ""))
    page = query["window"].slice(found)
    return Page([_shown(caller, tournament, entrant) for entrant in page.items], page.next)


@routes("GET", _ONE, access=Access.PUBLIC, replies=_ENTRANT)
def get_entrant(
    db: sa.Connection, caller: Caller, tournament_id: str, player_id: str
) -> dict[str, Any]:
    """Read an entrant."""
    tournament = access.to_see(db, caller, tournament_id)
    return _shown(caller, tournament, entrants.get(db, tournament, player_id))


@routes(
    "PATCH",
    _ONE,
    access=Access.ORGANIZER,
    body=schemas.EntrantChangeSchema,
    example={"withdrawn_after": 3},
    replies=_ENTRANT,
    problems=[access.TournamentClosed, entrants.NumberTaken],
)
def change_entrant(
    db: sa.Connection, caller: Caller, tournament_id: str, player_id: str, body: dict[str, Any]
) -> dict[str, Any]:
    """Let an entrant start late, sit out or withdraw, or disqualify them.

    What their opponents earned stays as it is.
    """
    entrant = entrants.change(db, caller, tournament_id, player_id, **body)
    return _shown(caller, access.to_see(db, caller, tournament_id), entrant)


@routes(
    "DELETE",
    _ONE,
    access=Access.ORGANIZER,
    replies={204: Reply("The player is no longer entered.")},
    problems=[access.TournamentClosed, entrants.EntrantInUse],
)
def remove_entrant(db: sa.Connection, caller: Caller, tournament_id: str, player_id: str) -> None:
    """Remove an entrant who has not taken part."""
    entrants.remove(db, caller, tournament_id, player_id)
