"""Posting a table's result."""

from dataclasses import dataclass, field

from qwixx.accounts.audit import service as audit
from qwixx.accounts.model import Caller
from qwixx.database import Connection
from qwixx.players import queries as player_queries
from qwixx.problems import Forbidden, NotFound
from qwixx.tournaments import access
from qwixx.tournaments.entrants import identity
from qwixx.tournaments.entrants import service as entrants
from qwixx.tournaments.entrants.identity import ResolvedPlayer
from qwixx.tournaments.leaderboard_updates import service as leaderboard_updates
from qwixx.tournaments.model import Tournament
from qwixx.tournaments.results import differences, disputes, eligibility, evidence
from qwixx.tournaments.results.evidence import JudgedEvidence
from qwixx.tournaments.results.model import Json, ResultVersion, Submission
from qwixx.tournaments.results.queries import results as result_queries
from qwixx.tournaments.results.queries import scores as score_queries
from qwixx.tournaments.rounds import service as rounds
from qwixx.tournaments.rounds.model import RoundRules


@dataclass(frozen=True, slots=True)
class Posted:
    """The table's current result. If it is not new, the posted one agreed or has `differences`."""

    result: ResultVersion
    is_new: bool = False
    differences: list[Json] = field(default_factory=list)
    dispute_id: str | None = None


def post(db: Connection, caller: Caller, tournament_id: str, submission: Submission) -> Posted:
    return post_to(db, caller, access.lock_open_as_staff(db, caller, tournament_id), submission)


def post_to(
    db: Connection,
    caller: Caller,
    tournament: Tournament,
    submission: Submission,
    source: str | None = None,
    *,
    count: bool = True,
) -> Posted:
    """Post to a tournament that is locked already. `source` names an imported game.

    Counting it for the leaderboards makes other tournaments' posts wait for this commit. So to post
    many in one transaction, pass `count=False`, and call `leaderboards.admit` at the end.
    """
    if submission.ruling and not caller.acts_for(tournament.account_id):
        raise Forbidden("Only the organizer may make a ruling.")
    pad, judged, people = judge_and_identify(db, caller, tournament, submission)
    current = result_queries.at_table(db, tournament.id, submission.round, submission.table)
    ids = [person.player_id for person in people]
    found = None
    if current and not judged.unscored:
        stored_ids = _players_of(db, current)
        found = differences.between(current, stored_ids, judged, ids, submission.ended_early)
    agrees = current if found == [] else None
    # Whoever types a ruled table again need not repeat the ruling.
    evidence.check_acceptable(judged, submission.ruling or (agrees.ruling if agrees else None))
    if agrees:
        return Posted(_confirm(db, caller, agrees))
    eligibility.check_players(db, caller, tournament, submission, people)
    if current and found:
        dispute_id = disputes.note(db, caller, current, judged, ids, submission.ended_early, found)
        return Posted(current, differences=found, dispute_id=dispute_id)
    content = version_content(db, caller, tournament, submission, pad, judged, people)
    result = result_queries.add(db, tournament.id, source, content)
    score_queries.add(db, result)
    record_in_audit(db, caller, result, "result_posted", result.ruling)
    if count:
        leaderboard_updates.add_result(db, tournament, result)
    return Posted(result, is_new=True)


def get(
    db: Connection, tournament: Tournament, result_id: str, *, void: bool = True
) -> ResultVersion:
    result = result_queries.latest(db, tournament.id, result_id)
    if result is None or (result.void and not void):
        raise NotFound(f"This tournament has no result {result_id}.")
    return result


def judge_and_identify(
    db: Connection, caller: Caller, tournament: Tournament, submission: Submission
) -> tuple[RoundRules, JudgedEvidence, list[ResolvedPlayer]]:
    rounds.check_exists(tournament, submission.round, "round")
    pad = rounds.rules_of(db, tournament, submission.round)
    judged = evidence.judge(submission, pad)
    return pad, judged, identity.identify(db, caller, tournament, submission.players)


def version_content(
    db: Connection,
    caller: Caller,
    tournament: Tournament,
    submission: Submission,
    pad: RoundRules,
    judged: JudgedEvidence,
    people: list[ResolvedPlayer],
) -> Json:
    """The columns of a version. Enters the players who are not entered yet."""
    eligibility.check_one_game_each(db, tournament, submission, people)
    return {
        "void": False,
        "round": submission.round,
        "table_number": submission.table,
        "player_ids": [_entered(db, caller, tournament, person) for person in people],
        "sheets": judged.sheets,
        "game": judged.game,
        "ended_early": submission.ended_early,
        "ruling": submission.ruling,
        "verdict": judged.verdict,
        **pad._asdict(),
        **caller.author,
    }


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
    if current.confirmed_at or caller.key_id in (None, current.key_id):
        return current
    record_in_audit(db, caller, current, "result_confirmed", None)
    return result_queries.confirm(db, current)


def record_in_audit(
    db: Connection, caller: Caller, result: ResultVersion, action: str, why: str | None
) -> None:
    facts = {"result_id": result.result_id, "version": result.version, "ruled": bool(result.ruling)}
    where = {"round": result.round, "table": result.table_number}
    audit.record(db, caller, result.tournament_id, action, why, **where, **facts)
