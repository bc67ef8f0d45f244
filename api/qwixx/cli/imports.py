"""`qwixx import`: a spreadsheet or a BG Stats export into a tournament."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import BinaryIO

import click

from qwixx import limits
from qwixx.accounts.model import Caller
from qwixx.cli.encoding_option import encoding_option
from qwixx.cli.opening import demo_option, open_database
from qwixx.config import Settings
from qwixx.database.connections import Database
from qwixx.problems import Outdated
from qwixx.spreadsheets.formats import Cells, DateOrder
from qwixx.spreadsheets.imports import report as import_report
from qwixx.spreadsheets.imports import service as imports
from qwixx.spreadsheets.imports.schemas import CELLS, DATE_ORDERS, KINDS
from qwixx.tournaments import queries as tournament_queries


@click.command("import")
@click.argument("tournament_id")
@click.argument("file", type=click.File("rb"))
@click.option("--dry-run", is_flag=True, help="Check everything and report, but store nothing.")
@click.option("--kind", type=click.Choice(KINDS), help="What a spreadsheet holds.")
@click.option("--cells", type=click.Choice(CELLS), help="What the color cells hold.")
@click.option("--date-order", type=click.Choice(DATE_ORDERS), help="How to read 05/01/2026.")
@encoding_option
@demo_option
def import_(
    tournament_id: str,
    file: BinaryIO,
    dry_run: bool,
    kind: str | None,
    cells: Cells | None,
    date_order: DateOrder | None,
    encoding: str | None,
    demo: bool,
) -> None:
    """Import results, an entrant list or a BG Stats export: all of FILE, or nothing."""
    # One byte past the limit is enough to be refused for it.
    data = file.read(limits.IMPORT_BYTES + 1)
    options = imports.ImportOptions(dry_run, kind, cells, date_order, encoding=encoding)
    with open_database(Settings.from_environment(demo=demo)) as database:
        try:
            report = _import(database, tournament_id, data, options)
        except import_report.ImportRefused as refusal:
            for each in refusal.problems:
                click.echo(str(each), err=True)
            raise click.ClickException("Nothing was imported.") from None
    click.echo("\n".join(_lines(report)))


def _import(
    database: Database, tournament_id: str, data: bytes, options: imports.ImportOptions
) -> import_report.Report:
    """Import as the tournament's organizer, and start over if a server changes it meanwhile."""
    with database.reading() as db:
        tournament = tournament_queries.get(db, tournament_id)
    caller = Caller("organizer", tournament.account_id if tournament else None)
    while (plan := imports.plan(database, caller, tournament_id, data, options)).report.stored:
        with suppress(Outdated), database.writing() as db:
            return imports.store(db, caller, plan)
    return plan.report


def _lines(report: import_report.Report) -> Iterator[str]:
    yield f"Read as: {report.kind}" + (f", with colors as {report.cells}" if report.cells else "")
    if report.encoding not in (None, "ascii"):
        yield f"Encoding: {report.encoding}"
    if report.kind != "entrants":
        yield f"Tables: {report.new_tables} new, {report.known_tables} already there"
    yield f"Entrants: {report.new_entrants} new, {report.known_entrants} already there"
    notes = {
        "New players": report.new_players,
        "Columns left out": [
            f"{each.heading or 'no heading'} ({replace(each.place, row=None)})"
            for each in report.ignored_columns
        ],
        "Worksheets skipped": [repr(name) for name in report.skipped_worksheets],
        "Plays of other games": [str(report.other_games)] if report.other_games else [],
        "Plays left out": [f"{count} ({reason})" for reason, count in report.left_out.items()],
    }
    yield from (f"{subject}: {', '.join(items)}" for subject, items in notes.items() if items)
    yield from (f"Warning. {warning}" for warning in report.warnings)
    if report.dry_run:
        yield "This was a dry run: nothing was stored."
    else:
        yield "Stored." if report.stored else "Nothing was new."
