"""Results as a spreadsheet that imports again, and the blank one to type them into."""

import datetime as dt
from collections.abc import Mapping, Sequence
from dataclasses import replace
from zoneinfo import ZoneInfo

from qwixx import languages, limits
from qwixx.accounts.model import Caller
from qwixx.database import Connection
from qwixx.languages import gettext, speaking
from qwixx.languages.language import ENGLISH
from qwixx.players import display_names
from qwixx.players import queries as player_queries
from qwixx.problems import LimitReached
from qwixx.rules import LAYOUTS
from qwixx.spreadsheets import formats
from qwixx.spreadsheets.downloads import queries
from qwixx.spreadsheets.formats import Grid
from qwixx.tournaments.cuts import queries as cut_queries
from qwixx.tournaments.cuts.model import Cut
from qwixx.tournaments.entrants import queries as entrant_queries
from qwixx.tournaments.entrants.model import Entrant
from qwixx.tournaments.model import Tournament
from qwixx.tournaments.results import result_views
from qwixx.tournaments.results.model import ResultVersion, ResultView
from qwixx.tournaments.results.queries import results as result_queries
from qwixx.tournaments.rounds import service as rounds
from qwixx.tournaments.seating import queries as seating_queries


def results_grid(
    db: Connection,
    reader: Caller,
    tournament: Tournament,
    round_: int | None,
    days: tuple[dt.date, dt.date],
) -> Grid:
    """List the current results of these days, in the form that an import reads."""
    field = entrant_queries.by_id(db, tournament.id)
    versions = _results(db, tournament, round_, days)
    with speaking(ENGLISH):
        shown = result_views.results(db, reader, tournament, versions)
    layouts = {view.result.round: LAYOUTS.get(view.result.layout) for view in shown}
    cuts = cut_queries.cuts_of(db, tournament.id)
    tables = (_dated(_table(view, field, cuts), view.result, tournament) for view in shown)
    return formats.results_grid(tables, layouts.get)


def _results(
    db: Connection, tournament: Tournament, round_: int | None, days: tuple[dt.date, dt.date]
) -> list[ResultVersion]:
    """Read the results by round and table, or refuse more than a download holds."""
    most = limits.DOWNLOAD_ROWS
    ids = queries.result_of_each_sheet(db, tournament.id, round_, days, most + 1)
    if len(ids) > most:
        limit = gettext("A download has at most %(most)s rows.", most=languages.number(most))
        remedy = gettext("Ask for one %(option)s.", option="?round=")
        if tournament.is_ladder:
            remedy = gettext(
                "Ask for fewer days, with %(first)s and %(last)s. The archive has every game.",
                first="?from=",
                last="?to=",
            )
        raise LimitReached(f"{limit} {remedy}")
    batches = player_queries.in_batches(set(ids))
    found = (result for some in batches for result in result_queries.latest_of(db, some))
    return sorted(found, key=lambda result: (result.round, result.table_number))


def _table(
    view: ResultView, field: Mapping[str, Entrant], cuts: Sequence[Cut]
) -> formats.FileTable:
    result = view.result
    seats = tuple(
        formats.FileSeat(player.name, sheet, field[player.id].number)
        for player, sheet in zip(view.players, result.evidence.sheets, strict=True)
    )
    stage = 1 + sum(cut.first_round <= result.round for cut in cuts)
    return formats.FileTable(
        result.round,
        result.table_number,
        seats,
        result.evidence.ended_early,
        result.ruling,
        layout=result.layout,
        stage=str(stage) if cuts else None,
    )


def _dated(
    table: formats.FileTable, result: ResultVersion, tournament: Tournament
) -> formats.FileTable:
    """Add the tournament's date or, in a ladder, the game's own time of play and rule set."""
    if result.played_at is None:
        return replace(table, played_at=tournament.date)
    local = result.played_at.astimezone(ZoneInfo(tournament.time_zone)).replace(microsecond=0)
    return replace(table, played_at=local, rules=result.rules)


def template(
    db: Connection, reader: Caller, tournament: Tournament, *, round_: int | None = None
) -> Grid:
    """Make a blank file of results. A round that is seated has its tables and players filled in."""
    if round_ is None:
        return formats.template(LAYOUTS.get(tournament.layout), ladder=tournament.is_ladder)
    round_rules = rounds.rules_of(db, tournament, rounds.existing(tournament, round_))
    blank = formats.template(LAYOUTS.get(round_rules.layout))
    tables = seating_queries.by_round(db, tournament.id, round=round_).get(round_)
    if not tables:
        return blank
    field = entrant_queries.by_id(db, tournament.id)
    header = ["round", "table", "number", *blank.header[2:]]
    named = {id_: display_names.within(tournament, reader, each) for id_, each in field.items()}
    unfilled = [None] * (len(header) - 4)
    rows = [
        [round_, table, field[id_].number, named[id_].name, *unfilled]
        for table, player_ids in tables.items()
        for id_ in player_ids
    ]
    return replace(blank, header=header, rows=rows)
