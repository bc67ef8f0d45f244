"""Judges every version and dispute of an archive's results again, and stores them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from qwixx.accounts.model import Caller
from qwixx.archives.checking import faults_within
from qwixx.archives.model import ArchivedPost, ArchivedResult, ArchivedVersion
from qwixx.database import Connection
from qwixx.database.tables.base import new_id
from qwixx.problems import FieldPath, InvalidRequest, json_pointer
from qwixx.tournaments.model import Tournament
from qwixx.tournaments.results import differences, evidence
from qwixx.tournaments.results.evidence import IllegalResult
from qwixx.tournaments.results.model import (
    Contradiction,
    JudgedEvidence,
    NewResult,
    NewVersion,
    ResultContent,
)
from qwixx.tournaments.results.queries import disputes as dispute_queries
from qwixx.tournaments.results.queries import results as result_queries
from qwixx.tournaments.rounds.model import RoundRules


@dataclass(frozen=True, slots=True)
class JudgedVersion:
    """An archived version, with the referee's verdict on it and on each of its disputes."""

    archived: ArchivedVersion
    judged: JudgedEvidence
    disputes: Sequence[JudgedEvidence]


@dataclass(frozen=True, slots=True)
class JudgedResult:
    archived: ArchivedResult
    versions: Sequence[JudgedVersion]


def judge(results: Sequence[ArchivedResult]) -> list[JudgedResult]:
    """Judge an archive's results, and refuse it at the first that cannot be stored."""
    return [_judge_result(("results", index), each) for index, each in enumerate(results)]


def _judge_result(result_at: FieldPath, result: ArchivedResult) -> JudgedResult:
    versions = []
    for number, version in enumerate(result.versions):
        at, round_rules = (*result_at, "versions", number), version.round_rules
        counts = version is result.versions[-1] and not version.void
        judged = _judge_post(at, version, round_rules, must_be_legal=counts)
        disputes = [
            _judge_post((*at, "disputes", index), dispute, round_rules, must_be_legal=False)
            for index, dispute in enumerate(version.disputes)
        ]
        versions.append(JudgedVersion(version, judged, disputes))
    return JudgedResult(result, versions)


def _judge_post(
    at: FieldPath, post: ArchivedPost, round_rules: RoundRules, *, must_be_legal: bool
) -> JudgedEvidence:
    """Judge one post. One that no longer counts may break a rule, as long as it has scores."""
    try:
        judged = evidence.judge(post.submission, round_rules)
        if must_be_legal or judged.unscored:
            evidence.check_acceptable(judged, post.submission.ruling)
    except InvalidRequest as refusal:
        raise InvalidRequest(faults_within(at, refusal)) from None
    except IllegalResult as refusal:
        where = json_pointer(at)
        violations = [each._replace(pointer=where + each.pointer) for each in refusal.violations]
        raise IllegalResult(f"{where}: {refusal.detail}", violations=violations) from None
    return judged


def store(
    db: Connection,
    tournament: Tournament,
    results: Sequence[JudgedResult],
    players: Mapping[str, str],
    authors: Mapping[str, Caller],
) -> dict[str, str]:
    """Store judged results, and return the new id for each result's and each dispute's."""
    ids = {result.archived.id: new_id("r") for result in results}
    new = [
        NewResult(
            ids[result.archived.id],
            result.archived.source,
            [_new_version(version, players, authors) for version in result.versions],
        )
        for result in results
    ]
    result_queries.add_all(db, tournament, new)
    for result, added in zip(results, new, strict=True):
        if any(version.disputes for version in result.versions):
            ids |= _store_disputes(db, result, added.id, players, authors)
    return ids


def _store_disputes(
    db: Connection,
    result: JudgedResult,
    result_id: str,
    players: Mapping[str, str],
    authors: Mapping[str, Caller],
) -> dict[str, str]:
    ids = {}
    stored_versions = result_queries.versions(db, result_id)
    for version, stored in zip(result.versions, stored_versions, strict=True):
        for dispute, judged in zip(version.archived.disputes, version.disputes, strict=True):
            named = [players.get(id_) for id_ in dispute.player_ids]
            found = differences.between(stored, stored.player_ids, judged, named)
            ids[dispute.id] = dispute_queries.add(
                db,
                stored,
                Contradiction(named, judged.evidence, found),
                authors[dispute.by],
                dispute.created_at,
                dispute.dismissed_at,
            )
    return ids


def _new_version(
    version: JudgedVersion, players: Mapping[str, str], authors: Mapping[str, Caller]
) -> NewVersion:
    archived = version.archived
    content = ResultContent(
        round=archived.submission.round,
        table_number=archived.submission.table,
        layout=archived.round_rules.layout,
        rules=archived.round_rules.rules,
        player_ids=[players[id_] for id_ in archived.player_ids],
        evidence=version.judged.evidence,
        verdict=version.judged.verdict,
        ruling=archived.submission.ruling,
        played_at=archived.submission.played_at,
    )
    return NewVersion(
        content,
        authors[archived.by],
        archived.created_at,
        archived.reason,
        archived.void,
        archived.confirmed_at,
    )
