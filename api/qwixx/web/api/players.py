"""Routes for players across tournaments."""

from typing import Any

import sqlalchemy as sa

from qwixx.schemas import profiles as schemas
from qwixx.schemas.erasures import ErasureSchema
from qwixx.schemas.pages import PageQuery, page_of
from qwixx.services import erasure, players, profiles
from qwixx.services.access import Caller
from qwixx.web.routing import Access, Reply, Routes

routes = Routes("Players", "People, across the tournaments that they play in.", position=80)

_ONE = "/v1/players/<id:player_id>"


@routes(
    "GET",
    "/v1/players",
    access=Access.PUBLIC,
    query=schemas.PlayerQuery,
    replies={200: Reply("Players, by name.", page_of(schemas.PlayerSchema))},
)
def list_players(db: sa.Connection, caller: Caller, query: dict[str, Any]) -> Any:
    """List or search the public players, or your own.

    A player is public once they are entered in a public tournament. They are found only by the
    name that the public sees.
    """
    return profiles.search(db, caller, **query)


@routes(
    "GET", _ONE, access=Access.PUBLIC, replies={200: Reply("The player.", schemas.ProfileSchema)}
)
def get_player(db: sa.Connection, caller: Caller, player_id: str) -> Any:
    """Read a player, with their rating, totals, ranks and best sheets.

    The id of a merged player leads to the one who remains.
    """
    return profiles.read(db, caller, player_id)


@routes(
    "GET",
    f"{_ONE}/events",
    access=Access.PUBLIC,
    query=PageQuery,
    replies={200: Reply("Tournaments, latest first.", page_of(schemas.PlayerEventSchema))},
)
def list_player_events(
    db: sa.Connection, caller: Caller, player_id: str, query: dict[str, Any]
) -> Any:
    """List a player's tournaments, with their final ranks."""
    return profiles.events(db, caller, player_id, query["window"])


@routes(
    "GET",
    f"{_ONE}/games",
    access=Access.PUBLIC,
    query=PageQuery,
    replies={200: Reply("Games, latest first.", page_of(schemas.PlayerGameSchema))},
)
def list_player_games(
    db: sa.Connection, caller: Caller, player_id: str, query: dict[str, Any]
) -> Any:
    """List a player's games."""
    return profiles.games(db, caller, player_id, query["window"])


@routes(
    "GET",
    f"{_ONE}/ratings",
    access=Access.PUBLIC,
    query=PageQuery,
    replies={200: Reply("Ratings, latest first.", page_of(schemas.RatingStepSchema))},
)
def list_player_ratings(
    db: sa.Connection, caller: Caller, player_id: str, query: dict[str, Any]
) -> Any:
    """Read a player's rating after each rated tournament."""
    return profiles.ratings(db, caller, player_id, query["window"])


@routes(
    "GET",
    f"{_ONE}/record/<id:other_id>",
    access=Access.PUBLIC,
    replies={200: Reply("The record.", schemas.HeadToHeadSchema)},
)
def get_player_record(db: sa.Connection, caller: Caller, player_id: str, other_id: str) -> Any:
    """Read a player's record against another."""
    return profiles.record(db, caller, player_id, other_id)


@routes(
    "PATCH",
    _ONE,
    access=Access.ORGANIZER,
    body=schemas.PlayerChangeSchema,
    example={"public_name": "Ana K."},
    replies={200: Reply("The player.", schemas.PlayerSchema)},
    problems=[players.PlayerErased],
)
def change_player(db: sa.Connection, caller: Caller, player_id: str, body: dict[str, Any]) -> Any:
    """Rename a player, set their public name, or share them."""
    return profiles.described(caller, players.change(db, caller, player_id, body))


@routes(
    "POST",
    f"{_ONE}/merge",
    access=Access.ORGANIZER,
    body=schemas.MergeSchema,
    example={"into": "p_7f2a9c04e1b85d36a0c4"},
    replies={200: Reply("The player who remains.", schemas.PlayerSchema)},
    problems=[players.DifferentPeople, players.PlayerErased],
)
def merge_player(db: sa.Connection, caller: Caller, player_id: str, body: dict[str, Any]) -> Any:
    """Merge a player into another.

    For one person who was entered under two names. It cannot be undone. Standings and ratings
    follow, in closed tournaments too, and the old id leads to the player who remains.
    """
    return profiles.described(caller, players.merge(db, caller, player_id, body["into"]))


@routes(
    "POST",
    f"{_ONE}/erase",
    access=Access.ORGANIZER,
    replies={200: Reply("The player, under a placeholder.", ErasureSchema)},
)
def erase_player(db: sa.Connection, caller: Caller, player_id: str) -> Any:
    """Erase a player's names.

    It cannot be undone. The player's games stay under a placeholder, so nobody else's results,
    ranks or ratings change. The names are also replaced in the text of the player's organizer.
    Only an admin's erasure replaces them in other organizers' tournaments, and only if it comes
    first, so leave a shared player to an admin.
    """
    done = erasure.erase(db, caller, player_id)
    return profiles.described(caller, done.player) | {
        "text_may_remain_elsewhere": done.text_may_remain_elsewhere,
        "similar_players": [profiles.described(caller, each) for each in done.similar_players],
    }
