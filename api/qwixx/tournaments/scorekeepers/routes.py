"""Routes for a tournament's keys."""

from typing import Any

from qwixx.accounts import queries as account_queries
from qwixx.accounts.model import Caller, IssuedKey, Key
from qwixx.accounts.routes import ISSUED_KEY, KEY_LIST
from qwixx.database import Connection
from qwixx.paging import Page, Window
from qwixx.rest.routing import Access, Routes
from qwixx.rest.schemas.pagination import PageQuery
from qwixx.tournaments import access
from qwixx.tournaments.scorekeepers import schemas, service

routes = Routes("Accounts")


@routes(
    "POST",
    "/v1/tournaments/<id:tournament_id>/keys",
    access=Access.DIRECTOR,
    body=schemas.NewScorekeeperKeySchema,
    example={"name": "Front desk"},
    replies=ISSUED_KEY,
    problems=[access.TournamentClosed],
)
def create_scorekeeper_key(
    db: Connection, caller: Caller, tournament_id: str, body: dict[str, Any]
) -> IssuedKey:
    """Create a scorekeeper's or a director's key.

    Both work in this tournament only, until they expire. A scorekeeper enters results. A director
    does all that the organizer can there, except to make directors or discard the tournament, and
    nothing that reaches beyond it, such as renaming a player or joining a series.
    """
    return service.create_key(db, caller, tournament_id, **body)


@routes(
    "GET",
    "/v1/tournaments/<id:tournament_id>/keys",
    access=Access.DIRECTOR,
    query=PageQuery,
    replies=KEY_LIST,
)
def list_scorekeeper_keys(
    db: Connection, caller: Caller, tournament_id: str, query: dict[str, Any]
) -> Page[Key]:
    """List the keys of a tournament's scorekeepers and directors."""
    tournament = access.read_as_owner(db, caller, tournament_id)
    window: Window = query["window"]
    return window.slice(account_queries.keys_of(db, tournament.account_id, tournament.id))
