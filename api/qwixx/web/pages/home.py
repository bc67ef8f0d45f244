"""The front page."""

import sqlalchemy as sa
from flask import render_template

from qwixx.paging import Window
from qwixx.schemas.leaderboards import METRICS
from qwixx.schemas.pages import PageQuery
from qwixx.services import leaderboards, series
from qwixx.services.access import PUBLIC
from qwixx.store import tournaments
from qwixx.web.pages import serving


@serving.reading
def home(db: sa.Connection) -> str:
    window = serving.query(PageQuery(), limit="12")["window"]
    boards = [leaderboards.read(db, metric, window=Window(3)) for metric in METRICS]
    return render_template(
        "home.html",
        page=tournaments.page(db, window, visibility="public"),
        boards=[board for board in boards if board.items],
        seasons=series.page(db, PUBLIC, Window(6)),
    )
