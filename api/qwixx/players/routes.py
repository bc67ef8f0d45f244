"""The route that searches players."""

from typing import Any

from qwixx.accounts.model import Caller
from qwixx.database import Connection
from qwixx.paging import Page
from qwixx.players import schemas, service
from qwixx.players.model import PlayerView
from qwixx.rest.routing import Access, Reply, Routes
from qwixx.rest.schemas.pagination import page_of

routes = Routes("Players", "People, across the tournaments that they play in.")


@routes(
    "GET",
    "/v1/players",
    access=Access.PUBLIC,
    query=schemas.PlayerQuery,
    replies={200: Reply("Players, by name.", page_of(schemas.PlayerSchema))},
)
def list_players(db: Connection, caller: Caller, query: dict[str, Any]) -> Page[PlayerView]:
    """List or search the public players, or your own.

    A player is public once they are entered in a public tournament. They are found only by the
    name that the public sees.
    """
    return service.search(
        db, caller, query["window"], query.get("q", ""), mine=query.get("mine", False)
    )
