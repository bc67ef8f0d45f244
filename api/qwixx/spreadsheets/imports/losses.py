"""Warnings of what a file says, and the tournament will not keep."""

import datetime as dt
from collections.abc import Iterator, Sequence

from qwixx import languages
from qwixx.languages import gettext
from qwixx.spreadsheets.formats import FileProblem, FileTable
from qwixx.spreadsheets.formats.problems import quoted
from qwixx.spreadsheets.imports.snapshot import Snapshot
from qwixx.tournaments.rounds import service as rounds


def warnings(found: Snapshot, tables: Sequence[FileTable]) -> list[FileProblem]:
    """Warn once of the dates, and once of the stages. `tables` are in the order of their rounds."""
    dated = () if found.tournament.is_ladder else tables
    each_kind = (_other_dates(found.tournament.date, dated), _stages_without_cut(found, tables))
    return [first for kind in each_kind if (first := next(kind, None))]


def _other_dates(day: dt.date, tables: Sequence[FileTable]) -> Iterator[FileProblem]:
    for table in tables:
        if table.played_at and table.played_at != day:
            message = gettext(
                "The column of dates has %(written)s, but all of this tournament's games count as"
                " played on %(day)s. Change its date, or import into a ladder.",
                written=languages.day(table.played_at),
                day=languages.day(day),
            )
            yield FileProblem("date_not_kept", message, table.seats[0].locate("/date"))


def _stages_without_cut(found: Snapshot, tables: Sequence[FileTable]) -> Iterator[FileProblem]:
    earlier = None
    for table in (table for table in tables if table.stage):
        cut, stage = rounds.cut_before(found.cuts, table.round), table.stage or ""
        if earlier:
            is_lost = stage != earlier.stage and cut == rounds.cut_before(found.cuts, earlier.round)
        else:
            is_lost = stage.isdecimal() and stage != "1" and cut is None
        if is_lost:
            message = gettext(
                "The stage %(stage)s begins here, but this tournament has no cut before it. Its "
                "games will be added to the earlier ones, and someone else may win. Import the "
                "earlier rounds and make the cut first, or move a tournament by archive.",
                stage=quoted(stage),
            )
            yield FileProblem("stage_not_kept", message, table.seats[0].locate("/stage"))
        earlier = table
