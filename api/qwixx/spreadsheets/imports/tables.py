"""Posting a file's tables, exactly as if each had been sent alone."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from qwixx import names
from qwixx.accounts.model import Caller
from qwixx.database import Connection
from qwixx.players import queries as player_queries
from qwixx.players.model import PlayerRef
from qwixx.problems import InvalidRequest, Problem, json_pointer
from qwixx.spreadsheets import formats
from qwixx.spreadsheets.imports import queries, roster
from qwixx.spreadsheets.imports.report import ImportedSeat, ImportedTable, Report
from qwixx.tournaments.model import Tournament
from qwixx.tournaments.results import service as results
from qwixx.tournaments.results.evidence import IllegalResult
from qwixx.tournaments.results.model import Difference, ResultFinding, ResultVersion, Submission
from qwixx.tournaments.results.service import Posted


@dataclass(frozen=True, slots=True)
class Poster:
    """Posts tables into a locked tournament, and writes what came of each into the report."""

    db: Connection
    caller: Caller
    tournament: Tournament
    report: Report

    def post(
        self,
        table: formats.FileTable,
        ids: Sequence[str | None],
        *,
        is_taken: bool,
        source: str | None = None,
    ) -> Posted | None:
        """None if the table is refused. `ids` has a seat's player where that is settled."""
        named = [
            PlayerRef(seat.player, player_id, ("sheets", index, "player"))
            for index, (seat, player_id) in enumerate(zip(table.seats, ids, strict=True))
        ]
        sheets = [seat.sheet for seat in table.seats]
        sent = Submission(table.round, table.table, named, sheets, table.ended_early, table.ruling)
        # A key's repeat would count as a second typist's confirmation, which a file is not.
        caller = replace(self.caller, key_id=None) if is_taken else self.caller
        try:
            judged = results.judge(sent, results.rules_for(self.db, caller, self.tournament, sent))
            return results.post_uncounted(self.db, caller, self.tournament, judged, source)
        except IllegalResult as problem:
            self.report.problems += _findings(table, problem.violations)
        except InvalidRequest as problem:
            for fault in problem.faults:
                self.report.refuse(
                    problem.code, fault.detail, table.locate(json_pointer(fault.field))
                )
        except Problem as problem:
            self.report.refuse_for(problem, table.locate(json_pointer(problem.field or ())))
        return None

    def note(self, table: formats.FileTable, posted: Posted) -> None:
        result = posted.result
        for difference in posted.differences:
            message = (
                f"Table {table.table} of round {table.round} is stored already, and differs: "
                f"{self._how(table, result, difference)}. Mend the file, or correct the result."
            )
            self.report.refuse(
                "result_conflict", message, table.locate(json_pointer(difference.field))
            )
        if posted.is_new:
            self.report.warnings += _findings(table, result.verdict.warnings)
        seats = zip(result.player_ids, result.verdict.scores, result.verdict.places, strict=True)
        self.report.tables.append(
            ImportedTable(
                result.round,
                result.table_number,
                posted.is_new,
                bool(result.ruling),
                [ImportedSeat(id_, "", score.total, at) for id_, score, at in seats],
                table.seats[0].place,
            )
        )

    def _how(self, table: formats.FileTable, stored: ResultVersion, difference: Difference) -> str:
        known = player_queries.by_id(self.db, stored.player_ids)
        name_of = {known[id_].id: known[id_].name for id_ in stored.player_ids}
        subject, was, now = difference.subject, difference.stored, difference.posted
        if subject == "players":
            listed = ", ".join(seat.player for seat in table.seats)
            return f"its players are {', '.join(name_of.values())}, where the file has {listed}"
        if subject == "ended_early":
            return f"it {'ended' if was else 'did not end'} early, unlike in the file"
        what = " ".join(filter(None, (difference.row, subject.replace("_", " "))))
        name = name_of[difference.player_id or ""]
        return f"for {name}'s {what} it has {_spelled(was)}, where the file has {_spelled(now)}"


def post_all(poster: Poster, tables: Sequence[formats.FileTable]) -> None:
    db, tournament, report = poster.db, poster.tournament, poster.report
    taken = queries.tables_taken(db, tournament.id)
    seats = [seat for table in tables for seat in table.seats]
    by_number = roster.enter_numbered(db, poster.caller, tournament, seats, report)
    seated: dict[tuple[int, str], int] = {}
    for table in tables:
        if report.is_hopeless:
            return
        ids = [by_number.get((seat.player, seat.number)) for seat in table.seats]
        if any(seat.number and not id_ for seat, id_ in zip(table.seats, ids, strict=True)):
            continue
        if twice := list(_seated_twice(table, ids, seated)):
            report.problems += twice
        elif posted := poster.post(table, ids, is_taken=(table.round, table.table) in taken):
            poster.note(table, posted)


def _seated_twice(
    table: formats.FileTable, ids: Sequence[str | None], seated: dict[tuple[int, str], int]
) -> Iterator[formats.FileProblem]:
    """Posting would miss this whenever the first of the two tables is refused."""
    for seat, player_id in zip(table.seats, ids, strict=True):
        first = seated.setdefault(
            (table.round, player_id or names.match_key(seat.player)), table.table
        )
        if first != table.table:
            message = (
                f"{seat.player} is at table {first} of round {table.round} too. For two people of"
                ' one name, give their entrant numbers in a column "Number".'
            )
            yield formats.FileProblem("already_played", message, seat.locate("/player"))


def _findings(
    table: formats.FileTable, findings: Sequence[ResultFinding]
) -> list[formats.FileProblem]:
    return [formats.FileProblem(f.code, f.message, table.locate(f.pointer)) for f in findings]


def _spelled(value: object) -> str:
    return (" ".join(map(str, value)) or "none") if isinstance(value, list | tuple) else str(value)
