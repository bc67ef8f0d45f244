"""Keeping ratings equal to a replay, from the start, of all closed tournaments and ladder games."""

import datetime as dt
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence

from qwixx import competition
from qwixx.competition import Rating
from qwixx.database import Connection, locks
from qwixx.players import queries as player_queries
from qwixx.tournaments.leaderboard_updates.model import RatedGames, RatingPeriod
from qwixx.tournaments.leaderboard_updates.queries import ratings as rating_queries
from qwixx.tournaments.model import Tournament
from qwixx.tournaments.results.model import ResultContent
from qwixx.tournaments.results.queries import scores as score_queries

_THE_START = RatingPeriod(dt.date.min, dt.datetime.fromtimestamp(0, dt.UTC), "")
# How many steps are written at once.
_STEPS_AT_ONCE = 5000


def is_rated(tournament: Tournament) -> bool:
    has_games_to_rate = tournament.is_ladder or tournament.state == "closed"
    return has_games_to_rate and tournament.counts_on_leaderboards


def rate_again(db: Connection, changed: Collection[Tournament]) -> None:
    """Rate these tournaments afresh, or unrate them, and everything later that they affect."""
    periods = [period for each in changed if (period := rating_queries.first_period(db, each))]
    if not periods:
        return
    ids = [tournament.id for tournament in changed]
    player_ids = rating_queries.players_rated(db, ids)
    player_ids.update(*(score_queries.players_in(db, tournament_id) for tournament_id in ids))
    affected, touched = _lock_affected(db, min(periods), player_ids)
    rating_queries.remove_tournaments(db, ids)
    _redo(db, affected, touched)


def rate_games(
    db: Connection,
    ladder: Tournament,
    versions: Sequence[ResultContent],
    player_ids: Collection[str],
) -> None:
    """Rate a ladder's new games, or one that has changed, and everything later that they affect.

    A change has the game before and after it as `versions`. `player_ids` are all who are in any.
    """
    periods = [
        RatingPeriod(ladder.day_of(game.played_at), game.played_at, ladder.id, game.round)
        for game in versions
        if game.played_at
    ]
    affected, touched = _lock_affected(db, min(periods), player_ids)
    if periods[0] not in affected:
        rating_queries.remove_steps(db, periods[:1])
    _redo(db, affected, touched)


def rebuild(
    db: Connection, progress: Callable[[Sequence[RatingPeriod]], Iterable[RatingPeriod]]
) -> None:
    """Forget every rating, and replay all periods, which pass through `progress`."""
    locks.hold(db, locks.AdvisoryLock.RATINGS, locks.SERVER)
    on_the_board = rating_queries.clear(db)
    every = rating_queries.periods_since(db, _THE_START, rating_queries.rated_tournaments(db))
    _replay(db, ((period, every[period]) for period in progress(list(every))), {}, on_the_board)


def _lock_affected(
    db: Connection, since: RatingPeriod, player_ids: Collection[str]
) -> tuple[dict[RatingPeriod, RatedGames], set[str]]:
    """Lock the ratings of every account that has an affected player, and return `_affected`.

    That is one account, unless shared players link it to others.
    """
    locks.hold(db, locks.AdvisoryLock.RATINGS, locks.SERVER, shared=True)
    account_ids = player_queries.accounts_owning(db, player_ids)
    while True:
        with db.begin_nested() as attempt:
            for account_id in sorted(account_ids):
                locks.hold(db, locks.AdvisoryLock.RATINGS, account_id)
            affected, touched = _affected(db, since, player_ids)
            owners = player_queries.accounts_owning(db, touched.difference(player_ids))
            if owners <= account_ids:
                return affected, touched
            # Taking the others out of order could deadlock, so let go and start again.
            attempt.rollback()
        account_ids |= owners


def _affected(
    db: Connection, since: RatingPeriod, player_ids: Collection[str]
) -> tuple[dict[RatingPeriod, RatedGames], set[str]]:
    """Find, in order, the periods that depend on these players' ratings, and who is in them.

    It reads only the tournaments of those whom it has reached, so other clubs' games cost nothing.
    """
    periods: dict[RatingPeriod, RatedGames] = {}
    read: set[str] = set()
    followed: set[str] = set()
    affected, touched = _depending_on(player_ids, periods)
    while unread := rating_queries.tournaments_since(db, since.day, touched - followed) - read:
        followed |= touched
        read |= unread
        periods |= rating_queries.periods_since(db, since, unread)
        affected, touched = _depending_on(player_ids, periods)
    return affected, touched


def _depending_on(
    player_ids: Collection[str], periods: Mapping[RatingPeriod, RatedGames]
) -> tuple[dict[RatingPeriod, RatedGames], set[str]]:
    affected, touched = {}, set(player_ids)
    for period in sorted(periods):
        if not touched.isdisjoint(periods[period].player_ids):
            affected[period] = periods[period]
            touched.update(periods[period].player_ids)
    return affected, touched


def _redo(db: Connection, affected: Mapping[RatingPeriod, RatedGames], touched: set[str]) -> None:
    rating_queries.remove_steps(db, affected)
    # Each of these players has lost all steps from some period on, so go on from their last.
    current: dict[str, Rating] = {}
    for some in player_queries.in_batches(touched):
        current |= rating_queries.latest(db, some)
    _replay(db, affected.items(), current, touched)


def _replay(
    db: Connection,
    periods: Iterable[tuple[RatingPeriod, RatedGames]],
    current: dict[str, Rating],
    touched: set[str],
) -> None:
    steps: list[tuple[RatingPeriod, str, Rating]] = []
    for period, games in periods:
        results = [games.only] if games.only else score_queries.games(db, period.tournament_id)
        after = competition.rate(current, results)
        current |= after
        steps += [(period, player_id, rating) for player_id, rating in after.items()]
        if len(steps) >= _STEPS_AT_ONCE:
            rating_queries.add_steps(db, steps)
            steps = []
    rating_queries.add_steps(db, steps)
    for some in player_queries.in_batches(touched | current.keys()):
        rating_queries.publish(db, some, current)
