"""Rankings across tournaments: leaderboards and series."""

from flask import redirect, render_template
from werkzeug import Response

from qwixx.accounts.model import PUBLIC
from qwixx.database import Connection
from qwixx.leaderboards import service as leaderboards
from qwixx.leaderboards.schemas import LeaderboardQuery
from qwixx.leaderboards.series import service as series
from qwixx.rest.schemas.pagination import PageQuery
from qwixx.rules import LAYOUTS
from qwixx.tournaments.leaderboard_updates.metrics import METRICS
from qwixx.tournaments.model import OTHER_LAYOUT
from qwixx.web.pages import serving


@serving.reading
def leaderboard(db: Connection, metric: str) -> str:
    query = serving.query(LeaderboardQuery(), limit="50")
    board = leaderboards.read(db, metric, **query)
    return render_template(
        "leaderboard.html",
        board=board,
        metrics=METRICS.values(),
        around=query.get("around"),
        layouts=LAYOUTS if board.metric.compares_scores else [*LAYOUTS, OTHER_LAYOUT],
    )


@serving.reading
def all_series(db: Connection) -> str:
    window = serving.query(PageQuery())["window"]
    return render_template("all_series.html", page=series.page(db, PUBLIC, window))


@serving.reading
def one_series(db: Connection, series_id: str) -> str:
    window = serving.query(PageQuery())["window"]
    season = series.read(db, PUBLIC, series_id)
    return render_template(
        "series.html",
        season=season,
        events={event.id: event for event in season.tournaments},
        page=series.standings(db, PUBLIC, series_id, window),
    )


def to_rating() -> Response:
    """Lead to the first leaderboard, whose tabs have the others."""
    return redirect("/leaderboards/rating")
