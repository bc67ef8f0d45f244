"""Standings, results, leaderboards and the import template, as grids for a spreadsheet."""

from dataclasses import replace

from qwixx import competition, limits
from qwixx.accounts.model import Caller
from qwixx.database import Connection
from qwixx.judging.schemas.sheets import load_sheet
from qwixx.leaderboards import service as leaderboards
from qwixx.leaderboards.series import service as series
from qwixx.paging import Window
from qwixx.players import display_names
from qwixx.problems import LimitReached
from qwixx.rest.schemas.fields import rounded
from qwixx.rules import LAYOUTS
from qwixx.spreadsheets import formats
from qwixx.spreadsheets.formats import Grid
from qwixx.spreadsheets.formats.grid import Value
from qwixx.tournaments.entrants import queries as entrant_queries
from qwixx.tournaments.entrants.model import Entrant
from qwixx.tournaments.model import Tournament
from qwixx.tournaments.results import result_views
from qwixx.tournaments.results.model import Json
from qwixx.tournaments.results.queries import results as result_queries
from qwixx.tournaments.results.queries import scores as score_queries
from qwixx.tournaments.rounds import service as rounds
from qwixx.tournaments.seating import queries as seating_queries
from qwixx.tournaments.standings import service as standings

_FIGURES = (
    *("stage", "games", "wins", "total_score", "best_score", "average_score"),
    *("points", "share", "opponents_points", "adjustment"),
)


def standings_grid(
    db: Connection, reader: Caller, tournament: Tournament, *, after_round: int | None = None
) -> Grid:
    field = _field(db, tournament)
    event = standings.event(db, tournament, list(field.values()))
    ranked = competition.standings(event, after_round=after_round)
    played = sorted({game.round for standing in ranked for game in standing.results})
    shown = played if len(played) <= limits.DOWNLOAD_SCORE_COLUMNS else []

    def row(standing: competition.Standing) -> list[Value]:
        entrant = field[standing.player]
        by_round = {game.round: game.score for game in standing.results}
        return [
            *(
                standing.rank,
                entrant.number,
                display_names.within(tournament, reader, entrant).name,
                entrant.status,
            ),
            *(rounded(getattr(standing, figure)) for figure in _FIGURES),
            standing.decided_by,
            *map(by_round.get, shown),
        ]

    header = ["rank", "number", "player", "status", *_FIGURES, "decided_by"]
    return Grid([*header, *(f"round_{number}" for number in shown)], list(map(row, ranked)))


def results_grid(
    db: Connection, reader: Caller, tournament: Tournament, *, round_: int | None = None
) -> Grid:
    """The current results, in the form that an import reads."""
    if round_ is None and score_queries.sheet_count(db, tournament.id) > limits.DOWNLOAD_ROWS:
        detail = f"A download has at most {limits.DOWNLOAD_ROWS:,} rows. Ask for one ?round=."
        raise LimitReached(detail)
    field = _field(db, tournament)
    shown = result_views.results(
        db, reader, tournament, result_queries.current(db, tournament.id, round_)
    )
    layouts = {result["round"]: LAYOUTS.get(result["layout"]) for result in shown}
    return formats.results_grid((_table(result, field) for result in shown), layouts.get)


def _table(result: Json, field: dict[str, Entrant]) -> formats.FileTable:
    seats = tuple(
        formats.FileSeat(player.name, load_sheet(sheet), field[player.id].number)
        for player, sheet in zip(result["players"], result["sheets"], strict=True)
    )
    ruling = result["ruling"] and result["ruling"]["reason"]
    return formats.FileTable(result["round"], result["table"], seats, result["ended_early"], ruling)


def template(
    db: Connection, reader: Caller, tournament: Tournament, *, round_: int | None = None
) -> Grid:
    """Blank, except that a round which is seated has its tables and players filled in."""
    if round_ is None:
        return formats.template(LAYOUTS.get(tournament.layout))
    pad = rounds.rules_of(db, tournament, rounds.existing(tournament, round_))
    blank = formats.template(LAYOUTS.get(pad.layout))
    tables = seating_queries.by_round(db, tournament.id, round=round_).get(round_)
    if not tables:
        return blank
    field = _field(db, tournament)
    header = ["round", "table", "number", *blank.header[2:]]
    named = {id_: display_names.within(tournament, reader, each) for id_, each in field.items()}
    unfilled = [None] * (len(header) - 4)
    rows = [
        [round_, table, field[id_].number, named[id_].name, *unfilled]
        for table, player_ids in tables.items()
        for id_ in player_ids
    ]
    return replace(blank, header=header, rows=rows)


def leaderboard_grid(db: Connection, metric: str, layout: str) -> Grid:
    board = leaderboards.read(db, metric, layout=layout, window=Window(limits.DOWNLOAD_ROWS))
    header = ["rank", "player", metric.replace("-", "_"), "games"]
    rows = [[row["rank"], row["player"]["name"], row["value"], row["games"]] for row in board.items]
    if metric == "rating":
        header.append("provisional")
        for row, item in zip(rows, board.items, strict=True):
            row.append("yes" if item["provisional"] else None)
    return Grid(header, rows)


def series_grid(db: Connection, caller: Caller, season: Json) -> Grid:
    """With a column of points for each tournament that counts, unless there are too many."""
    ranked = series.standings(db, caller, season["id"], Window(limits.DOWNLOAD_ROWS)).items
    counted = [event for event in season["tournaments"] if event["counted"]]
    shown = counted if len(counted) <= limits.DOWNLOAD_SCORE_COLUMNS else []

    def row(standing: Json) -> list[Value]:
        earned = {each["tournament_id"]: rounded(each["points"]) for each in standing["results"]}
        own = (standing["rank"], standing["player"].name, rounded(standing["points"]), len(earned))
        return [*own, *(earned.get(event["id"]) for event in shown)]

    events = [f"{event['date']} {event['name']}" for event in shown]
    return Grid(["rank", "player", "points", "tournaments", *events], list(map(row, ranked)))


def _field(db: Connection, tournament: Tournament) -> dict[str, Entrant]:
    return {entrant.player_id: entrant for entrant in entrant_queries.every(db, tournament.id)}
