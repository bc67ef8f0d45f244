"""Rankings across tournaments: leaderboards and series."""

from collections.abc import Iterator
from typing import NamedTuple

import werkzeug
from flask import Response, redirect, render_template

from qwixx.accounts.model import PUBLIC
from qwixx.database import Connection
from qwixx.languages import gettext, pgettext
from qwixx.leaderboards import service as leaderboards
from qwixx.leaderboards.organizers import service as organizers
from qwixx.leaderboards.schemas import BoardQuery, LeaderboardQuery
from qwixx.leaderboards.scopes.model import Scope
from qwixx.leaderboards.scopes.service import ScopeTooLarge
from qwixx.leaderboards.series import service as series
from qwixx.problems import InvalidRequest
from qwixx.rest.schemas.pagination import PageQuery
from qwixx.rules import LAYOUTS
from qwixx.tournaments import access
from qwixx.tournaments.leaderboard_updates.metrics import METRICS
from qwixx.tournaments.model import OTHER_LAYOUT
from qwixx.web.pages import serving, shown_boards

_IDS = ("account_id", "series_id", "tournament_id")
_BOARD_QUERY, _PAGE_QUERY = BoardQuery(), LeaderboardQuery()


class _ScopePart(NamedTuple):
    """An organizer, a series or a tournament that a board is narrowed to."""

    parameter: str
    name: str
    address: str


@serving.reading
def leaderboard(db: Connection, metric: str) -> Response:
    ranked_by = leaderboards.metric_named(metric)
    asked = serving.parameters(_BOARD_QUERY)
    named = _BOARD_QUERY.read({name: asked[name] for name in _IDS if name in asked})
    parts = list(_scope_parts(db, named["selection"].scope))
    form, shown, mistake = _form_labels(), None, None
    try:
        query = serving.query(_PAGE_QUERY, limit="50")
        shown = shown_boards.read(db, metric, **query, as_asked="provisional" in asked)
    except InvalidRequest as error:
        fault = error.faults[0]
        if (label := form.get(str(fault.field[0]))) is None:
            raise
        mistake = f"{label}: {fault.detail}"
    except ScopeTooLarge as error:
        mistake = error.detail
    page = render_template(
        "leaderboard.html",
        metric=ranked_by,
        metrics=METRICS.values(),
        layouts=LAYOUTS if ranked_by.compares_scores else [*LAYOUTS, OTHER_LAYOUT],
        asked=asked,
        scope_parts=parts,
        form=form,
        shown=shown,
        mistake=mistake,
    )
    return Response(page, 422 if mistake else 200)


def _form_labels() -> dict[str, str]:
    """Name the fields of the form on a leaderboard's page, by their parameters."""
    return {
        "from": pgettext("label of the first day", "From"),
        "to": pgettext("label of the last day", "To"),
        "minimum_games": gettext("Minimum games"),
    }


def _scope_parts(db: Connection, scope: Scope) -> Iterator[_ScopePart]:
    if id_ := scope.account_id:
        yield _ScopePart("account_id", organizers.name(db, id_).name, f"/organizers/{id_}")
    if id_ := scope.series_id:
        yield _ScopePart("series_id", series.read(db, PUBLIC, id_).name, f"/series/{id_}")
    if id_ := scope.tournament_id:
        yield _ScopePart("tournament_id", access.read(db, PUBLIC, id_).name, f"/tournaments/{id_}")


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
        organizer=organizers.name(db, season.account_id),
        events={event.id: event for event in season.tournaments},
        page=series.standings(db, PUBLIC, series_id, window),
    )


def to_rating() -> werkzeug.Response:
    """Lead to the first leaderboard, whose tabs have the others."""
    return redirect("/leaderboards/rating")
