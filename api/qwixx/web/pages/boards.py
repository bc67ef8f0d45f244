"""Rankings across tournaments: leaderboards and series."""

import sqlalchemy as sa
from flask import render_template

from qwixx.rules import LAYOUTS
from qwixx.schemas.leaderboards import LeaderboardQuery
from qwixx.schemas.pages import PageQuery
from qwixx.schemas.tournaments import OTHER_LAYOUT
from qwixx.services import leaderboards, series
from qwixx.services.access import PUBLIC
from qwixx.web.pages import serving


@serving.reading
def leaderboard(db: sa.Connection, metric: str) -> str:
    query = serving.query(LeaderboardQuery(), limit="50")
    return render_template(
        "leaderboard.html",
        board=leaderboards.read(db, metric, **query),
        around=query.get("around"),
        layouts=[*LAYOUTS, OTHER_LAYOUT] if metric == "wins" else LAYOUTS,
    )


@serving.reading
def all_series(db: sa.Connection) -> str:
    window = serving.query(PageQuery())["window"]
    return render_template("all_series.html", page=series.page(db, PUBLIC, window))


@serving.reading
def one_series(db: sa.Connection, series_id: str) -> str:
    window = serving.query(PageQuery())["window"]
    return render_template(
        "series.html",
        season=series.read(db, PUBLIC, series_id),
        page=series.standings(db, PUBLIC, series_id, window),
    )
