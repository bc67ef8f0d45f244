"""A tournament's standings, its rounds, and its results."""

from bisect import bisect_left
from typing import NamedTuple

from flask import render_template

from qwixx.accounts.model import PUBLIC
from qwixx.database import Connection
from qwixx.players import display_names
from qwixx.players.display_names import DisplayName
from qwixx.rest.schemas.pagination import PageQuery
from qwixx.tournaments import access
from qwixx.tournaments.model import Tournament
from qwixx.tournaments.results import service as results
from qwixx.tournaments.results.queries import results as result_queries
from qwixx.tournaments.results.stored_json import Json
from qwixx.tournaments.rounds import progress
from qwixx.tournaments.rounds import service as rounds
from qwixx.tournaments.rounds.model import Round
from qwixx.tournaments.seating import queries as seating_queries
from qwixx.tournaments.standings.schemas import StandingsQuery
from qwixx.tournaments.standings.service import Standings
from qwixx.web.pages import ranking, serving, sheets

# With more rounds than this, a page shows only some of them, and each player's last games.
_MOST_ROUNDS = 12
_NEAR = 5
_LAST_GAMES = 5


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
        return _render("hidden.html", tournament, progress.RoundsSoFar(db, tournament))
    ranked = Standings(db, PUBLIC, tournament, after_round)
    so_far = progress.RoundsSoFar(db, tournament, ranked.event.tables_in())
    begun = [number for number in so_far.begun if number <= (after_round or number)]
    last_games = _LAST_GAMES if len(begun) > _MOST_ROUNDS else None
    page = ranked.page(query["window"], last_games)
    return _render(
        "standings.html",
        tournament,
        so_far,
        standings=ranked,
        page=page,
        columns=ranking.columns(tournament, page.items),
        begun=begun,
        last_games=last_games,
        after_round=after_round,
        earlier=_near(so_far.begun[:-1], after_round or so_far.current.round),
    )


@serving.of_tournament
def round_(db: Connection, tournament: Tournament, number: int) -> str:
    so_far = progress.RoundsSoFar(db, tournament)
    described = so_far.describe(number)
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
    return _render("round.html", tournament, so_far, described, tables=tables, page=page)


@serving.of_tournament
def result(db: Connection, tournament: Tournament, result_id: str) -> str:
    access.read_with_scores(db, PUBLIC, tournament.id)
    version = results.get(db, tournament, result_id, void=False)
    (shown,) = sheets.public_results(db, tournament, [version])
    return render_template(
        "result.html", tournament=tournament, result=shown, layout=sheets.drawing(version.layout)
    )


def _render(
    template: str,
    tournament: Tournament,
    so_far: progress.RoundsSoFar,
    round_: Round | None = None,
    **values: object,
) -> str:
    tabs = _near(so_far.in_use, (round_ or so_far.current).round)
    return render_template(
        template, tournament=tournament, so_far=so_far, round=round_, tabs=tabs, **values
    )


def _near(numbers: list[int], middle: int) -> list[int]:
    """Pick the rounds that get a tab: of many, the first, the last and those around `middle`."""
    if len(numbers) <= _MOST_ROUNDS:
        return numbers
    start = max(min(bisect_left(numbers, middle) - _NEAR // 2, len(numbers) - _NEAR), 0)
    return sorted({numbers[0], *numbers[start : start + _NEAR], numbers[-1]})
