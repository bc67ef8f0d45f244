"""Posting a table's result."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from qwixx.accounts.audit import service as audit
from qwixx.accounts.audit.model import NewAuditEntry
from qwixx.accounts.model import Caller
from qwixx.database import Connection
from qwixx.database.connections import Database
from qwixx.database.tables.base import new_id, now
from qwixx.languages import gettext
from qwixx.problems import Fault, Forbidden, InvalidRequest, NotFound, Outdated
from qwixx.tournaments import access
from qwixx.tournaments.entrants import identity
from qwixx.tournaments.entrants import service as entrants
from qwixx.tournaments.entrants.entry_list import EntryList
from qwixx.tournaments.entrants.model import Entrant, ResolvedPlayer
from qwixx.tournaments.leaderboard_updates import service as leaderboard_updates
from qwixx.tournaments.model import Tournament
from qwixx.tournaments.results import differences, disputes, eligibility, evidence, ladders
from qwixx.tournaments.results.model import (
    UNNUMBERED,
    Contradiction,
    Difference,
    JudgedSubmission,
    NewResult,
    NewVersion,
    ResultContent,
    ResultVersion,
    Submission,
)
from qwixx.tournaments.results.queries import results as result_queries
from qwixx.tournaments.results.scorebook import Scorebook, StoredScorebook
from qwixx.tournaments.rounds import queries as round_queries
from qwixx.tournaments.rounds import service as rounds
from qwixx.tournaments.rounds.model import Override, RoundRules


@dataclass(frozen=True, slots=True)
class Posted:
    """The table's current result. If it is not new, the posted one agreed or has `differences`.

    A new one `is_late` if a cut follows its round. `entrants` were read on the way, and spare
    looking up their names again.
    """

    result: ResultVersion
    entrants: Sequence[Entrant]
    is_new: bool = False
    is_late: bool = False
    differences: Sequence[Difference] = ()
    dispute_id: str | None = None


class Examined(NamedTuple):
    """Who played at a table, the result that it has already, and where the posted one differs."""

    people: Sequence[ResolvedPlayer]
    current: ResultVersion | None
    differences: Sequence[Difference]


def judge_ahead(
    database: Database, caller: Caller, tournament_id: str, submission: Submission
) -> JudgedSubmission:
    """Judge a table that is about to be posted, with no lock or connection held meanwhile."""

    def read(db: Connection) -> tuple[Submission, RoundRules, int]:
        found, override = round_queries.tournament_and_override(db, tournament_id, submission.round)
        tournament = access.require_open(access.as_staff(caller, found, tournament_id))
        sent = submission
        if tournament.is_ladder and sent.result_id:
            sent = _in_ladder(db, tournament, sent)
        elif tournament.is_ladder:
            ladders.check_new(sent)
        return sent, _rules_under(override, caller, tournament, sent), tournament.revision

    return judge(*database.read_without_transaction(read))


def _in_ladder(db: Connection, ladder: Tournament, game: Submission) -> Submission:
    """Give a game its place: that of the stored one which it names, or else the next."""
    if game.result_id:
        return ladders.as_second_entry(game, result_queries.latest(db, ladder.id, game.result_id))
    return ladders.numbered(game, result_queries.last_round(db, ladder.id))


def rules_for(
    db: Connection, caller: Caller, tournament: Tournament, submission: Submission
) -> RoundRules:
    """Find the rules to judge a submission on, or refuse its round or its ruling."""
    override = round_queries.overrides(db, tournament.id).get(submission.round)
    return _rules_under(override, caller, tournament, submission)


def _rules_under(
    override: Override | None, caller: Caller, tournament: Tournament, submission: Submission
) -> RoundRules:
    if submission.ruling and not caller.runs(tournament):
        raise Forbidden(gettext("Only the organizer may make a ruling."))
    if tournament.is_ladder:
        return ladders.rules_for(tournament, submission)
    _check_has_table(submission)
    rounds.check_exists(tournament, submission.round, "round")
    round_rules = rounds.overridden(tournament, override)
    check_names_rules_of_round(submission, round_rules)
    return round_rules


def check_names_rules_of_round(submission: Submission, round_rules: RoundRules) -> None:
    """Refuse a table that names another layout or rule set than its round has."""
    for field, own in round_rules._asdict().items():
        if getattr(submission, field) not in (None, own):
            raise InvalidRequest.at(
                field,
                gettext(
                    "Must be %(value)s, as for round %(round)s.", value=own, round=submission.round
                ),
            )


def _check_has_table(submission: Submission) -> None:
    """Refuse what only a ladder's game may leave out, or have."""
    numbers = {"round": submission.round, "table": submission.table}
    faults = [
        Fault((field,), gettext("This field is required."))
        for field in numbers
        if numbers[field] == UNNUMBERED
    ]
    if submission.played_at:
        faults.append(
            Fault(("played_at",), gettext("Only a ladder's games have a time of their own."))
        )
    if submission.result_id:
        faults.append(
            Fault(("result_id",), gettext("Only for a ladder. The round and table say which."))
        )
    if faults:
        raise InvalidRequest(faults)


def judge(
    submission: Submission, round_rules: RoundRules, revision: int | None = None
) -> JudgedSubmission:
    judged = evidence.judge_with_repairs(submission, round_rules)
    return JudgedSubmission(submission, round_rules, judged, revision)


def check_rules_hold(
    db: Connection, caller: Caller, tournament: Tournament, table: JudgedSubmission
) -> None:
    """Raise Outdated if the round's layout or rule set has changed since the table was judged."""
    # Locking raised the revision by one. If that is all, nobody else has changed anything.
    if table.revision == tournament.revision - 1:
        return
    if rules_for(db, caller, tournament, table.submission) != table.round_rules:
        raise Outdated


def post(db: Connection, caller: Caller, tournament: Tournament, table: JudgedSubmission) -> Posted:
    """Post a result to a locked tournament, and count it for the leaderboards.

    Agreeing with the stored result withdraws the caller's disputes of it. An import does not, as
    its file may be older than they are.
    """
    check_rules_hold(db, caller, tournament, table)
    if tournament.is_ladder:
        table = replace(table, submission=_in_ladder(db, tournament, table.submission))
    scorebook = StoredScorebook(db, tournament)
    people, current, found = examine(scorebook, caller, table)
    known = [person.entrant for person in people if person.entrant]
    if current and found:
        ids = [person.player_id for person in people]
        contradiction = Contradiction(ids, table.judged.evidence, found)
        dispute_id = disputes.note(db, caller, current, contradiction)
        return Posted(current, known, differences=found, dispute_id=dispute_id)
    if current:
        disputes.withdraw(db, caller, current)
        return Posted(_confirm(db, caller, current), known)
    result = result_queries.add(db, tournament, *accept(scorebook, caller, table, people))
    leaderboard_updates.add_result(db, tournament, result)
    is_late = scorebook.surroundings(result.round, result.table_number).precedes_cut
    return Posted(result, known, is_new=True, is_late=is_late)


def examine(scorebook: Scorebook, caller: Caller, table: JudgedSubmission) -> Examined:
    """Work out a table's players and compare it with the stored one, or refuse it. Add nothing."""
    submission, judged = table.submission, table.judged
    people = identity.identify(scorebook.entry_list, caller, submission.players)
    current = scorebook.result_at(submission.round, submission.table)
    found = None
    if current and not judged.unscored:
        ids = [person.player_id for person in people]
        found = differences.between(current, scorebook.players_of(current), judged, ids)
    agrees = current if found == [] else None
    # Whoever types a ruled table again need not repeat the ruling.
    evidence.check_acceptable(judged, submission.ruling or (agrees.ruling if agrees else None))
    if not agrees:
        eligibility.check_players(scorebook, caller, submission, people)
    return Examined(people, current, found or ())


def accept(
    scorebook: Scorebook,
    caller: Caller,
    table: JudgedSubmission,
    people: Sequence[ResolvedPlayer],
    source: str | None = None,
) -> tuple[NewResult, NewAuditEntry]:
    """Enter the players of an examined table that has no result, and return what is to be stored.

    `source` is what another program calls the game.
    """
    content, moment = enter_players(scorebook, caller, table, people), now()
    new = NewResult(new_id("r"), source, [NewVersion(content, caller, moment)])
    details, author = _audit_details(new.id, 1, content), (caller.account_id, caller.key_id)
    return new, NewAuditEntry("result_posted", content.ruling, details, *author, moment)


def enter_players(
    scorebook: Scorebook,
    caller: Caller,
    table: JudgedSubmission,
    people: Sequence[ResolvedPlayer],
) -> ResultContent:
    """Enter those at the table who are not entered yet, and return the result with their ids."""
    submission = table.submission
    eligibility.check_one_game_each(scorebook, submission, people)
    return ResultContent(
        round=submission.round,
        table_number=submission.table,
        layout=table.round_rules.layout,
        rules=table.round_rules.rules,
        player_ids=[_entered(scorebook.entry_list, caller, person) for person in people],
        evidence=table.judged.evidence,
        verdict=table.judged.verdict,
        ruling=submission.ruling,
        played_at=submission.played_at,
    )


def get(
    db: Connection, tournament: Tournament, result_id: str, *, void: bool = True
) -> ResultVersion:
    result = result_queries.latest(db, tournament.id, result_id)
    if result is None or (result.void and not void):
        raise NotFound(gettext("This tournament has no result %(id)s.", id=result_id))
    return result


def _entered(entry_list: EntryList, caller: Caller, person: ResolvedPlayer) -> str:
    if person.entrant:
        return person.entrant.player_id
    player_id = entrants.enter(entry_list, person, on_the_spot=True)
    entrants.log_entered(entry_list, caller, player_id, first_round=1)
    return player_id


def _confirm(db: Connection, caller: Caller, current: ResultVersion) -> ResultVersion:
    if current.confirmed_at or caller.key_id in (None, current.by.key_id):
        return current
    record_in_audit(db, caller, current, "result_confirmed", None)
    return result_queries.confirm(db, current)


def record_in_audit(
    db: Connection, caller: Caller, result: ResultVersion, action: str, why: str | None
) -> None:
    details = _audit_details(result.result_id, result.version, result)
    audit.record(db, caller, result.tournament_id, action, why, **details)


def _audit_details(result_id: str, version: int, content: ResultContent) -> dict[str, object]:
    where = {"round": content.round, "table": content.table_number}
    return {**where, "result_id": result_id, "version": version, "ruled": bool(content.ruling)}
