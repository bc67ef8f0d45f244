"""A tournament's standings, its rounds, and its results."""

from typing import Any, NamedTuple

from flask import render_template

from qwixx.accounts.model import PUBLIC
from qwixx.database import Connection
from qwixx.players import display_names
from qwixx.players.display_names import DisplayName
from qwixx.rest.schemas.pagination import PageQuery
from qwixx.tournaments import access
from qwixx.tournaments.cuts import queries as cut_queries
from qwixx.tournaments.model import Tournament
from qwixx.tournaments.results import service as results
from qwixx.tournaments.results.queries import results as result_queries
from qwixx.tournaments.results.stored_json import Json
from qwixx.tournaments.rounds import progress
from qwixx.tournaments.rounds import service as rounds
from qwixx.tournaments.seating import queries as seating_queries
from qwixx.tournaments.standings.schemas import StandingsQuery
from qwixx.web.pages import ranking, serving, sheets


class TableView(NamedTuple):
    """One table on a round's page. `result` is None while the standings are hidden."""

    number: int
    is_in: bool
    seated: list[DisplayName]
    result: Json | None


@serving.of_tournament
def standings(db: Connection, tournament: Tournament) -> str:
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
        cuts=cut_queries.cuts_of(db, tournament.id),
    )


@serving.of_tournament
def round_(db: Connection, tournament: Tournament, number: int) -> str:
    (described,) = progress.described(db, tournament, number)
    seated = seating_queries.by_round(db, tournament.id, round=number).get(number, {})
    played = {each.table_number: each for each in result_queries.current(db, tournament.id, number)}
    page = serving.query(PageQuery())["window"].slice(sorted({*seated, *played}))
    names = display_names.by_id(
        db, tournament, PUBLIC, (p for n in page.items for p in seated.get(n, ()))
    )
    public = [played[n] for n in page.items if n in played and tournament.scores_are_public]
    shown = {each["table"]: each for each in sheets.public_results(db, tournament, public)}
    tables = [
        TableView(n, n in played, [names[player] for player in seated.get(n, ())], shown.get(n))
        for n in page.items
    ]
    return _render("round.html", db, tournament, round=described, tables=tables, page=page)


@serving.of_tournament
def result(db: Connection, tournament: Tournament, result_id: str) -> str:
    access.read_with_scores(db, PUBLIC, tournament.id)
    version = results.get(db, tournament, result_id, void=False)
    (shown,) = sheets.public_results(db, tournament, [version])
    return render_template(
        "result.html", tournament=tournament, result=shown, layout=sheets.drawing(version.layout)
    )


def _render(template: str, db: Connection, tournament: Tournament, **values: Any) -> str:
    described = progress.described(db, tournament)
    in_use = [each for each in described if each.tables_seated or each.tables_in]
    current = progress.current_round(described)
    return render_template(
        template, tournament=tournament, rounds=in_use, current=current, **values
    )
