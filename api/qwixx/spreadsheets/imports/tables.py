"""Posts a file's tables into a draft, by the same rules as if each had been sent alone."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from qwixx import names
from qwixx.accounts.model import Caller
from qwixx.judging.findings import message_of
from qwixx.languages import gettext, gettext_noop, translate
from qwixx.players import display_names
from qwixx.players.model import PlayerRef
from qwixx.problems import FieldPath, InvalidRequest, Outdated, Problem, RateLimited, json_pointer
from qwixx.spreadsheets import formats
from qwixx.spreadsheets.imports import conflicts, play_times, player_ids, roster
from qwixx.spreadsheets.imports.draft import Draft
from qwixx.spreadsheets.imports.questions import Questions
from qwixx.spreadsheets.imports.report import ImportedSeat, ImportedTable, Report
from qwixx.tournaments.results import evidence, ladders
from qwixx.tournaments.results import service as results
from qwixx.tournaments.results.evidence import IllegalResult
from qwixx.tournaments.results.model import (
    UNNUMBERED,
    Difference,
    JudgedEvidence,
    JudgedSubmission,
    ResultContent,
    ResultFinding,
    Submission,
)
from qwixx.tournaments.rounds import service as rounds
from qwixx.tournaments.rounds.model import RoundRules

# For each seat of a table, its player's id where that is settled.
SeatIds = Sequence[str | None]
# The services' refusals of these fields do not name them.
_LEAD_INS: dict[FieldPath, str] = {
    ("played_at",): gettext_noop("The date: %(refusal)s"),
    ("layout",): gettext_noop("The layout: %(refusal)s"),
    ("rules",): gettext_noop("The rules: %(refusal)s"),
}


@dataclass(slots=True)
class Verdicts:
    """Remembers the verdict on each of a file's tables, so that none is judged under a lock.

    A table is known by what was judged, and not by its round and number. While the file is judged,
    a swap of seats can bring other sheets to that table, and a post can move a play to a new round.
    """

    under_lock: bool = False
    _known: dict[tuple[str, bool, RoundRules], JudgedEvidence] = field(default_factory=dict)

    def on(self, sent: Submission, round_rules: RoundRules) -> JudgedSubmission:
        # Sheets hold lists and dicts, and so have no hash of their own.
        key = (repr(sent.evidence), sent.ended_early, round_rules)
        if key not in self._known:
            if self.under_lock:
                raise Outdated
            self._known[key] = evidence.judge(sent, round_rules)
        return JudgedSubmission(sent, round_rules, self._known[key])


@dataclass(frozen=True, slots=True)
class TableOutcome:
    """The result that stands for a table. If it is not new, the file may have `differences`."""

    result: ResultContent
    is_new: bool = False
    differences: Sequence[Difference] = ()


@dataclass(frozen=True, slots=True)
class Poster:
    """Posts tables into a draft, and writes what came of each into the report.

    A file is no second typist, so a table that is there already is neither confirmed nor disputed.
    """

    draft: Draft
    caller: Caller
    verdicts: Verdicts
    report: Report
    questions: Questions

    def post(
        self, table: formats.FileTable, ids: SeatIds, source: str | None = None
    ) -> TableOutcome | None:
        """Post a table, or report why not. `ids` has a seat's player where that is settled.

        In a ladder, the table's `round` is the game's number: that of the stored game to compare
        it with, or else the next free one.
        """
        named = [
            PlayerRef(seat.player, player_id, ("sheets", index, "player"))
            for index, (seat, player_id) in enumerate(zip(table.seats, ids, strict=True))
        ]
        sent = Submission(
            round=table.round,
            table=table.table,
            players=named,
            evidence=[seat.sheet for seat in table.seats],
            ended_early=table.ended_early,
            ruling=table.ruling,
            layout=table.layout,
            rules=table.rules,
        )
        try:
            return self._submit(*self._with_rules(table, sent), source)
        except IllegalResult as problem:
            self.report.problems += _findings(table, problem.violations)
        except InvalidRequest as problem:
            for fault in problem.faults:
                place = table.locate(json_pointer(fault.field))
                lead_in = _LEAD_INS.get(fault.field)
                message = translate(lead_in, refusal=fault.detail) if lead_in else fault.detail
                self.report.refuse(problem.code, message, place)
        except RateLimited:  # not the file's fault
            raise
        except Problem as problem:
            self.report.refuse_for(problem, table.locate(json_pointer(problem.field or ())))
        return None

    def _with_rules(
        self, table: formats.FileTable, sent: Submission
    ) -> tuple[Submission, RoundRules]:
        """Find the layout and rule set to judge by, and give a ladder's game its time of play."""
        snapshot = self.draft.snapshot
        tournament = snapshot.tournament
        if tournament.is_ladder:
            played_at = play_times.moment_of(tournament, table.played_at)
            game = replace(sent, round=UNNUMBERED, table=UNNUMBERED, played_at=played_at)
            ladders.check_new(game)
            return ladders.numbered(game, table.round - 1), ladders.rules_for(tournament, game)
        rounds.check_exists(tournament, sent.round, "round")
        round_rules = rounds.overridden(tournament, snapshot.overrides.get(sent.round))
        results.check_names_rules_of_round(sent, round_rules)
        return sent, round_rules

    def _submit(
        self, sent: Submission, round_rules: RoundRules, source: str | None
    ) -> TableOutcome:
        judged = self.verdicts.on(sent, round_rules)
        people, current, differences = results.examine(self.draft, self.caller, judged)
        if current:
            return TableOutcome(current, differences=differences)
        new, log_entry = results.accept(self.draft, self.caller, judged, people, source)
        self.draft.add(new, log_entry)
        return TableOutcome(new.history[-1].content, is_new=True)

    def note(self, table: formats.FileTable, outcome: TableOutcome) -> None:
        """Add a table to the report, with its warnings and any conflict with the stored one."""
        result = outcome.result
        for difference in outcome.differences:
            name_of = {who.id: who.name for who in map(self._shown, result.player_ids)}
            is_ladder = self.draft.snapshot.tournament.is_ladder
            message = conflicts.in_words(table, difference, name_of, is_ladder=is_ladder)
            self.report.refuse(
                "result_conflict", message, table.locate(json_pointer(difference.field))
            )
        if outcome.is_new:
            self.report.warnings += _findings(table, result.verdict.warnings)
        players = map(self._shown, result.player_ids)
        seats = zip(players, result.verdict.scores, result.verdict.places, strict=True)
        self.report.tables.append(
            ImportedTable(
                result.round,
                result.table_number,
                outcome.is_new,
                bool(result.ruling),
                [ImportedSeat(who.id, who.name, score.total, place) for who, score, place in seats],
                table.seats[0].place,
                result.layout,
                result.played_at and self.draft.snapshot.tournament.day_of(result.played_at),
            )
        )

    def _shown(self, player_id: str) -> display_names.DisplayName:
        snapshot = self.draft.snapshot
        player = self.draft.entry_list.get(player_id) or snapshot.players[player_id]
        return display_names.within(snapshot.tournament, self.caller, player)


def with_ids(
    poster: Poster, tables: Sequence[formats.FileTable]
) -> list[tuple[formats.FileTable, SeatIds]]:
    """Settle whom the file's numbers and ids mean. Leave out tables where that is a problem."""
    report = poster.report
    seats = [seat for table in tables for seat in table.seats]
    by_number = roster.enter_numbered(poster.draft.entry_list, poster.questions, seats)
    roster.enter_chosen(poster.draft.entry_list, poster.questions, seats)
    by_id = player_ids.entrants_meant(poster.draft.entry_list, seats, report)
    settled: list[tuple[formats.FileTable, SeatIds]] = []
    for table in tables:
        ids = [by_number.get((s.player, s.number)) or by_id.get(s.player_id) for s in table.seats]
        if not any(seat.number and not id_ for seat, id_ in zip(table.seats, ids, strict=True)):
            settled.append((table, ids))
    return settled


def post_all(poster: Poster, tables: Sequence[tuple[formats.FileTable, SeatIds]]) -> None:
    report = poster.report
    seated: dict[tuple[int, str], int] = {}
    for table, ids in tables:
        if report.is_hopeless:
            return
        if twice := list(_seated_twice(table, ids, seated)):
            report.problems += twice
        elif outcome := poster.post(table, ids):
            poster.note(table, outcome)


def _seated_twice(
    table: formats.FileTable, ids: SeatIds, seated: dict[tuple[int, str], int]
) -> Iterator[formats.FileProblem]:
    """Find those who are at two tables of a round, which posting misses if it refuses the first."""
    for seat, player_id in zip(table.seats, ids, strict=True):
        first = seated.setdefault(
            (table.round, player_id or names.match_key(seat.player)), table.table
        )
        if first != table.table:
            message = gettext(
                "%(player)s is at table %(table)s of round %(round)s too. For two people of one "
                'name, give their entrant numbers in a column "%(heading)s".',
                player=seat.player,
                table=first,
                round=table.round,
                heading="Number",
            )
            yield formats.FileProblem("already_played", message, seat.locate("/player"))


def _findings(
    table: formats.FileTable, findings: Sequence[ResultFinding]
) -> list[formats.FileProblem]:
    return [formats.FileProblem(f.code, message_of(f), table.locate(f.pointer)) for f in findings]
