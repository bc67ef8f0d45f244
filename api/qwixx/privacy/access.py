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
    """Lock these players' tournaments, which raises their revisions, and then the roster."""

    def look() -> tuple[list[Player], set[str]]:
        found = [read_as_owner(db, caller, player_id) for player_id in player_ids]
        return found, player_queries.tournaments_of(db, [player.id for player in found])

    wanted = look()[1].union(also)
    while True:
        with db.begin_nested() as attempt:
            locked = [tournament_queries.lock(db, each) for each in sorted(wanted)]
            locks.hold(db, locks.AdvisoryLock.ROSTER)
            found, entered = look()
            if entered <= wanted:
                return found, {tournament.id: tournament for tournament in locked if tournament}
            # One was entered somewhere new meanwhile. To lock that out of turn could deadlock.
            attempt.rollback()
        wanted |= entered


def read_as_owner(db: Connection, caller: Caller, player_id: str) -> Player:
    player = players.find(db, caller, player_id)
    if not caller.acts_for(player.account_id):
        raise Forbidden("Only this player's organizer, or an admin, may do this.")
    return player


def check_not_erased(*found: Player) -> None:
    for player in found:
        if player.erased_at:
            raise PlayerErased(f"Player {player.id} was erased.")
