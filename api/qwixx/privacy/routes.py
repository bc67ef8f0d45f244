"""Routes that rename, merge and erase players."""

from typing import Any

from qwixx.accounts.model import Caller
from qwixx.database import Connection
from qwixx.database.connections import Database
from qwixx.patches import Patch
from qwixx.players import service as players
from qwixx.players.model import PlayerView
from qwixx.players.schemas import PlayerSchema
from qwixx.privacy import access, erasure, merging, renaming, schemas
from qwixx.privacy.model import Erasure, Traces
from qwixx.rest.routing import Access, Reply, Routes

routes = Routes("Players")

_ONE = "/v1/players/<id:player_id>"


@routes(
    "PATCH",
    _ONE,
    access=Access.ORGANIZER,
    body=schemas.PlayerChangeSchema,
    example={"public_name": "Ana K."},
    replies={200: Reply("The player.", PlayerSchema)},
    problems=[access.PlayerErased],
)
def change_player(
    db: Connection, caller: Caller, player_id: str, body: dict[str, Any]
) -> PlayerView:
    """Rename a player, set their public name, or share them."""
    return players.view(caller, renaming.change(db, caller, player_id, Patch(body)))


@routes(
    "POST",
    f"{_ONE}/merge",
    access=Access.ORGANIZER,
    body=schemas.MergeSchema,
    example={"into": "p_7f2a9c04e1b85d36a0c4"},
    replies={200: Reply("The player who remains.", PlayerSchema)},
    problems=[merging.DifferentPeople, access.PlayerErased],
)
def merge_player(
    db: Connection, caller: Caller, player_id: str, body: dict[str, Any]
) -> PlayerView:
    """Merge a player into another.

    For one person who was entered under two names. It cannot be undone. Standings and ratings
    follow, in closed tournaments too, and the old id leads to the player who remains.
    """
    return players.view(caller, merging.merge(db, caller, player_id, body["into"]))


def _trace(database: Database, caller: Caller, player_id: str) -> Traces:
    return erasure.trace(database.reading, caller, player_id)


@routes(
    "POST",
    f"{_ONE}/erase",
    access=Access.ORGANIZER,
    replies={200: Reply("The player, under a placeholder.", schemas.ErasureSchema)},
    prepare=_trace,
)
def erase_player(db: Connection, caller: Caller, player_id: str, prepared: Traces) -> Erasure:
    """Erase a player's names.

    It cannot be undone. The player's games stay under a placeholder, so nobody else's results,
    ranks or ratings change. The names are also replaced in the text of the player's organizer.
    Only an admin's erasure replaces them in other organizers' tournaments, and only if it comes
    first, so leave a shared player to an admin.
    """
    return erasure.erase(db, caller, player_id, prepared)
