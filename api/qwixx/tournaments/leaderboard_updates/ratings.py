"""Keeping ratings equal to a replay of every rated tournament from the start."""

import datetime as dt
from collections.abc import Callable, Collection, Iterable, Sequence

from qwixx import competition
from qwixx.competition import Rating
from qwixx.database import Connection, locks
from qwixx.players import queries as player_queries
from qwixx.tournaments.leaderboard_updates.queries import ratings as rating_queries
from qwixx.tournaments.model import Tournament
from qwixx.tournaments.results.queries import scores as score_queries


def is_rated(tournament: Tournament) -> bool:
    return tournament.state == "closed" and tournament.counts_on_leaderboards


def rate_again(db: Connection, changed: Collection[Tournament]) -> None:
    """Rate these tournaments afresh, or unrate them, and every later one that they affect."""
    if not changed:
        return
    affected, touched = _lock_affected(db, changed)
    for tournament_id in affected:
        rating_queries.remove_steps(db, tournament_id)
    to_replay = [tournament_id for tournament_id, rated in affected.items() if rated]
    # Each of these players has lost all steps from some tournament on, so go on from their last.
    current: dict[str, Rating] = {}
    for some in player_queries.in_batches(touched):
        current |= rating_queries.latest(db, some)
    _replay(db, to_replay, current, touched)


def rebuild(db: Connection, progress: Callable[[Sequence[str]], Iterable[str]]) -> None:
    """Forget every rating, and replay the rated tournaments, which pass through `progress`."""
    locks.hold(db, locks.AdvisoryLock.RATINGS, locks.SERVER)
    on_the_board = rating_queries.clear(db)
    every = rating_queries.tournaments_since(db, dt.date.min)
    _replay(db, progress([each for each, rated in every.items() if rated]), {}, on_the_board)


def _lock_affected(
    db: Connection, changed: Collection[Tournament]
) -> tuple[dict[str, bool], set[str]]:
    """Lock the ratings of every account that has an affected player, and return `_affected`.

    That is one account, unless shared players link it to others.
    """
    locks.hold(db, locks.AdvisoryLock.RATINGS, locks.SERVER, shared=True)
    account_ids = {tournament.account_id for tournament in changed}
    while True:
        with db.begin_nested() as attempt:
            for account_id in sorted(account_ids):
                locks.hold(db, locks.AdvisoryLock.RATINGS, account_id)
            affected, touched = _affected(db, changed)
            owners = player_queries.accounts_owning(db, touched)
            if owners <= account_ids:
                return affected, touched
            # Taking the others out of order could deadlock, so let go and start again.
            attempt.rollback()
        account_ids |= owners


def _affected(db: Connection, changed: Collection[Tournament]) -> tuple[dict[str, bool], set[str]]:
    """Find the tournaments to redo, in order and with whether each is rated, and their players."""
    since = min(tournament.date for tournament in changed)
    later = rating_queries.tournaments_since(db, since)
    players_rated = rating_queries.players_rated(db, since)
    changed_ids = {tournament.id for tournament in changed}
    affected = {}
    touched: set[str] = set()
    for tournament_id, rated in later.items():
        if tournament_id in changed_ids or not touched.isdisjoint(players_rated[tournament_id]):
            affected[tournament_id] = rated
            touched |= players_rated[tournament_id]
            if rated:
                touched |= score_queries.players_in(db, tournament_id)
    return affected, touched


def _replay(
    db: Connection, tournament_ids: Iterable[str], current: dict[str, Rating], touched: set[str]
) -> None:
    for tournament_id in tournament_ids:
        after = competition.rate(current, score_queries.games(db, tournament_id))
        rating_queries.add_steps(db, tournament_id, after)
        current |= after
    for some in player_queries.in_batches(touched | current.keys()):
        rating_queries.publish(db, some, current)
