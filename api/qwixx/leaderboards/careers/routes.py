"""Routes for one player's career."""

from typing import Any

from qwixx.accounts.model import Caller
from qwixx.database import Connection
from qwixx.leaderboards.careers import schemas, service
from qwixx.leaderboards.careers.model import (
    HeadToHead,
    PlayerEvent,
    PlayerGame,
    Profile,
    RatingStep,
)
from qwixx.paging import Page
from qwixx.rest.routing import Access, Reply, Routes
from qwixx.rest.schemas.pagination import PageQuery, page_of

routes = Routes("Players")

_ONE = "/v1/players/<id:player_id>"


@routes(
    "GET", _ONE, access=Access.PUBLIC, replies={200: Reply("The player.", schemas.ProfileSchema)}
)
def get_player(db: Connection, caller: Caller, player_id: str) -> Profile:
    """Read a player, with their rating, totals, ranks and best sheets.

    The id of a merged player leads to the one who remains.
    """
    return service.profile(db, caller, player_id)


@routes(
    "GET",
    f"{_ONE}/events",
    access=Access.PUBLIC,
    query=PageQuery,
    replies={200: Reply("Tournaments, latest first.", page_of(schemas.PlayerEventSchema))},
)
def list_player_events(
    db: Connection, caller: Caller, player_id: str, query: dict[str, Any]
) -> Page[PlayerEvent]:
    """List a player's tournaments, with their final ranks."""
    return service.events(db, caller, player_id, query["window"])


@routes(
    "GET",
    f"{_ONE}/games",
    access=Access.PUBLIC,
    query=PageQuery,
    replies={200: Reply("Games, latest first.", page_of(schemas.PlayerGameSchema))},
)
def list_player_games(
    db: Connection, caller: Caller, player_id: str, query: dict[str, Any]
) -> Page[PlayerGame]:
    """List a player's games."""
    return service.games(db, caller, player_id, query["window"])


@routes(
    "GET",
    f"{_ONE}/ratings",
    access=Access.PUBLIC,
    query=PageQuery,
    replies={200: Reply("Ratings, latest first.", page_of(schemas.RatingStepSchema))},
)
def list_player_ratings(
    db: Connection, caller: Caller, player_id: str, query: dict[str, Any]
) -> Page[RatingStep]:
    """Read a player's rating after each closed tournament and each game of a ladder."""
    return service.ratings(db, caller, player_id, query["window"])


@routes(
    "GET",
    f"{_ONE}/record/<id:other_id>",
    access=Access.PUBLIC,
    replies={200: Reply("The record.", schemas.HeadToHeadSchema)},
)
def get_player_record(db: Connection, caller: Caller, player_id: str, other_id: str) -> HeadToHead:
    """Read a player's record against another."""
    return service.head_to_head(db, caller, player_id, other_id)
