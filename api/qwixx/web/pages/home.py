"""The front page."""

from flask import redirect, render_template
from werkzeug import Response

from qwixx.accounts.model import PUBLIC
from qwixx.database import Connection
from qwixx.leaderboards import service as leaderboards
from qwixx.leaderboards.series import service as series
from qwixx.paging import Window
from qwixx.rest.schemas.pagination import PageQuery
from qwixx.tournaments import queries as tournament_queries
from qwixx.tournaments.leaderboard_updates.metrics import METRICS
from qwixx.web.pages import serving


@serving.reading
def home(db: Connection) -> str:
    window = serving.query(PageQuery(), limit="12")["window"]
    boards = [leaderboards.read(db, metric, window=Window(3)) for metric in METRICS]
    return render_template(
        "home.html",
        page=tournament_queries.page(db, window, visibility="public"),
        boards=[board for board in boards if board.items],
        seasons=series.page(db, PUBLIC, Window(6)),
    )


def to_tournaments() -> Response:
    """Lead to the front page, which lists them."""
    return redirect("/")
