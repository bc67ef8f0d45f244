"""Posting a table's result."""

from collections.abc import Sequence
from dataclasses import dataclass

from qwixx.accounts.audit import service as audit
from qwixx.accounts.model import Caller
from qwixx.database import Connection
from qwixx.database.connections import Database
from qwixx.database.tables.base import now
from qwixx.players import queries as player_queries
from qwixx.problems import Forbidden, NotFound, Outdated
from qwixx.tournaments import access
from qwixx.tournaments.entrants import identity
from qwixx.tournaments.entrants import service as entrants
from qwixx.tournaments.entrants.model import ResolvedPlayer
from qwixx.tournaments.leaderboard_updates import service as leaderboard_updates
from qwixx.tournaments.model import Tournament
from qwixx.tournaments.results import differences, disputes, eligibility, evidence
from qwixx.tournaments.results.model import (
    Contradiction,
    Difference,
    JudgedSubmission,
    NewVersion,
    ResultContent,
    ResultVersion,
    Submission,
)
from qwixx.tournaments.results.queries import results as result_queries
from qwixx.tournaments.results.queries import scores as score_queries
from qwixx.tournaments.rounds import service as rounds
from qwixx.tournaments.rounds.model import RoundRules


@dataclass(frozen=True, slots=True)
class Posted:
    """The table's current result. If it is not new, the posted one agreed or has `differences`."""

    result: ResultVersion
    is_new: bool = False
    differences: Sequence[Difference] = ()
    dispute_id: str | None = None


def judge_ahead(
    database: Database, caller: Caller, tournament_id: str, submission: Submission
) -> JudgedSubmission:
    """Judge a table that is about to be posted, with no lock or connection held meanwhile."""

    def read(db: Connection) -> RoundRules:
        tournament = access.require_open(access.read_as_staff(db, caller, tournament_id))
        return rules_for(db, caller, tournament, submission)

    return judge(submission, database.read_without_transaction(read))


def rules_for(
    db: Connection, caller: Caller, tournament: Tournament, submission: Submission
) -> RoundRules:
    """Find the rules to judge a submission on, or refuse its round or its ruling."""
    if submission.ruling and not caller.acts_for(tournament.account_id):
        raise Forbidden("Only the organizer may make a ruling.")
    rounds.check_exists(tournament, submission.round, "round")
    return rounds.rules_of(db, tournament, submission.round)


def judge(submission: Submission, round_rules: RoundRules) -> JudgedSubmission:
    return JudgedSubmission(submission, round_rules, evidence.judge(submission, round_rules))


def check_rules_hold(
    db: Connection, caller: Caller, tournament: Tournament, table: JudgedSubmission
) -> None:
    """Raise Outdated if the round's layout or rule set has changed since the table was judged."""
    if rules_for(db, caller, tournament, table.submission) != table.round_rules:
        raise Outdated


def post(db: Connection, caller: Caller, tournament: Tournament, table: JudgedSubmission) -> Posted:
    """Post a result to a locked tournament, and count it for the leaderboards.

    Agreeing with the stored result withdraws the caller's disputes of it. An import does not, as
    its file may be older than they are.
    """
    posted = post_uncounted(db, caller, tournament, table)
    if posted.is_new:
        leaderboard_updates.add_result(db, tournament, posted.result)
    elif not posted.differences:
        disputes.withdraw(db, caller, posted.result)
    return posted


def post_uncounted(
    db: Connection,
    caller: Caller,
    tournament: Tournament,
    table: JudgedSubmission,
    source: str | None = None,
) -> Posted:
    """Store a table's result, or confirm or dispute the one that it has.

    Counting a result locks its players, in an order that holds only once. So whoever posts many
    calls `leaderboard_updates.add_tournament` once, at the end. `source` names an imported game.
    """
    check_rules_hold(db, caller, tournament, table)
    submission, judged = table.submission, table.judged
    people = identity.identify(db, caller, tournament, submission.players)
    ids = [person.player_id for person in people]
    current = result_queries.at_table(db, tournament.id, submission.round, submission.table)
    found = None
    if current and not judged.unscored:
        found = differences.between(current, _players_of(db, current), judged, ids)
    agrees = current if found == [] else None
    # Whoever types a ruled table again need not repeat the ruling.
    evidence.check_acceptable(judged, submission.ruling or (agrees.ruling if agrees else None))
    if agrees:
        return Posted(_confirm(db, caller, agrees))
    eligibility.check_players(db, caller, tournament, submission, people)
    if current and found:
        dispute_id = disputes.note(db, caller, current, Contradiction(ids, judged.evidence, found))
        return Posted(current, differences=found, dispute_id=dispute_id)
    first = NewVersion(enter_players(db, caller, tournament, table, people), caller, now())
    result = result_queries.add(db, tournament.id, source, [first])
    score_queries.add(db, result)
    record_in_audit(db, caller, result, "result_posted", result.ruling)
    return Posted(result, is_new=True)


def enter_players(
    db: Connection,
    caller: Caller,
    tournament: Tournament,
    table: JudgedSubmission,
    people: Sequence[ResolvedPlayer],
) -> ResultContent:
    """Enter those at the table who are not entered yet, and return the result with their ids."""
    submission = table.submission
    eligibility.check_one_game_each(db, tournament, submission, people)
    return ResultContent(
        round=submission.round,
        table_number=submission.table,
        layout=table.round_rules.layout,
        rules=table.round_rules.rules,
        player_ids=[_entered(db, caller, tournament, person) for person in people],
        evidence=table.judged.evidence,
        verdict=table.judged.verdict,
        ruling=submission.ruling,
    )


def get(
    db: Connection, tournament: Tournament, result_id: str, *, void: bool = True
) -> ResultVersion:
    result = result_queries.latest(db, tournament.id, result_id)
    if result is None or (result.void and not void):
        raise NotFound(f"This tournament has no result {result_id}.")
    return result


def _entered(db: Connection, caller: Caller, tournament: Tournament, person: ResolvedPlayer) -> str:
    if person.entrant:
        return person.entrant.player_id
    player_id = entrants.enter(db, tournament, person, on_the_spot=True)
    audit.record(db, caller, tournament.id, "entrant_added", player_id=player_id, first_round=1)
    return player_id


def _players_of(db: Connection, result: ResultVersion) -> list[str]:
    known = player_queries.by_id(db, result.player_ids)
    return [known[player_id].id for player_id in result.player_ids]


def _confirm(db: Connection, caller: Caller, current: ResultVersion) -> ResultVersion:
    if current.confirmed_at or caller.key_id in (None, current.by.key_id):
        return current
    record_in_audit(db, caller, current, "result_confirmed", None)
    return result_queries.confirm(db, current)


def record_in_audit(
    db: Connection, caller: Caller, result: ResultVersion, action: str, why: str | None
) -> None:
    facts = {"result_id": result.result_id, "version": result.version, "ruled": bool(result.ruling)}
    where = {"round": result.round, "table": result.table_number}
    audit.record(db, caller, result.tournament_id, action, why, **where, **facts)
