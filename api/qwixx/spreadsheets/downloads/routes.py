"""Routes that answer with a spreadsheet."""

import functools
from collections.abc import Callable
from typing import Any, NamedTuple

from flask import Response, request

from qwixx.accounts.model import Caller
from qwixx.database import Connection
from qwixx.leaderboards.schemas import BoardQuery
from qwixx.leaderboards.scopes.service import SCOPE_PROBLEMS
from qwixx.leaderboards.series import service as series
from qwixx.problems import LimitReached
from qwixx.rest import attachments, conditions
from qwixx.rest.routing import Access, Reply, Routes
from qwixx.spreadsheets import formats
from qwixx.spreadsheets.downloads import leaderboards, results, schemas, standings
from qwixx.tournaments import access

CSV = "text/csv"
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


class Spreadsheet(NamedTuple):
    """A grid to download. Its file is named after `subject`, and then `content`, a plain word."""

    subject: str
    content: str
    grid: formats.Grid


_View = Callable[..., Spreadsheet]


def spreadsheet(routes: Routes, path: str, **declaration: Any) -> Callable[[_View], _View]:
    """Declare a view twice: at `path` followed by .csv, and by .xlsx."""

    def declare(view: _View) -> _View:
        for suffix, media_type in (("csv", CSV), ("xlsx", XLSX)):
            reply = Reply("The file.", headers=["Content-Disposition"], media_types=[media_type])
            options = {"access": Access.PUBLIC, "replies": {200: reply}, "costly": True}
            options |= declaration
            if suffix == "csv":
                options["query"] = schemas.with_delimiter(declaration.get("query"))
            routes("GET", f"{path}.{suffix}", **options)(_as_file(view, suffix))
        return view

    return declare


def _as_file(view: _View, suffix: str) -> Callable[..., Response]:
    """Wrap a view so that it answers with a file of this kind, under a name of its own."""

    @functools.wraps(view)
    def save(**arguments: Any) -> Response:
        # The delimiter concerns the file alone, and not the view.
        arguments.get("query", {}).pop("delimiter", None)
        subject, content, grid = view(**arguments)
        ending = f"{content}.{suffix}"
        if suffix == "csv":
            text = formats.write_csv(grid, semicolons=request.args.get("delimiter") == "semicolon")
            return attachments.attachment(text, CSV, subject, ending)
        workbook = formats.write_xlsx(grid, content.capitalize())
        response = attachments.attachment(workbook, XLSX, subject, ending)
        if "tournament_id" in arguments:
            return response
        # A workbook holds the time of its making, so its bytes would give a new ETag each second.
        return conditions.tagged(response, conditions.tag_of_content(formats.write_csv(grid)))

    save.__name__ = f"{view.__name__}_{suffix}"
    save.__doc__ = (view.__doc__ or "").replace(".", f" as .{suffix}.", 1)
    return save


routes = Routes("Downloads", "CSV and .xlsx, showing a reader what the JSON would.")

_TOURNAMENT = "/v1/tournaments/<id:tournament_id>"


@spreadsheet(
    routes,
    f"{_TOURNAMENT}/standings",
    query=schemas.StandingsFileQuery,
    problems=[access.StandingsHidden],
)
def download_standings(
    db: Connection, caller: Caller, tournament_id: str, query: dict[str, Any]
) -> Spreadsheet:
    """Download the standings."""
    tournament = access.read_with_scores(db, caller, tournament_id)
    grid = standings.standings_grid(db, caller, tournament, **query)
    return Spreadsheet(tournament.name, "standings", grid)


@spreadsheet(
    routes,
    f"{_TOURNAMENT}/results",
    query=schemas.ResultsFileQuery,
    problems=[access.StandingsHidden, LimitReached],
)
def download_results(
    db: Connection, caller: Caller, tournament_id: str, query: dict[str, Any]
) -> Spreadsheet:
    """Download the current results.

    The file has a row for each player and game, with its layout and date. An import reads it, but
    makes no cuts: only an archive carries a whole tournament. Past 20,000 rows, ask for one
    `round` or, in a ladder, for the days `from` one `to` another.
    """
    tournament = access.read_with_scores(db, caller, tournament_id)
    grid = results.results_grid(db, caller, tournament, **query)
    return Spreadsheet(tournament.name, "results", grid)


@spreadsheet(routes, f"{_TOURNAMENT}/template", query=schemas.RoundFileQuery)
def download_template(
    db: Connection, caller: Caller, tournament_id: str, query: dict[str, Any]
) -> Spreadsheet:
    """Download a blank file for importing results.

    It has the columns of the tournament's layout, or of one round's. If that round is seated, its
    tables and players are filled in.
    """
    tournament = access.read(db, caller, tournament_id)
    grid = results.template(db, caller, tournament, round_=query.get("round"))
    return Spreadsheet(tournament.name, "template", grid)


@spreadsheet(
    routes,
    "/v1/leaderboards/<metric>",
    query=BoardQuery,
    problems=SCOPE_PROBLEMS,
    path_example={"metric": "rating"},
)
def download_leaderboard(db: Connection, metric: str, query: dict[str, Any]) -> Spreadsheet:
    """Download a leaderboard.

    The file ends after 20,000 rows, or after 1,000 with a scope or `minimum_games`. The JSON's
    pages go on from there.
    """
    return Spreadsheet(metric, "leaderboard", leaderboards.leaderboard_grid(db, metric, **query))


@spreadsheet(routes, "/v1/series/<id:series_id>/standings")
def download_series_standings(db: Connection, caller: Caller, series_id: str) -> Spreadsheet:
    """Download a series' standings.

    The file ends after 20,000 rows.
    """
    season = series.read(db, caller, series_id)
    return Spreadsheet(season.name, "standings", leaderboards.series_grid(db, caller, season))
