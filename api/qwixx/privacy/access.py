"""Who may change a player, and the locks that such a change takes."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial

from qwixx.accounts.model import Caller
from qwixx.database import Connection, locks
from qwixx.database.locks import AdvisoryLock
from qwixx.languages import gettext
from qwixx.players import queries as player_queries
from qwixx.players import service as players
from qwixx.players.model import Player
from qwixx.privacy.queries import erasure as erasure_queries
from qwixx.problems import Forbidden, Problem
from qwixx.tournaments import queries as tournament_queries
from qwixx.tournaments.model import Tournament


class PlayerErased(Problem):
    """The player was erased, and can no longer be changed or merged."""

    status, code = 409, "player_erased"


@dataclass(frozen=True, slots=True)
class _Reach:
    """What a change to some players has to lock."""

    tournament_ids: set[str]
    advisory: set[tuple[AdvisoryLock, str]]


# Finds further tournaments to lock, from every id that the players have had.
TournamentFinder = Callable[[Connection, Collection[str]], set[str]]


def lock_for_change(
    db: Connection, caller: Caller, player_ids: list[str], also: TournamentFinder
) -> tuple[list[Player], dict[str, Tournament]]:
    """Lock these players, the accounts that know them, their tournaments and those of `also`.

    `also` is asked again under the locks, as a player may leave a tournament while this waits.

    It waits for one lock at a time, and holds no other meanwhile. So it cannot deadlock, and an
    import that it waits for does not hold up the players' other tournaments.

    Locking a tournament raises its revision, and so changes its ETag. Returns the players as they
    are under the locks, and the locked tournaments by id.
    """

    def read_players() -> tuple[list[Player], _Reach]:
        found = [read_as_owner(db, caller, player_id) for player_id in player_ids]
        return found, _reach(db, [player.id for player in found], also)

    wait = None
    while True:
        with db.begin_nested() as attempt:
            if wait:
                wait()
            _, wanted = read_players()
            if not (wait := _take(db, wanted)):
                found, reach = read_players()
                # It differs if a player was entered, removed or merged just before the locks.
                if reach == wanted:
                    locked = [tournament_queries.lock(db, each) for each in reach.tournament_ids]
                    return found, {each.id: each for each in locked if each}
            attempt.rollback()


def lock_for_renaming(
    db: Connection, caller: Caller, player_ids: list[str]
) -> tuple[list[Player], dict[str, Tournament]]:
    """Lock for a change of name, which also shows in the history of tournaments that they left."""
    return lock_for_change(db, caller, player_ids, erasure_queries.tournaments_left)


def _reach(db: Connection, player_ids: list[str], also: TournamentFinder) -> _Reach:
    ids = {id_ for each in player_ids for id_ in erasure_queries.aliases(db, each).ids}
    rosters = {
        (AdvisoryLock.ROSTER, each) for each in player_queries.accounts_knowing(db, player_ids)
    }
    return _Reach(
        player_queries.tournaments_of(db, player_ids) | also(db, ids),
        rosters | {(AdvisoryLock.PLAYER, each) for each in player_ids},
    )


def _take(db: Connection, reach: _Reach) -> Callable[[], object] | None:
    """Take the locks without waiting. If one is busy, return a function that waits for it."""
    if busy := tournament_queries.busy(db, reach.tournament_ids):
        return partial(tournament_queries.hold, db, min(busy))
    for lock, of in reach.advisory:
        if not locks.hold_if_free(db, lock, of):
            return partial(locks.hold, db, lock, of)
    return None


def read_as_owner(db: Connection, caller: Caller, player_id: str) -> Player:
    """Find a player, and refuse anyone but their organizer or an admin."""
    player = players.find(db, caller, player_id)
    if not caller.acts_for(player.account_id):
        raise Forbidden(gettext("Only this player's organizer, or an admin, may do this."))
    return player


def check_not_erased(*found: Player) -> None:
    for player in found:
        if player.erased_at:
            raise PlayerErased(gettext("Player %(id)s was erased.", id=player.id))
