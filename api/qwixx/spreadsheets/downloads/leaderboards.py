"""Leaderboards and a series' standings as spreadsheets."""

from qwixx import limits
from qwixx.accounts.model import Caller
from qwixx.database import Connection
from qwixx.leaderboards import service as leaderboards
from qwixx.leaderboards.scopes.model import WHOLE_SERVER, Selection
from qwixx.leaderboards.series import service as series
from qwixx.leaderboards.series.model import SeriesRow, SeriesView
from qwixx.paging import Window
from qwixx.rest.schemas.fields import rounded
from qwixx.spreadsheets.formats import Grid
from qwixx.spreadsheets.formats.grid import Value
from qwixx.tournaments.leaderboard_updates.metrics import RATING


def leaderboard_grid(db: Connection, metric_id: str, layout: str, selection: Selection) -> Grid:
    is_narrowed = selection.scope != WHOLE_SERVER or selection.minimum_games is not None
    window = Window(limits.DOWNLOAD_NARROWED_ROWS if is_narrowed else limits.DOWNLOAD_ROWS)
    board = leaderboards.read(db, metric_id, layout=layout, selection=selection, window=window)
    header = ["rank", "player", metric_id.replace("-", "_"), "games"]
    rows: list[list[Value]] = [
        [row.rank, row.player.name, rounded(row.value), row.games] for row in board.items
    ]
    if board.metric is RATING:
        header.append("provisional")
        for cells, row in zip(rows, board.items, strict=True):
            cells.append("yes" if row.provisional else None)
    return Grid(header, rows)


def series_grid(db: Connection, caller: Caller, season: SeriesView) -> Grid:
    """Lay out the standings, with a column for each counted tournament unless they are too many."""
    ranked = series.standings(db, caller, season.id, Window(limits.DOWNLOAD_ROWS)).items
    counted = [event for event in season.tournaments if event.counted]
    shown = counted if len(counted) <= limits.DOWNLOAD_SCORE_COLUMNS else []

    def cells(row: SeriesRow) -> list[Value]:
        earned = {result.event: rounded(result.points) for result in row.results}
        summary = (row.rank, row.player.name, rounded(row.points), len(earned))
        return [*summary, *(earned.get(event.id) for event in shown)]

    events = [f"{event.date} {event.name}" for event in shown]
    return Grid(["rank", "player", "points", "tournaments", *events], list(map(cells, ranked)))
