"""Keeping ratings equal to a replay of every rated tournament from the start."""

import datetime as dt
from collections.abc import Collection, Iterable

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
    locks.hold(db, locks.AdvisoryLock.RATINGS)
    since = min(tournament.date for tournament in changed)
    later = rating_queries.tournaments_since(db, since)
    players_rated = rating_queries.players_rated(db, since)
    changed_ids = {tournament.id for tournament in changed}
    touched: set[str] = set()
    to_replay = []
    for tournament_id, rated in later.items():
        if tournament_id in changed_ids or not touched.isdisjoint(players_rated[tournament_id]):
            rating_queries.remove_steps(db, tournament_id)
            touched |= players_rated[tournament_id]
            if rated:
                to_replay.append(tournament_id)
                touched |= score_queries.players_in(db, tournament_id)
    # Each of these players has lost all steps from some tournament on, so go on from their last.
    current: dict[str, Rating] = {}
    for some in player_queries.in_batches(touched):
        current |= rating_queries.latest(db, some)
    _replay(db, to_replay, current, touched)


def start_over(db: Connection) -> list[str]:
    """Forget every rating, and return the tournaments to `replay_all`, in order."""
    locks.hold(db, locks.AdvisoryLock.RATINGS)
    rating_queries.clear(db)
    return [
        each for each, rated in rating_queries.tournaments_since(db, dt.date.min).items() if rated
    ]


def replay_all(db: Connection, tournament_ids: Iterable[str]) -> None:
    _replay(db, tournament_ids, {}, set())


def _replay(
    db: Connection, tournament_ids: Iterable[str], current: dict[str, Rating], touched: set[str]
) -> None:
    for tournament_id in tournament_ids:
        after = competition.rate(current, score_queries.games(db, tournament_id))
        rating_queries.add_steps(db, tournament_id, after)
        current |= after
    for some in player_queries.in_batches(touched | current.keys()):
        rating_queries.publish(db, some, current)
