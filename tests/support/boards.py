"""Reading leaderboards, and filling them faster than the API can."""

import sqlalchemy as sa

from qwixx import competition
from qwixx.accounts import service as accounts
from qwixx.database.tables import leaderboards
from qwixx.leaderboards import queries as leaderboard_queries
from qwixx.tournaments import queries as tournament_queries
from qwixx.tournaments.leaderboard_updates.metrics import METRICS
from qwixx.tournaments.leaderboard_updates.model import Board
from qwixx.tournaments.leaderboard_updates.queries.histograms import key_column
from qwixx.tournaments.results import service as results
from qwixx.tournaments.results.schemas import NewResultSchema
from tests.support.events import totals

DERIVED = (
    leaderboards.totals,
    leaderboards.day_totals,
    leaderboards.rating_steps,
    leaderboards.ratings,
    leaderboards.finishes,
)


def rows(client, metric, **query):
    return client.items(f"/v1/leaderboards/{metric}", **query)


def board(client, metric, **query):
    """Rank, name and value of each row. Those who share a rank are in order of name."""
    found = rows(client, metric, **query)
    return sorted((row["rank"], row["player"]["name"], row["value"]) for row in found)


def replayed(*games):
    """Ratings by name after these games, each given as its players from first to last."""
    ratings = {}
    for game in games:
        seats = [competition.Seat(name, 0, place) for place, name in enumerate(game.split(), 1)]
        ratings |= competition.rate(ratings, [competition.Result(1, 1, seats)])
    return {name: rating.value for name, rating in ratings.items()}


def ratings(client):
    return {name: value for _, name, value in board(client, "rating")}


def judged(db, caller, tournament, table):
    return results.judge(table, results.rules_for(db, caller, tournament, table))


def post_table(db, caller, tournament, table):
    results.post(db, caller, tournament, judged(db, caller, tournament, table))


def play_games(database, event, games):
    """Post each game, which is scores by name, as a round of its own."""
    with database.writing() as db:
        caller = accounts.authenticate(db, event.organizer.key)
        for round_, game in enumerate(games, 1):
            tournament = tournament_queries.lock(db, event.id)
            post_table(db, caller, tournament, NewResultSchema().read(totals(round_, 1, **game)))


def derived(db):
    """Every row that `qwixx rebuild` computes, once each rank is seen to be the counted one."""
    for metric in METRICS.values():
        key = key_column(metric)
        layout = key.table.c.layout if metric.per_layout else sa.null()
        keys = db.execute(sa.select(layout, key).where(key.is_not(None))).all()
        for own_layout, own in set(keys):
            rivals = [other for each, other in keys if each == own_layout]
            asked = [(Board(metric, own_layout), each) for each in (own, own - 1)]
            counted = [1 + sum(other > each for other in rivals) for _, each in asked]
            assert leaderboard_queries.ranks(db, asked) == counted
    return {table.name: set(db.execute(sa.select(table))) for table in DERIVED}


def player(event, name):
    """The address of an entrant's page."""
    return f"/v1/players/{event.ids()[name]}"
