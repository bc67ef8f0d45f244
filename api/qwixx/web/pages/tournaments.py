"""A tournament's standings, its rounds, and its results."""

from typing import Any, NamedTuple

import sqlalchemy as sa
from flask import render_template

from qwixx.rules import LAYOUTS
from qwixx.schemas.layouts import LayoutSchema
from qwixx.schemas.pages import PageQuery
from qwixx.schemas.standings import StandingsQuery
from qwixx.services import access, display_names, results, rounds, showing
from qwixx.services.access import PUBLIC
from qwixx.services.display_names import DisplayName
from qwixx.store import results as stored_results
from qwixx.store import seatings, stages
from qwixx.store.results import Json
from qwixx.store.tournaments import Tournament
from qwixx.web.pages import ranking, serving


class Table(NamedTuple):
    """`result` is left out while the standings are hidden."""

    number: int
    is_in: bool
    seated: list[DisplayName]
    result: Json | None


@serving.of_tournament
def standings(db: sa.Connection, tournament: Tournament) -> str:
    query = serving.query(StandingsQuery())
    after_round = query.get("after_round")
    if after_round:
        rounds.existing(tournament, after_round)
    if not tournament.scores_are_public:
        return _render("hidden.html", db, tournament)
    ranked = ranking.read(db, tournament, after_round)
    return _render(
        "standings.html",
        db,
        tournament,
        ranked=ranked,
        page=query["window"].slice(ranked.rows),
        after_round=after_round,
        cuts=stages.cuts_of(db, tournament.id),
    )


@serving.of_tournament
def round_(db: sa.Connection, tournament: Tournament, number: int) -> str:
    (described,) = rounds.described(db, tournament, number)
    seated = seatings.by_round(db, tournament.id, round=number).get(number, {})
    played = {each.table_number: each for each in stored_results.current(db, tournament.id, number)}
    page = serving.query(PageQuery())["window"].slice(sorted({*seated, *played}))
    names = display_names.by_id(
        db, tournament, PUBLIC, (p for n in page.items for p in seated.get(n, ()))
    )
    public = [played[n] for n in page.items if n in played and tournament.scores_are_public]
    shown = {each["table"]: each for each in showing.results(db, PUBLIC, tournament, public)}
    tables = [
        Table(n, n in played, [names[player] for player in seated.get(n, ())], shown.get(n))
        for n in page.items
    ]
    return _render("round.html", db, tournament, round=described, tables=tables, page=page)


@serving.of_tournament
def result(db: sa.Connection, tournament: Tournament, result_id: str) -> str:
    access.to_see_scores(db, PUBLIC, tournament.id)
    version = results.get(db, tournament, result_id, void=False)
    (shown,) = showing.results(db, PUBLIC, tournament, [version])
    return render_template(
        "result.html", tournament=tournament, result=shown, layout=drawing(version.layout)
    )


def drawing(layout: str) -> Json | None:
    """What `GET /v1/layouts/{id}` answers, or nothing for a pad that the referee does not know."""
    return LayoutSchema().dump(LAYOUTS[layout]) if layout in LAYOUTS else None


def _render(template: str, db: sa.Connection, tournament: Tournament, **values: Any) -> str:
    described = rounds.described(db, tournament)
    in_use = [each for each in described if each.tables_seated or each.tables_in]
    return render_template(template, tournament=tournament, rounds=in_use, **values)
