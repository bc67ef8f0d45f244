"""Recomputing everything that is derived from the current results."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import sqlalchemy as sa

from qwixx.services import leaderboards, ratings
from qwixx.store import boards, finishes, locks, players, totals, tournaments
from qwixx.store.database import Database

# Takes a stage's name and its pieces of work, and yields the pieces while it shows the progress.
Progress = Callable[[str, Sequence[Any]], Iterable[Any]]


def everything(database: Database, progress: Progress = lambda _, pieces: pieces) -> None:
    """Each stage commits whole, so the server may keep running and an interruption does no harm."""
    with database.reading() as db:
        tournament_ids = finishes.tournaments_to_rank(db)
    for tournament_id in progress("Final ranks", tournament_ids):
        with database.writing() as db:
            finishes.hold(db, tournament_id)
            if tournament := tournaments.get(db, tournament_id):
                leaderboards.record_finishes(db, tournament)
    with database.writing() as db:
        ratings.replay_all(db, progress("Ratings", ratings.start_over(db)))
    with database.writing() as db:
        _recount_all(db, progress)


def _recount_all(db: sa.Connection, progress: Progress) -> None:
    locks.hold(db, locks.Lock.TOTALS)
    boards.clear(db, totals.METRICS)
    for player_ids in progress("Wins and scores", players.in_batches(players.every_id(db))):
        totals.recount(db, player_ids)
