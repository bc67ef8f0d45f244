"""Correcting and voiding a result. Each adds a version, and overwrites nothing."""

from collections.abc import Sequence
from dataclasses import dataclass

from qwixx import limits
from qwixx.accounts.audit import service as audit
from qwixx.accounts.model import Caller
from qwixx.database import Connection
from qwixx.database.connections import Database
from qwixx.database.tables.base import now
from qwixx.languages import gettext, number
from qwixx.problems import LimitReached, Outdated, Problem
from qwixx.tournaments import access
from qwixx.tournaments.cuts import drift
from qwixx.tournaments.entrants import identity
from qwixx.tournaments.entrants import queries as entrant_queries
from qwixx.tournaments.leaderboard_updates import service as leaderboard_updates
from qwixx.tournaments.model import Tournament
from qwixx.tournaments.results import eligibility, evidence, ladders, result_views, service
from qwixx.tournaments.results.model import (
    JudgedSubmission,
    NewVersion,
    ResultVersion,
    ResultView,
    Submission,
)
from qwixx.tournaments.results.queries import results as result_queries
from qwixx.tournaments.results.queries import scores as score_queries
from qwixx.tournaments.results.scorebook import StoredScorebook
from qwixx.tournaments.rounds.model import RoundRules


class TableTaken(Problem):
    """The table that the result would move to has another one, whose id is `result_id`."""

    status, code = 409, "table_taken"


class VersionRequired(Problem):
    """A change must name the version that it is based on, in `If-Match`."""

    status, code = 428, "version_required"


class StaleVersion(Problem):
    """The result has changed since the version in `If-Match`. Read it again."""

    status, code = 412, "stale_version"


class AlreadyVoid(Problem):
    """The result is void already. A correction brings it back."""

    status, code = 409, "already_void"


@dataclass(frozen=True, slots=True)
class JudgedCorrection:
    """A correction as it was `sent`, and as the `table` that was judged.

    In a ladder, that table takes what the correction leaves out from the stored game.
    """

    sent: Submission
    table: JudgedSubmission


def judge_ahead(
    database: Database,
    caller: Caller,
    tournament_id: str,
    result_id: str,
    based_on: Sequence[str],
    submission: Submission,
) -> JudgedCorrection:
    """Judge a correction that is about to be made, with no lock or connection held meanwhile."""

    def read(db: Connection) -> tuple[Submission, RoundRules]:
        tournament = access.require_open(access.read_as_owner(db, caller, tournament_id))
        before = _correctable(db, tournament, result_id, based_on)
        whole = _completed(tournament, submission, before)
        return whole, service.rules_for(db, caller, tournament, whole)

    return JudgedCorrection(submission, service.judge(*database.read_without_transaction(read)))


def _completed(tournament: Tournament, sent: Submission, before: ResultVersion) -> Submission:
    return ladders.as_correction(sent, before) if tournament.is_ladder else sent


def correct(
    db: Connection,
    caller: Caller,
    tournament_id: str,
    result_id: str,
    based_on: Sequence[str],
    correction: JudgedCorrection,
    reason: str,
) -> ResultView:
    """Replace a result by a new version, which warns of each cut that would now go differently.

    `based_on` holds the versions that the caller allows the result to be at, or `*`.
    """
    tournament = access.lock_open_as_owner(db, caller, tournament_id)
    before = _correctable(db, tournament, result_id, based_on)
    table, submission = correction.table, _completed(tournament, correction.sent, before)
    # With `*`, another correction may have changed what this one leaves out.
    if submission != table.submission:
        raise Outdated
    service.check_rules_hold(db, caller, tournament, table)
    scorebook = StoredScorebook(db, tournament)
    people = identity.identify(scorebook.entry_list, caller, submission.players)
    evidence.check_acceptable(table.judged, submission.ruling)
    there = result_queries.at_table(db, tournament.id, submission.round, submission.table)
    if there and there.result_id != result_id:
        detail = gettext(
            "Table %(table)s of round %(round)s has another result.",
            table=there.table_number,
            round=there.round,
        )
        raise TableTaken(detail, result_id=there.result_id)
    drifts = drift.by_stage(db, tournament)
    former = score_queries.remove(db, result_id)
    accepted = former if before.round == submission.round else ()
    eligibility.check_players(scorebook, caller, submission, people, accepted)
    content = service.enter_players(scorebook, caller, table, people)
    result = result_queries.supersede(db, before, NewVersion(content, caller, now(), reason))
    score_queries.add(db, tournament, result)
    _remove_mistyped_entrants(db, caller, tournament, set(former) - set(result.player_ids))
    service.record_in_audit(db, caller, result, "result_corrected", reason)
    warnings = drift.warnings_since(db, tournament, drifts)
    leaderboard_updates.change_result(db, tournament, before, result, {*former, *result.player_ids})
    return result_views.result(db, caller, tournament, result, warnings)


def void(
    db: Connection,
    caller: Caller,
    tournament_id: str,
    result_id: str,
    based_on: Sequence[str],
    reason: str,
) -> ResultView:
    tournament = access.lock_open_as_owner(db, caller, tournament_id)
    before = _require_version(service.get(db, tournament, result_id), based_on)
    if before.void:
        raise AlreadyVoid(gettext("This result is void already."))
    drifts = drift.by_stage(db, tournament)
    result = result_queries.supersede(
        db, before, NewVersion(before, caller, now(), reason, void=True)
    )
    former = set(score_queries.remove(db, result_id))
    _remove_mistyped_entrants(db, caller, tournament, former)
    service.record_in_audit(db, caller, result, "result_voided", reason)
    warnings = drift.warnings_since(db, tournament, drifts)
    leaderboard_updates.change_result(db, tournament, before, result, former)
    return result_views.result(db, caller, tournament, result, warnings)


def _correctable(
    db: Connection, tournament: Tournament, result_id: str, based_on: Sequence[str]
) -> ResultVersion:
    result = _require_version(service.get(db, tournament, result_id), based_on)
    if result.version >= limits.VERSIONS:
        detail = gettext(
            "A result takes at most %(most)s versions. Void it, and post it anew.",
            most=number(limits.VERSIONS),
        )
        raise LimitReached(detail)
    return result


def _require_version(result: ResultVersion, based_on: Sequence[str]) -> ResultVersion:
    if not based_on:
        raise VersionRequired(
            gettext("Send the result's ETag in If-Match, so that no change is overlooked.")
        )
    if not {"*", str(result.version)} & set(based_on):
        raise StaleVersion(
            gettext(
                "The result has changed, and is now at version %(version)s.", version=result.version
            )
        )
    return result


def _remove_mistyped_entrants(
    db: Connection, caller: Caller, tournament: Tournament, player_ids: set[str]
) -> None:
    """Take off the list those whom only this result had entered, as their name was a typo."""
    if tournament.entries_closed:  # no result could enter them again
        return
    for player_id in player_ids:
        if entrant_queries.remove(db, tournament.id, player_id, only_on_the_spot=True):
            audit.record(db, caller, tournament.id, "entrant_removed", player_id=player_id)
