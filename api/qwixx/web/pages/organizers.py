"""An organizer's page: their leaderboards, series and tournaments, for one year or for all."""

import datetime as dt
from contextlib import suppress

from flask import render_template

from qwixx import limits
from qwixx.accounts.model import PUBLIC
from qwixx.database import Connection
from qwixx.leaderboards.organizers import queries as organizer_queries
from qwixx.leaderboards.organizers import service as organizers
from qwixx.leaderboards.organizers.model import Organizer
from qwixx.leaderboards.scopes.model import Scope, Selection
from qwixx.leaderboards.scopes.service import ScopeTooLarge
from qwixx.leaderboards.series import service as series
from qwixx.leaderboards.series.model import SeriesView
from qwixx.paging import Window
from qwixx.rest.schemas import fields
from qwixx.rest.schemas.pagination import PageQuery
from qwixx.rules import LAYOUTS
from qwixx.tournaments import service as tournaments
from qwixx.tournaments.leaderboard_updates.metrics import METRICS, WINS, LeaderboardMetric
from qwixx.tournaments.model import TournamentSearch
from qwixx.tournaments.schemas import layout_field, year_field
from qwixx.web.pages import serving, shown_boards

_LEADERS = Window(10)
_SEASONS = 12


class _OrganizerPageQuery(PageQuery):
    year = year_field("The year to show. Without one, all of them.")
    metric = fields.Choice("Which leaderboard.", METRICS, load_default=WINS.id)
    layout = layout_field()
    q = fields.Text("Parts of a tournament's name.", longest=limits.NAME_LENGTH)


@serving.reading
def organizer(db: Connection, account_id: str) -> str:
    query = serving.query(_OrganizerPageQuery(), limit="12")
    found = organizers.read(db, account_id)
    year, metric = query.get("year"), METRICS[query["metric"]]
    days = (dt.date(year, 1, 1), dt.date(year, 12, 31)) if year else (None, None)
    scope = Scope(account_id, first_day=days[0], last_day=days[1])
    layouts = _layouts(found, year, metric)
    layout = query["layout"] if query.get("layout") in layouts else layouts[0]
    shown = None
    with suppress(ScopeTooLarge):
        shown = shown_boards.read(
            db, metric.id, _LEADERS, layout=layout, selection=Selection(scope)
        )
    search = TournamentSearch(account_id=account_id, year=year, words=query.get("q", ""))
    return render_template(
        "organizer.html",
        organizer=found,
        year=year,
        scope=scope,
        metric=metric,
        metrics=METRICS.values(),
        layouts=layouts,
        chosen={name: query.get(name) for name in ("year", "metric", "layout")},
        shown=shown,
        seasons=_seasons(db, account_id, year),
        page=tournaments.page(db, PUBLIC, query["window"], search),
        q=search.words,
    )


def _layouts(organizer: Organizer, year: int | None, metric: LeaderboardMetric) -> list[str]:
    """List the layouts to offer for this board, most played first. There is always one."""
    by_year = {None: organizer.layouts} | {each.year: each.layouts for each in organizer.years}
    played = by_year.get(year, [])
    return [each for each in played if each in LAYOUTS or not metric.compares_scores] or ["classic"]


def _seasons(db: Connection, account_id: str, year: int | None) -> list[SeriesView]:
    newest = organizer_queries.public_series(db, account_id, _SEASONS, year)
    return [series.read(db, PUBLIC, each.id) for each in newest]
