"""Imports a file into a tournament: all of it, or nothing.

`plan` reads and judges the file while nothing is locked, and is all that a dry run does. `store`
locks the tournament, checks that the plan still holds, and writes it in bulk.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import TypeVar

from qwixx.accounts.audit import service as audit
from qwixx.accounts.model import Caller
from qwixx.database import Connection
from qwixx.database.connections import Database
from qwixx.players import queries as player_queries
from qwixx.problems import Outdated
from qwixx.rules import LAYOUTS, Layout
from qwixx.spreadsheets import formats
from qwixx.spreadsheets.formats import Cells, DateOrder, Entrants, FileError, Plays, Results
from qwixx.spreadsheets.imports import (
    garbled_names,
    ladder_games,
    losses,
    plays,
    roster,
    seated_rounds,
    snapshot,
    tables,
)
from qwixx.spreadsheets.imports.draft import Draft, DraftEntryList
from qwixx.spreadsheets.imports.questions import Questions
from qwixx.spreadsheets.imports.report import ImportedEntrant, ImportedSeat, Report, unreadable
from qwixx.spreadsheets.imports.snapshot import FileContent, Snapshot
from qwixx.spreadsheets.imports.tables import Verdicts
from qwixx.tournaments import access
from qwixx.tournaments.leaderboard_updates import service as leaderboard_updates
from qwixx.tournaments.model import Tournament
from qwixx.tournaments.rounds import queries as round_queries
from qwixx.tournaments.rounds import service as rounds
from qwixx.tournaments.rounds.model import Override

_Player = TypeVar("_Player", ImportedSeat, ImportedEntrant)


@dataclass(frozen=True, slots=True)
class ImportOptions:
    """How to read a file. `namesakes` and `first_round` are for entrant lists."""

    dry_run: bool = False
    kind: str | None = None
    cells: Cells | None = None
    date_order: DateOrder | None = None
    encoding: str | None = None
    namesakes: bool = False
    first_round: int = 1
    # Whom a row means, by the id of the question about it.
    meant: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class ImportPlan:
    """A file that has no problem, with what it would add to the tournament and the report on it."""

    content: FileContent
    options: ImportOptions
    verdicts: Verdicts
    draft: Draft
    report: Report


def plan(
    database: Database, caller: Caller, tournament_id: str, data: bytes, options: ImportOptions
) -> ImportPlan:
    """Work out what importing a file would do, or refuse it. No connection is held meanwhile."""
    while True:
        with database.reading() as db:
            tournament = access.require_open(access.read_as_owner(db, caller, tournament_id))
            overrides = round_queries.overrides(db, tournament.id)
        content = _read(data, tournament, overrides, options)
        with database.reading() as db:
            latest = access.require_open(access.read_as_owner(db, caller, tournament_id))
            found = snapshot.take(db, caller, latest, content)
        # What a cell means depends on its round's layout.
        if (latest.layout, found.overrides) == (tournament.layout, overrides):
            return _draft(caller, found, content, options, Verdicts())


def store(db: Connection, caller: Caller, planned: ImportPlan) -> Report:
    """Store a plan that adds something, or raise Outdated if the file must be planned again."""
    assumed = planned.draft.snapshot
    tournament = access.lock_open_as_owner(db, caller, assumed.tournament.id)
    player_queries.lock_players(db, tournament.account_id)
    # Locking has itself started the next revision.
    unchanged = tournament.revision == assumed.tournament.revision + 1
    if not unchanged or snapshot.people(db, tournament, planned.content) != assumed.people:
        planned = _draft_again(db, caller, tournament, planned)
    planned.draft.store(db)
    report = planned.report
    counts = {"tables": report.new_tables, "entrants": report.new_entrants}
    audit.record(db, caller, tournament.id, "file_imported", None, kind=report.kind, **counts)
    if report.new_tables:
        leaderboard_updates.add_results(db, tournament, planned.draft.added)
    return report


def _draft_again(
    db: Connection, caller: Caller, tournament: Tournament, earlier: ImportPlan
) -> ImportPlan:
    """Apply the rules again to a tournament that has changed, with the verdicts that are known.

    Starting over without the lock might never end while scorekeepers are posting.
    """
    assumed = earlier.draft.snapshot
    found = snapshot.take(db, caller, tournament, earlier.content)
    if (tournament.layout, found.overrides) != (assumed.tournament.layout, assumed.overrides):
        raise Outdated
    verdicts = replace(earlier.verdicts, under_lock=True)
    planned = _draft(caller, found, earlier.content, earlier.options, verdicts)
    if not planned.report.stored:
        raise Outdated
    return planned


def _read(
    data: bytes, tournament: Tournament, overrides: Mapping[int, Override], options: ImportOptions
) -> FileContent:
    def layout_of(round_: int) -> Layout | None:
        return LAYOUTS.get(rounds.overridden(tournament, overrides.get(round_)).layout)

    try:
        if options.kind == "entrants":
            return formats.read_entrants(
                data, namesakes=options.namesakes, encoding=options.encoding
            )
        if options.kind == "results":
            return formats.read_results(
                data,
                layout_of,
                options.cells,
                ladder=tournament.is_ladder,
                date_order=options.date_order,
                encoding=options.encoding,
            )
        return formats.read_file(
            data,
            layout_of,
            options.cells,
            ladder=tournament.is_ladder,
            date_order=options.date_order,
            namesakes=options.namesakes,
            encoding=options.encoding,
        )
    except FileError as error:
        raise unreadable(error) from None


def _draft(
    caller: Caller,
    found: Snapshot,
    content: FileContent,
    options: ImportOptions,
    verdicts: Verdicts,
) -> ImportPlan:
    """Enter and post what the file has into a draft of the tournament, or refuse the file."""
    if options.first_round > 1:
        rounds.check_exists(found.tournament, options.first_round, "first_round")
    draft, report = Draft(found), _begin_report(content, options.dry_run)
    questions = Questions(draft.entry_list, caller, report, options.meant)
    poster = tables.Poster(draft, caller, verdicts, report, questions)
    listed: set[str] = set()
    if isinstance(content, Entrants):
        listed = roster.enter_list(draft.entry_list, questions, content, options.first_round)
    elif isinstance(content, Plays):
        plays.post_all(poster, content)
    else:
        _post_results(poster, content)
    report.check()
    _list_entrants(report, draft.entry_list, listed)
    garbled_names.warn(report, content)
    if options.dry_run:
        _withhold_ids(report, draft.entry_list.new_players)
    return ImportPlan(content, options, verdicts, draft, report)


def _post_results(poster: tables.Poster, content: Results) -> None:
    found = poster.draft.snapshot
    poster.report.warnings += content.warnings
    poster.report.warnings += losses.warnings(found, content.tables)
    if found.tournament.is_ladder:
        ladder_games.post_all(poster, tables.with_ids(poster, content.tables))
    else:
        seated = seated_rounds.at_their_tables(poster, content.tables)
        tables.post_all(poster, tables.with_ids(poster, seated))


def _begin_report(content: FileContent, dry_run: bool) -> Report:
    report = Report("results", dry_run, content.encoding, problems=list(content.problems))
    report.ignored_columns = content.ignored_columns
    if isinstance(content, Plays):
        report.kind, report.other_games = "bgstats", content.other_games
    elif isinstance(content, Entrants):
        report.kind, report.skipped_worksheets = "entrants", content.skipped_worksheets
        report.warnings += content.warnings
    else:
        report.cells, report.skipped_worksheets = content.cells, content.skipped_worksheets
    return report


def _list_entrants(report: Report, entry_list: DraftEntryList, listed: Collection[str]) -> None:
    """Report each entrant who is `listed`, or is at one of the file's tables."""
    named = {*listed, *(seat.id for table in report.tables for seat in table.players)}
    report.entrants = [
        ImportedEntrant(
            id=entrant.player_id,
            name=entrant.name,
            number=number,
            public_name=entrant.public_name,
            is_new=entrant.player_id in entry_list.new_entries,
            is_new_player=entrant.player_id in entry_list.new_players,
        )
        for number, entrant in sorted(entry_list.by_number.items())
        if entrant.player_id in named
    ]


def _withhold_ids(report: Report, unstored: Collection[str]) -> None:
    """Take the ids of players who will not be stored out of a dry run's report."""

    def without_id(player: _Player) -> _Player:
        return replace(player, id=None) if player.id in unstored else player

    report.entrants = list(map(without_id, report.entrants))
    report.tables = [
        replace(table, players=list(map(without_id, table.players))) for table in report.tables
    ]
