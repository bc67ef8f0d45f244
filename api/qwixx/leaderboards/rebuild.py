"""Recomputing everything that is derived from the current results."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Protocol, TypeVar

from qwixx.database.connections import Database
from qwixx.players import queries as player_queries
from qwixx.tournaments import queries as tournament_queries
from qwixx.tournaments.leaderboard_updates import ratings
from qwixx.tournaments.leaderboard_updates import service as leaderboard_updates
from qwixx.tournaments.leaderboard_updates.queries import day_totals as day_total_queries
from qwixx.tournaments.leaderboard_updates.queries import histograms as histogram_queries
from qwixx.tournaments.leaderboard_updates.queries import totals as total_queries

T = TypeVar("T")


class ProgressDisplay(Protocol):
    """Yields a stage's pieces of work, and shows how far it has come."""

    def __call__(self, stage: str, pieces: Sequence[T]) -> Iterable[T]: ...


def _silently(stage: str, pieces: Sequence[T]) -> Iterable[T]:
    return pieces


def everything(database: Database, progress: ProgressDisplay = _silently) -> None:
    """Recompute the final ranks and sums by day, the ratings and the totals.

    Each step commits whole, so the server may keep running and an interruption does no harm.
    """
    with database.reading() as db:
        tournament_ids = tournament_queries.every_id(db)
    for tournament_id in progress("Final ranks", tournament_ids):
        with database.writing() as db:
            tournament_queries.hold(db, tournament_id)
            if tournament := tournament_queries.get(db, tournament_id):
                leaderboard_updates.record_finishes(db, tournament)
                day_total_queries.recount(db, tournament_id)
    with database.writing() as db:
        ratings.rebuild(db, partial(progress, "Ratings"))
    with database.reading() as db:
        batches = player_queries.in_batches(player_queries.every_id(db))
    for player_ids in progress("Wins and scores", batches):
        with database.writing() as db:
            total_queries.recount(db, player_ids)
    with database.writing() as db:
        histogram_queries.rebuild(db)
