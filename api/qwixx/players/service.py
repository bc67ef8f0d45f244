"""Finding the players whom a reader may know of."""

from qwixx.accounts.model import Caller
from qwixx.database import Connection
from qwixx.languages import gettext
from qwixx.paging import Page, Window
from qwixx.players import display_names, queries
from qwixx.players.model import Player, PlayerView
from qwixx.problems import NotFound


def find(db: Connection, caller: Caller, player_id: str) -> Player:
    """Find a player whom the caller may know of. A merged id leads to the survivor."""
    player = queries.by_id(db, [player_id]).get(player_id)
    if player is None or not (
        display_names.may_enter(caller, player) or queries.is_public(db, player.id)
    ):
        raise NotFound(gettext("There is no player %(id)s.", id=player_id))
    return player


def search(
    db: Connection, caller: Caller, window: Window, text: str = "", *, mine: bool = False
) -> Page[PlayerView]:
    """Search the public players or, with `mine`, those whom the caller may enter."""
    if mine:
        page = queries.search_own(db, caller.scope_of_mine(), text, window)
    else:
        page = queries.search_public(db, text, window)
    return Page([view(caller, player) for player in page.items], page.next)


def view(reader: Caller, player: Player) -> PlayerView:
    """Reduce a player to what this reader may see."""
    name, erased = display_names.of(reader, player).name, player.erased_at is not None
    if display_names.may_enter(reader, player):
        return PlayerView(
            player.id, name, erased, player.public_name, player.account_id, player.shared
        )
    return PlayerView(player.id, name, erased)
