"""What each kind of change to a tournament means for leaderboards, ratings and final ranks."""

from collections.abc import Collection, Sequence

from qwixx import competition
from qwixx.database import Connection
from qwixx.tournaments.entrants import queries as entrant_queries
from qwixx.tournaments.leaderboard_updates import ratings
from qwixx.tournaments.leaderboard_updates.queries import day_totals as day_total_queries
from qwixx.tournaments.leaderboard_updates.queries import totals as total_queries
from qwixx.tournaments.model import Tournament
from qwixx.tournaments.results.model import ResultContent, ResultVersion
from qwixx.tournaments.results.queries import scores as score_queries
from qwixx.tournaments.standings import queries as standings_queries
from qwixx.tournaments.standings import service as standings


def add_tournament(db: Connection, tournament: Tournament) -> None:
    """Bring all that is derived up to date for a tournament whose rows were just inserted.

    Call it last: its players' games elsewhere wait from here until the commit.
    """
    record_finishes(db, tournament)
    if ratings.is_rated(tournament):
        ratings.rate_again(db, [tournament])
    recount_players(db, tournament, score_queries.players_in(db, tournament.id))


def update_tournament(db: Connection, before: Tournament, after: Tournament) -> None:
    """Follow a tournament that may have been closed, reopened, hidden, excluded or redated."""
    if before.date != after.date and not after.is_ladder:
        score_queries.move_to_day(db, after.id, after.date)
        day_total_queries.recount(db, after.id)
    if before.state != after.state:
        record_finishes(db, after)
    if ratings.is_rated(before) != ratings.is_rated(after):
        ratings.rate_again(db, [after])
    if before.counts_on_leaderboards != after.counts_on_leaderboards:
        total_queries.recount(db, score_queries.players_in(db, after.id))


def add_result(db: Connection, tournament: Tournament, result: ResultVersion) -> None:
    """Add a result that was just posted to its players' totals and, in a ladder, ratings."""
    day_total_queries.add_game(db, result.result_id)
    if ratings.is_rated(tournament):
        ratings.rate_games(db, tournament, [result], result.player_ids)
    if tournament.counts_on_leaderboards:
        total_queries.add_game(db, result.layout, score_queries.seats_of(result))


def add_results(db: Connection, tournament: Tournament, results: Sequence[ResultContent]) -> None:
    """Count the results that an open tournament has just gained, and in a ladder rate them.

    Call it last: their players' games elsewhere wait from here until the commit.
    """
    player_ids = {player_id for result in results for player_id in result.player_ids}
    if ratings.is_rated(tournament):
        ratings.rate_games(db, tournament, results, player_ids)
    recount_players(db, tournament, player_ids)


def change_result(
    db: Connection,
    tournament: Tournament,
    before: ResultVersion,
    after: ResultVersion,
    player_ids: Collection[str],
) -> None:
    """Follow a correction or a voiding, of a result that has or had these players."""
    if ratings.is_rated(tournament):
        ratings.rate_games(db, tournament, [before, after], player_ids)
    recount_players(db, tournament, player_ids)


def recount_players(db: Connection, tournament: Tournament, player_ids: Collection[str]) -> None:
    """Recount the totals of players whose results in the tournament have changed."""
    day_total_queries.recount(db, tournament.id, player_ids)
    if tournament.counts_on_leaderboards:
        total_queries.recount(db, player_ids)


def record_finishes(db: Connection, tournament: Tournament) -> None:
    """Store a closed tournament's final ranks, or delete an open one's."""
    ranks = {}
    if tournament.state == "closed":
        event = standings.event(db, tournament, entrant_queries.every(db, tournament.id))
        ranks = {row.player: row.rank for row in competition.standings(event) if row.results}
    standings_queries.replace(db, tournament.id, ranks)
