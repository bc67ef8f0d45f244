"""Routes that answer with a spreadsheet."""

from typing import Any

import sqlalchemy as sa

from qwixx.problems import LimitReached
from qwixx.schemas import downloads as schemas
from qwixx.services import access, downloads, series
from qwixx.services.access import Caller
from qwixx.web.downloads import Spreadsheet, spreadsheet
from qwixx.web.routing import Routes

routes = Routes("Downloads", "CSV and .xlsx, showing a reader what the JSON would.", position=73)

_TOURNAMENT = "/v1/tournaments/<id:tournament_id>"


@spreadsheet(
    routes,
    f"{_TOURNAMENT}/standings",
    query=schemas.StandingsFileQuery,
    problems=[access.StandingsHidden],
)
def download_standings(
    db: sa.Connection, caller: Caller, tournament_id: str, query: dict[str, Any]
) -> Spreadsheet:
    """Download the standings."""
    tournament = access.to_see_scores(db, caller, tournament_id)
    grid = downloads.standings_grid(db, caller, tournament, **query)
    return Spreadsheet(tournament.name, "standings", grid)


@spreadsheet(
    routes,
    f"{_TOURNAMENT}/results",
    query=schemas.RoundFileQuery,
    problems=[access.StandingsHidden, LimitReached],
)
def download_results(
    db: sa.Connection, caller: Caller, tournament_id: str, query: dict[str, Any]
) -> Spreadsheet:
    """Download the current results.

    The file has a row for each player and game, and can be imported again.
    """
    tournament = access.to_see_scores(db, caller, tournament_id)
    grid = downloads.results_grid(db, caller, tournament, round_=query.get("round"))
    return Spreadsheet(tournament.name, "results", grid)


@spreadsheet(routes, f"{_TOURNAMENT}/template", query=schemas.RoundFileQuery)
def download_template(
    db: sa.Connection, caller: Caller, tournament_id: str, query: dict[str, Any]
) -> Spreadsheet:
    """Download a blank file for importing results.

    It has the columns of the tournament's layout, or of one round's. If that round is seated, its
    tables and players are filled in.
    """
    tournament = access.to_see(db, caller, tournament_id)
    grid = downloads.template(db, caller, tournament, round_=query.get("round"))
    return Spreadsheet(tournament.name, "template", grid)


@spreadsheet(
    routes,
    "/v1/leaderboards/<metric>",
    query=schemas.LeaderboardFileQuery,
    path_example={"metric": "rating"},
)
def download_leaderboard(db: sa.Connection, metric: str, query: dict[str, Any]) -> Spreadsheet:
    """Download a leaderboard.

    The file ends after 20,000 rows. The JSON's pages go on from there.
    """
    return Spreadsheet(metric, "leaderboard", downloads.leaderboard_grid(db, metric, **query))


@spreadsheet(routes, "/v1/series/<id:series_id>/standings")
def download_series_standings(db: sa.Connection, caller: Caller, series_id: str) -> Spreadsheet:
    """Download a series' standings.

    The file ends after 20,000 rows.
    """
    season = series.read(db, caller, series_id)
    return Spreadsheet(season["name"], "standings", downloads.series_grid(db, caller, season))
