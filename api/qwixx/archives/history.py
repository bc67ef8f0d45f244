"""An archive's results: each version and dispute is judged again, and then stored."""

from collections.abc import Mapping

from qwixx.accounts.model import Caller
from qwixx.archives.checking import player_ids
from qwixx.database import Connection
from qwixx.problems import Fault, InvalidRequest, field_path
from qwixx.tournaments.model import Tournament
from qwixx.tournaments.results import differences, evidence
from qwixx.tournaments.results.evidence import IllegalResult
from qwixx.tournaments.results.model import (
    Contradiction,
    JudgedEvidence,
    NewVersion,
    ResultContent,
)
from qwixx.tournaments.results.queries import disputes as dispute_queries
from qwixx.tournaments.results.queries import results as result_queries
from qwixx.tournaments.results.queries import scores as score_queries
from qwixx.tournaments.results.stored_json import Json
from qwixx.tournaments.rounds.model import RoundRules


def judge_all(archived: list[Json]) -> None:
    """Give each version and dispute its `judged` evidence."""
    for index, result in enumerate(archived):
        for number, version in enumerate(result["versions"]):
            at = f"/results/{index}/versions/{number}"
            pad = RoundRules(version["layout"], version["rules"])
            counts = version is result["versions"][-1] and not version["void"]
            version["judged"] = _judged(at, version, pad, must_be_legal=counts)
            for position, dispute in enumerate(version["disputes"]):
                where = f"{at}/disputes/{position}"
                dispute["judged"] = _judged(where, dispute, pad, must_be_legal=False)


def _judged(at: str, posted: Json, pad: RoundRules, *, must_be_legal: bool) -> JudgedEvidence:
    """What no longer counts is kept even if it breaks a rule, as long as it has scores."""
    submission = posted["submission"]
    try:
        judged = evidence.judge(submission, pad)
        if must_be_legal or judged.unscored:
            evidence.check_acceptable(judged, submission.ruling)
    except InvalidRequest as problem:
        raise InvalidRequest(
            [Fault((*field_path(at), *f.field), f.detail) for f in problem.faults]
        ) from None
    except IllegalResult as problem:
        violations = [each._replace(pointer=at + each.pointer) for each in problem.violations]
        raise IllegalResult(f"{at}: {problem.detail}", violations=violations) from None
    return judged


def store(
    db: Connection,
    tournament: Tournament,
    result: Json,
    players: Mapping[str, str],
    keys: Mapping[str, str],
) -> dict[str, str]:
    """Store a judged result, and return the new id for its own and for each of its disputes'."""

    def author(posted: Json) -> Caller:
        return Caller("organizer", tournament.account_id, keys[posted["by"]])

    def new_version(version: Json) -> NewVersion:
        content = ResultContent(
            version["round"],
            version["table"],
            version["layout"],
            version["rules"],
            [players[id_] for id_ in player_ids(version["submission"])],
            version["judged"].evidence,
            version["judged"].verdict,
            version["submission"].ruling,
        )
        kept = [version[name] for name in ("created_at", "reason", "void", "confirmed_at")]
        return NewVersion(content, author(version), *kept)

    history = list(map(new_version, result["versions"]))
    latest = result_queries.add(db, tournament.id, result["source"], history)
    if not latest.void:
        score_queries.add(db, latest)
    ids = {result["id"]: latest.result_id}
    for version, stored in zip(
        result["versions"], result_queries.versions(db, latest.result_id), strict=True
    ):
        for dispute in version["disputes"]:
            judged = dispute["judged"]
            named = [players.get(id_) for id_ in player_ids(dispute["submission"])]
            found = differences.between(stored, stored.player_ids, judged, named)
            ids[dispute["id"]] = dispute_queries.add(
                db,
                stored,
                Contradiction(named, judged.evidence, found),
                author(dispute),
                dispute["created_at"],
                dispute["dismissed_at"],
            )
    return ids
