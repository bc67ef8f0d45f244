"""Posting, correcting and voiding results."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import sqlalchemy as sa

from qwixx import limits
from qwixx.problems import Forbidden, LimitReached, NotFound, Problem
from qwixx.schemas.results import Submission
from qwixx.services import (
    access,
    cuts,
    differences,
    disputes,
    eligibility,
    entrants,
    evidence,
    identity,
    leaderboards,
    rounds,
)
from qwixx.services.access import Caller
from qwixx.services.evidence import Evidence
from qwixx.services.identity import Person
from qwixx.store import entrants as stored_entrants
from qwixx.store import players, results, scores
from qwixx.store.results import Json, Version
from qwixx.store.tournaments import Tournament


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
class Posted:
    """The table's current result. If it is not new, the posted one agreed or has `differences`."""

    result: Version
    is_new: bool = False
    differences: list[Json] = field(default_factory=list)
    dispute_id: str | None = None


@dataclass(frozen=True, slots=True)
class Changed:
    """A result's new version, and a warning for each cut that would now go differently."""

    tournament: Tournament
    result: Version
    warnings: list[Json]


def post(db: sa.Connection, caller: Caller, tournament_id: str, submission: Submission) -> Posted:
    return post_to(db, caller, access.to_keep_score(db, caller, tournament_id), submission)


def post_to(
    db: sa.Connection,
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
    pad, judged, people = _judge(db, caller, tournament, submission)
    current = results.at_table(db, tournament.id, submission.round, submission.table)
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
    content = _content(db, caller, tournament, submission, pad, judged, people)
    result = results.add(db, tournament.id, source, content)
    scores.add(db, result)
    _log(db, caller, result, "result_posted", result.ruling)
    if count:
        leaderboards.count(db, tournament, result)
    return Posted(result, is_new=True)


def correct(
    db: sa.Connection,
    caller: Caller,
    tournament_id: str,
    result_id: str,
    based_on: Sequence[str],
    submission: Submission,
    reason: str,
) -> Changed:
    """`based_on` holds the versions that the caller allows the result to be at, or `*`."""
    tournament = access.to_change(db, caller, tournament_id)
    before = _expected(get(db, tournament, result_id), based_on)
    if before.version >= limits.VERSIONS:
        detail = f"A result takes at most {limits.VERSIONS:,} versions. Void it, and post it anew."
        raise LimitReached(detail)
    pad, judged, people = _judge(db, caller, tournament, submission)
    evidence.check_acceptable(judged, submission.ruling)
    there = results.at_table(db, tournament.id, submission.round, submission.table)
    if there and there.result_id != result_id:
        detail = f"Table {there.table_number} of round {there.round} has another result."
        raise TableTaken(detail, result_id=there.result_id)
    outlook = cuts.outlook(db, tournament)
    former = scores.remove(db, result_id)
    accepted = former if before.round == submission.round else ()
    eligibility.check_players(db, caller, tournament, submission, people, accepted)
    content = _content(db, caller, tournament, submission, pad, judged, people)
    result = results.supersede(db, before, content | {"reason": reason})
    scores.add(db, result)
    _drop_slips(db, caller, tournament, set(former) - set(result.player_ids))
    _log(db, caller, result, "result_corrected", reason)
    warnings = cuts.warnings_since(db, tournament, outlook)
    leaderboards.recount(db, tournament, {*former, *result.player_ids})
    return Changed(tournament, result, warnings)


def void(
    db: sa.Connection,
    caller: Caller,
    tournament_id: str,
    result_id: str,
    based_on: Sequence[str],
    reason: str,
) -> Changed:
    tournament = access.to_change(db, caller, tournament_id)
    before = _expected(get(db, tournament, result_id), based_on)
    if before.void:
        raise AlreadyVoid("This result is void already.")
    outlook = cuts.outlook(db, tournament)
    result = results.supersede(db, before, {"void": True, "reason": reason, **caller.author})
    former = set(scores.remove(db, result_id))
    _drop_slips(db, caller, tournament, former)
    _log(db, caller, result, "result_voided", reason)
    warnings = cuts.warnings_since(db, tournament, outlook)
    leaderboards.recount(db, tournament, former)
    return Changed(tournament, result, warnings)


def get(db: sa.Connection, tournament: Tournament, result_id: str, *, void: bool = True) -> Version:
    result = results.latest(db, tournament.id, result_id)
    if result is None or (result.void and not void):
        raise NotFound(f"This tournament has no result {result_id}.")
    return result


def _expected(result: Version, based_on: Sequence[str]) -> Version:
    if not based_on:
        raise VersionRequired(
            "Send the result's ETag in If-Match, so that no change is overlooked."
        )
    if not {"*", str(result.version)} & set(based_on):
        raise StaleVersion(f"The result has changed, and is now at version {result.version}.")
    return result


def _judge(
    db: sa.Connection, caller: Caller, tournament: Tournament, submission: Submission
) -> tuple[rounds.Pad, Evidence, list[Person]]:
    rounds.check_exists(tournament, submission.round, "/round")
    pad = rounds.pad(db, tournament, submission.round)
    judged = evidence.judge(submission, pad)
    return pad, judged, identity.identify(db, caller, tournament, submission.players)


def _content(
    db: sa.Connection,
    caller: Caller,
    tournament: Tournament,
    submission: Submission,
    pad: rounds.Pad,
    judged: Evidence,
    people: list[Person],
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


def _entered(db: sa.Connection, caller: Caller, tournament: Tournament, person: Person) -> str:
    if person.entrant:
        return person.entrant.player_id
    player_id = entrants.enter(db, tournament, person, on_the_spot=True)
    access.log(db, caller, tournament.id, "entrant_added", player_id=player_id, first_round=1)
    return player_id


def _players_of(db: sa.Connection, result: Version) -> list[str]:
    known = players.by_id(db, result.player_ids)
    return [known[player_id].id for player_id in result.player_ids]


def _confirm(db: sa.Connection, caller: Caller, current: Version) -> Version:
    if current.confirmed_at or caller.key_id in (None, current.key_id):
        return current
    _log(db, caller, current, "result_confirmed", None)
    return results.confirm(db, current)


def _drop_slips(
    db: sa.Connection, caller: Caller, tournament: Tournament, player_ids: set[str]
) -> None:
    """A mistyped name that only this result entered must not stay in the standings."""
    if tournament.entries_closed:  # no result could enter them again
        return
    for player_id in player_ids:
        if stored_entrants.remove(db, tournament.id, player_id, on_the_spot=True):
            access.log(db, caller, tournament.id, "entrant_removed", player_id=player_id)


def _log(db: sa.Connection, caller: Caller, result: Version, action: str, why: str | None) -> None:
    facts = {"result_id": result.result_id, "version": result.version, "ruled": bool(result.ruling)}
    where = {"round": result.round, "table": result.table_number}
    access.log(db, caller, result.tournament_id, action, why, **where, **facts)
