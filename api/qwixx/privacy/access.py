"""Who may change a player, and the locks that such a change takes."""

from collections.abc import Collection

from qwixx.accounts.model import Caller
from qwixx.database import Connection, locks
from qwixx.players import queries as player_queries
from qwixx.players import service as players
from qwixx.players.model import Player
from qwixx.problems import Forbidden, Problem
from qwixx.tournaments import queries as tournament_queries
from qwixx.tournaments.model import Tournament


class PlayerErased(Problem):
    """The player was erased, and can no longer be changed or merged."""

    status, code = 409, "player_erased"


def lock_for_change(
    db: Connection, caller: Caller, player_ids: list[str], also: Collection[str] = ()
) -> tuple[list[Player], dict[str, Tournament]]:
    """Lock these players' tournaments, and those in `also`, and then the roster of players.

    Locking a tournament raises its revision, and so changes its ETag. Returns the players as they
    are under the locks, and the locked tournaments by id.
    """

    def read_players() -> tuple[list[Player], set[str]]:
        found = [read_as_owner(db, caller, player_id) for player_id in player_ids]
        return found, player_queries.tournaments_of(db, [player.id for player in found])

    to_lock = read_players()[1].union(also)
    while True:
        with db.begin_nested() as attempt:
            locked = [tournament_queries.lock(db, each) for each in sorted(to_lock)]
            locks.hold(db, locks.AdvisoryLock.ROSTER)
            found, entered = read_players()
            if entered <= to_lock:
                return found, {tournament.id: tournament for tournament in locked if tournament}
            # A player was entered in another tournament meanwhile. Locking that one out of order
            # could deadlock, so release the locks and start again.
            attempt.rollback()
        to_lock |= entered


def read_as_owner(db: Connection, caller: Caller, player_id: str) -> Player:
    """Find a player, and refuse anyone but their organizer or an admin."""
    player = players.find(db, caller, player_id)
    if not caller.acts_for(player.account_id):
        raise Forbidden("Only this player's organizer, or an admin, may do this.")
    return player


def check_not_erased(*found: Player) -> None:
    for player in found:
        if player.erased_at:
            raise PlayerErased(f"Player {player.id} was erased.")
