"""A tournament's standings, its rounds or a ladder's games, and its results."""

from bisect import bisect_left
from typing import Any, NamedTuple

from flask import render_template

from qwixx import limits
from qwixx.accounts.model import PUBLIC
from qwixx.database import Connection
from qwixx.languages import gettext
from qwixx.paging import Window
from qwixx.problems import NotFound
from qwixx.rest.schemas import fields
from qwixx.rest.schemas.pagination import PageQuery
from qwixx.tournaments import access
from qwixx.tournaments.entrants import queries as entrant_queries
from qwixx.tournaments.model import Tournament
from qwixx.tournaments.results import service as results
from qwixx.tournaments.results.model import ResultVersion
from qwixx.tournaments.results.queries import results as result_queries
from qwixx.tournaments.results.stored_json import Json
from qwixx.tournaments.rounds import progress
from qwixx.tournaments.rounds import service as rounds
from qwixx.tournaments.rounds.model import Round
from qwixx.tournaments.seating import queries as seating_queries
from qwixx.tournaments.standings.service import Standings
from qwixx.web.pages import own_view, ranking, serving, sheets
from qwixx.web.pages.roster import Roster

# With more rounds than this, a page shows only some of them, and each player's last games.
_MOST_ROUNDS = 12
_NEAR = 5
_LAST_GAMES = 5


class _StandingsPageQuery(PageQuery):
    after_round = fields.QueryInteger(within=(1, limits.ROUNDS))
    category = fields.Name()
    name = fields.Text("What a player typed to find themselves.", longest=limits.NAME_LENGTH)
    player = fields.Id("The player whose own view to show.")


class TableView(NamedTuple):
    """One table on a round's page. `result` is None while the standings are hidden."""

    number: int
    is_in: bool
    seated: tuple[str, ...]
    result: Json | None


@serving.of_tournament(_StandingsPageQuery)
def standings(db: Connection, tournament: Tournament, query: dict[str, Any]) -> str:
    after_round = query.get("after_round")
    if after_round:
        rounds.existing(tournament, after_round)
    if tournament.scores_are_public:
        ranked = Standings(db, PUBLIC, tournament, after_round, query.get("category"))
        category = ranking.category(ranked, query.get("category"))
        so_far = progress.RoundsSoFar(db, tournament, ranked.event)
        roster = Roster(tournament, ranked.field.values())
        table = _table(tournament, ranked, so_far, query["window"], after_round)
    else:
        category = None
        ranked, so_far, table = None, progress.RoundsSoFar(db, tournament), {}
        roster = Roster(tournament, entrant_queries.every(db, tournament.id))
    matches = own_view.identify(roster, query.get("name"), query.get("player"))
    own = None
    if matches and matches.sure and len(matches.players) == 1:
        own = own_view.read(db, tournament, so_far, ranked, roster, matches.players[0])
    return _render(
        "standings.html" if ranked else "hidden.html",
        tournament,
        so_far,
        after_round=after_round,
        category=category,
        roster=roster,
        typed=query.get("name"),
        matches=matches,
        own=own,
        last_own_games=own_view.LAST_GAMES,
        **table,
    )


def _table(
    tournament: Tournament,
    ranked: Standings,
    so_far: progress.RoundsSoFar,
    window: Window,
    after_round: int | None,
) -> dict[str, Any]:
    """Gather what the template needs for one page of the standings."""
    begun = [number for number in so_far.begun if number <= (after_round or number)]
    last_games = _LAST_GAMES if tournament.is_ladder or len(begun) > _MOST_ROUNDS else None
    page = ranked.page(window, last_games)
    return {
        "standings": ranked,
        "page": page,
        "sections": ranking.sections(tournament, ranked, page.items),
        "stages": ranking.stages(ranked, so_far, max(begun, default=0)),
        "begun": begun,
        "last_games": last_games,
        "earlier": _near(so_far.begun[:-1], after_round or _shown_round(so_far.current)),
    }


@serving.of_tournament(PageQuery)
def round_(db: Connection, tournament: Tournament, number: int, query: dict[str, Any]) -> str:
    so_far = progress.RoundsSoFar(db, tournament)
    described = so_far.describe(number)
    seated = seating_queries.by_round(db, tournament.id, round=number).get(number, {})
    played = {each.table_number: each for each in result_queries.current(db, tournament.id, number)}
    page = query["window"].slice(sorted({*seated, *played}))
    roster = Roster(tournament, entrant_queries.every(db, tournament.id))
    public = [played[n] for n in page.items if n in played and tournament.scores_are_public]
    shown = {each["table"]: each for each in sheets.public_results(db, tournament, public)}
    tables = [TableView(n, n in played, seated.get(n, ()), shown.get(n)) for n in page.items]
    return _render(
        "round.html", tournament, so_far, described, tables=tables, page=page, roster=roster
    )


@serving.of_tournament()
def result(db: Connection, tournament: Tournament, result_id: str) -> str:
    access.read_with_scores(db, PUBLIC, tournament.id)
    return _render_result(db, tournament, results.get(db, tournament, result_id, void=False))


@serving.of_tournament(PageQuery)
def games(db: Connection, tournament: Tournament, query: dict[str, Any]) -> str:
    _check_has_games(db, tournament)
    page = result_queries.page(db, tournament.id, query["window"], newest_first=True)
    return render_template(
        "games.html",
        tournament=tournament,
        page=page,
        games=zip(page.items, sheets.public_results(db, tournament, page.items), strict=True),
        roster=Roster(tournament, entrant_queries.every(db, tournament.id)),
    )


@serving.of_tournament()
def game(db: Connection, tournament: Tournament, number: int) -> str:
    _check_has_games(db, tournament)
    found = (
        result_queries.current(db, tournament.id, number)
        if 0 < number <= limits.LADDER_GAMES
        else []
    )
    if not found:
        raise NotFound(gettext("This ladder has no such game."))
    return _render_result(db, tournament, found[0])


def _check_has_games(db: Connection, tournament: Tournament) -> None:
    if not tournament.is_ladder:
        raise NotFound(gettext("Only a ladder lists its games. This tournament has rounds."))
    access.read_with_scores(db, PUBLIC, tournament.id)


def _render_result(db: Connection, tournament: Tournament, version: ResultVersion) -> str:
    (shown,) = sheets.public_results(db, tournament, [version])
    return render_template(
        "result.html",
        tournament=tournament,
        result=shown,
        played_on=tournament.day_of(version.played_at),
        layout=sheets.drawing(version.layout),
    )


def _render(
    template: str,
    tournament: Tournament,
    so_far: progress.RoundsSoFar,
    round_: Round | None = None,
    **values: object,
) -> str:
    tabs = _near(so_far.in_use, _shown_round(round_ or so_far.current))
    return render_template(
        template, tournament=tournament, so_far=so_far, round=round_, tabs=tabs, **values
    )


def _shown_round(round_: Round | None) -> int:
    return round_.round if round_ else 0


def _near(numbers: list[int], middle: int) -> list[int]:
    """Pick the rounds that get a tab: of many, the first, the last and those around `middle`."""
    if len(numbers) <= _MOST_ROUNDS:
        return numbers
    start = max(min(bisect_left(numbers, middle) - _NEAR // 2, len(numbers) - _NEAR), 0)
    return sorted({numbers[0], *numbers[start : start + _NEAR], numbers[-1]})
