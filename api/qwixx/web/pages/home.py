"""The front page."""

from flask import redirect, render_template
from werkzeug import Response

from qwixx.accounts.model import PUBLIC
from qwixx.database import Connection
from qwixx.leaderboards.series import service as series
from qwixx.paging import Window
from qwixx.rest.schemas.pagination import PageQuery
from qwixx.tournaments import service as tournaments
from qwixx.tournaments.leaderboard_updates.metrics import AVERAGE_SCORE, BEST_SCORE, RATING, WINS
from qwixx.tournaments.model import TournamentSearch
from qwixx.web.pages import serving, shown_boards

_BOARDS = (RATING, WINS, AVERAGE_SCORE, BEST_SCORE)


@serving.reading
def home(db: Connection) -> str:
    window = serving.query(PageQuery(), limit="12")["window"]
    boards = [shown_boards.read(db, metric.id, Window(3)).board for metric in _BOARDS]
    return render_template(
        "home.html",
        page=tournaments.page(db, PUBLIC, window, TournamentSearch()),
        boards=[board for board in boards if board.items],
        seasons=series.page(db, PUBLIC, Window(6)),
    )


def to_tournaments() -> Response:
    """Lead to the front page, which lists them."""
    return redirect("/")
