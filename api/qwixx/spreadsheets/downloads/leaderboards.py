"""Leaderboards and a series' standings as spreadsheets."""

from qwixx import limits
from qwixx.accounts.model import Caller
from qwixx.database import Connection
from qwixx.leaderboards import service as leaderboards
from qwixx.leaderboards.series import service as series
from qwixx.paging import Window
from qwixx.rest.schemas.fields import rounded
from qwixx.spreadsheets.formats import Grid
from qwixx.spreadsheets.formats.grid import Value
from qwixx.tournaments.results.stored_json import Json


def leaderboard_grid(db: Connection, metric: str, layout: str) -> Grid:
    board = leaderboards.read(db, metric, layout=layout, window=Window(limits.DOWNLOAD_ROWS))
    header = ["rank", "player", metric.replace("-", "_"), "games"]
    rows = [[row["rank"], row["player"]["name"], row["value"], row["games"]] for row in board.items]
    if metric == "rating":
        header.append("provisional")
        for row, item in zip(rows, board.items, strict=True):
            row.append("yes" if item["provisional"] else None)
    return Grid(header, rows)


def series_grid(db: Connection, caller: Caller, season: Json) -> Grid:
    """With a column of points for each tournament that counts, unless there are too many."""
    ranked = series.standings(db, caller, season["id"], Window(limits.DOWNLOAD_ROWS)).items
    counted = [event for event in season["tournaments"] if event["counted"]]
    shown = counted if len(counted) <= limits.DOWNLOAD_SCORE_COLUMNS else []

    def row(standing: Json) -> list[Value]:
        earned = {each["tournament_id"]: rounded(each["points"]) for each in standing["results"]}
        own = (standing["rank"], standing["player"].name, rounded(standing["points"]), len(earned))
        return [*own, *(earned.get(event["id"]) for event in shown)]

    events = [f"{event['date']} {event['name']}" for event in shown]
    return Grid(["rank", "player", "points", "tournaments", *events], list(map(row, ranked)))
