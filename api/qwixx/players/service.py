"""Finding the players whom a reader may know of."""

from dataclasses import asdict
from typing import Any

from qwixx.accounts.model import Caller
from qwixx.database import Connection
from qwixx.paging import Page, Window
from qwixx.players import display_names, queries
from qwixx.players.model import Player
from qwixx.problems import NotFound


def find(db: Connection, caller: Caller, player_id: str) -> Player:
    """The player, if this reader may know of them. A merged id leads to the survivor."""
    player = queries.by_id(db, [player_id]).get(player_id)
    if player is None or not (
        display_names.may_enter(caller, player) or queries.is_public(db, player.id)
    ):
        raise NotFound(f"There is no player {player_id}.")
    return player


def search(
    db: Connection, caller: Caller, window: Window, q: str = "", *, mine: bool = False
) -> Page[dict[str, Any]]:
    """Players as PlayerSchema dumps them: the public ones, or those the caller can enter."""
    if mine:
        page = queries.search_own(db, caller.scope_of_mine("players"), q, window)
    else:
        page = queries.search_public(db, q, window)
    return Page([described(caller, player) for player in page.items], page.next)


def described(caller: Caller, player: Player) -> dict[str, Any]:
    """As PlayerSchema dumps it."""
    known = display_names.may_enter(caller, player)
    return {
        **asdict(display_names.of(caller, player)),
        "erased": player.erased_at is not None,
        **{
            n: getattr(player, n) if known else None
            for n in ("public_name", "account_id", "shared")
        },
    }
