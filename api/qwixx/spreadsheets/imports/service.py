"""Importing a file into a tournament: all of it, or nothing."""

from collections.abc import Collection
from dataclasses import replace

from qwixx.accounts.audit import service as audit
from qwixx.accounts.model import Caller
from qwixx.database import Connection
from qwixx.database.tables.base import now
from qwixx.players import display_names
from qwixx.rules import LAYOUTS, Layout
from qwixx.spreadsheets import formats
from qwixx.spreadsheets.formats import Cells, Entrants, FileError, Plays, Results
from qwixx.spreadsheets.imports import plays, queries, roster, tables
from qwixx.spreadsheets.imports.report import ImportedEntrant, ImportedSeat, Report, unreadable
from qwixx.tournaments import access
from qwixx.tournaments.entrants import queries as entrant_queries
from qwixx.tournaments.leaderboard_updates import service as leaderboard_updates
from qwixx.tournaments.model import Tournament
from qwixx.tournaments.rounds import queries as round_queries
from qwixx.tournaments.rounds import service as rounds

_Content = Results | Entrants | Plays
_Layouts = tuple[str, dict[int, str]]


def run(
    db: Connection,
    caller: Caller,
    tournament_id: str,
    data: bytes,
    *,
    dry_run: bool = False,
    kind: str | None = None,
    cells: Cells | None = None,
    namesakes: bool = False,
    first_round: int = 1,
) -> Report:
    """A dry run does everything that a real one does, and then takes it back."""
    layouts = _layouts(db, access.require_open(access.read_as_owner(db, caller, tournament_id)))
    # Read before the tournament is locked, so that its scorekeepers do not wait for that.
    content = _read(data, layouts, kind, cells, namesakes)
    with db.begin_nested() as attempt:
        tournament = access.lock_open_as_owner(db, caller, tournament_id)
        if (latest := _layouts(db, tournament)) != layouts:
            content = _read(data, latest, kind, cells, namesakes)
        rounds.check_exists(tournament, first_round, "first_round")
        report = _store(db, caller, tournament, content, first_round, dry_run)
        if report.stored:
            counts = {"tables": report.new_tables, "entrants": report.new_entrants}
            audit.record(
                db, caller, tournament.id, "file_imported", None, kind=report.kind, **counts
            )
            leaderboard_updates.add_tournament(db, tournament)
        else:
            attempt.rollback()
    return report


def _layouts(db: Connection, tournament: Tournament) -> _Layouts:
    overrides = round_queries.overrides(db, tournament.id).values()
    return tournament.layout, {each.round: each.layout for each in overrides if each.layout}


def _read(
    data: bytes, layouts: _Layouts, kind: str | None, cells: Cells | None, namesakes: bool
) -> _Content:
    usual, own = layouts

    def layout_of(round_: int) -> Layout | None:
        return LAYOUTS.get(own.get(round_, usual))

    try:
        if kind == "entrants":
            return formats.read_entrants(data, namesakes=namesakes)
        if kind == "results":
            return formats.read_results(data, layout_of, cells)
        return formats.read_file(data, layout_of, cells, namesakes=namesakes)
    except FileError as error:
        raise unreadable(error) from None


def _store(
    db: Connection,
    caller: Caller,
    tournament: Tournament,
    content: _Content,
    first_round: int,
    dry_run: bool,
) -> Report:
    report = _begin_report(content, dry_run)
    entered = {entrant.player_id for entrant in entrant_queries.every(db, tournament.id)}
    started = now()
    poster = tables.Poster(db, caller, tournament, report)
    listed: set[str] = set()
    if isinstance(content, Entrants):
        listed = roster.enter_list(db, caller, tournament, content.entrants, first_round, report)
    elif isinstance(content, Plays):
        plays.post_all(poster, content.plays)
    else:
        tables.post_all(poster, content.tables)
    report.check()
    created = queries.players_since(db, tournament.id, started) - entered
    _name_players(db, caller, tournament, report, listed, entered, created)
    return report


def _begin_report(content: _Content, dry_run: bool) -> Report:
    report = Report("results", dry_run, problems=list(content.problems))
    if isinstance(content, Plays):
        report.kind = "bgstats"
        report.other_games, report.left_out = content.other_games, dict(content.left_out)
    elif isinstance(content, Entrants):
        report.kind, report.skipped_worksheets = "entrants", content.skipped_worksheets
    else:
        report.cells, report.skipped_worksheets = content.cells, content.skipped_worksheets
    return report


def _name_players(
    db: Connection,
    caller: Caller,
    tournament: Tournament,
    report: Report,
    listed: Collection[str],
    entered: Collection[str],
    created: Collection[str],
) -> None:
    ids = (seat.id or "" for table in report.tables for seat in table.players)
    shown = display_names.by_id(db, tournament, caller, ids)
    named = {*listed, *(player.id for player in shown.values())}

    def lasting(player_id: str) -> str | None:
        return None if report.dry_run and player_id in created else player_id

    def with_name(seat: ImportedSeat) -> ImportedSeat:
        player = shown[seat.id or ""]
        return replace(seat, id=lasting(player.id), name=player.name)

    report.tables = [
        replace(table, players=list(map(with_name, table.players))) for table in report.tables
    ]
    report.entrants = [
        ImportedEntrant(
            id=lasting(entrant.player_id),
            name=entrant.name,
            number=entrant.number,
            public_name=entrant.public_name,
            is_new=entrant.player_id not in entered,
            is_new_player=entrant.player_id in created,
        )
        for entrant in entrant_queries.every(db, tournament.id)
        if entrant.player_id in named
    ]
