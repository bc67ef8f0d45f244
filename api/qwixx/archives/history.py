"""An archive's results: each version and dispute is judged again, and then stored."""

from collections.abc import Mapping

from qwixx.archives import queries
from qwixx.archives.checking import player_ids
from qwixx.database import Connection
from qwixx.problems import Fault, InvalidRequest, field_path
from qwixx.tournaments.model import Tournament
from qwixx.tournaments.results import differences, evidence
from qwixx.tournaments.results.evidence import IllegalResult, JudgedEvidence
from qwixx.tournaments.results.model import Json, ResultVersion
from qwixx.tournaments.results.queries import disputes as dispute_queries
from qwixx.tournaments.results.queries import results as result_queries
from qwixx.tournaments.results.queries import scores as score_queries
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
        violations = _moved(at, list(problem.violations))
        raise IllegalResult(f"{at}: {problem.detail}", violations=violations) from None
    return judged


def _moved(at: str, found: list[Json]) -> list[Json]:
    return [each | {"pointer": at + each["pointer"]} for each in found]


def store(
    db: Connection,
    tournament: Tournament,
    result: Json,
    players: Mapping[str, str],
    keys: Mapping[str, str],
) -> dict[str, str]:
    """Store a judged result, and return the new id for its own and for each of its disputes'."""

    def columns(posted: Json) -> Json:
        return {
            "player_ids": [players.get(id_) for id_ in player_ids(posted["submission"])],
            "sheets": posted["judged"].sheets,
            "game": posted["judged"].game,
            "ended_early": posted["ended_early"],
            "account_id": tournament.account_id,
            "key_id": keys[posted["by"]],
            "created_at": posted["created_at"],
        }

    contents = [columns(version) | _outcome(version) for version in result["versions"]]
    result_id = queries.add_result(db, tournament.id, result["source"], contents)
    versions = result_queries.versions(db, result_id)
    if not versions[-1].void:
        score_queries.add(db, versions[-1])
    ids = {result["id"]: result_id}
    for version, stored in zip(result["versions"], versions, strict=True):
        for dispute in version["disputes"]:
            ids[dispute["id"]] = _store_dispute(db, stored, dispute, columns(dispute))
    return ids


def _outcome(version: Json) -> Json:
    kept = ("round", "layout", "rules", "void", "reason", "confirmed_at")
    return {name: version[name] for name in kept} | {
        "table_number": version["table"],
        "ruling": version["submission"].ruling,
        "verdict": version["judged"].verdict,
    }


def _store_dispute(db: Connection, against: ResultVersion, dispute: Json, columns: Json) -> str:
    found = differences.between(
        against,
        against.player_ids,
        dispute["judged"],
        columns["player_ids"],
        dispute["ended_early"],
    )
    return dispute_queries.add(
        db,
        result_id=against.result_id,
        version=against.version,
        differences=found,
        dismissed_at=dispute["dismissed_at"],
        **columns,
    )
