"""Routes for results, their versions and their disputes."""

from typing import Any

from flask import Response

from qwixx.accounts.audit.schemas import ReasonQuery, ReasonSchema
from qwixx.accounts.model import Caller
from qwixx.database import Connection
from qwixx.database.connections import Database
from qwixx.languages import gettext
from qwixx.paging import Page
from qwixx.problems import Forbidden, LimitReached
from qwixx.rest import conditions
from qwixx.rest.responses import problem_response
from qwixx.rest.routing import Access, Answer, Reply, Routes
from qwixx.rest.schemas.pagination import PageQuery, page_of
from qwixx.tournaments import access
from qwixx.tournaments.cuts import drift
from qwixx.tournaments.entrants import identity
from qwixx.tournaments.resends import service as resends
from qwixx.tournaments.results import (
    corrections,
    disputes,
    eligibility,
    evidence,
    result_views,
    schemas,
    service,
    stored_json,
)
from qwixx.tournaments.results.model import DisputeView, JudgedSubmission, ResultView, Submission
from qwixx.tournaments.results.queries import disputes as dispute_queries
from qwixx.tournaments.results.queries import results as result_queries

routes = Routes("Results", "Each table's game: judged, stored and never overwritten.")

_ALL = "/v1/tournaments/<id:tournament_id>/results"
_ONE = f"{_ALL}/<id:result_id>"
_DISPUTES = "/v1/tournaments/<id:tournament_id>/disputes"
_REFUSALS = [
    access.TournamentClosed,
    evidence.IllegalResult,
    identity.UnknownPlayer,
    identity.AmbiguousPlayer,
    eligibility.NotAsSeated,
    eligibility.NotInRound,
    eligibility.AlreadyPlayed,
    LimitReached,
]
_CHANGE_REFUSALS = [access.TournamentClosed, corrections.VersionRequired, corrections.StaleVersion]
_NEW_VERSION = {
    200: Reply(
        "The new version. If a cut would now go differently, this answer warns of `cut_changed`.",
        schemas.ResultSchema,
        ["ETag"],
    )
}
_EXAMPLE = {
    "round": 1,
    "table": 1,
    "sheets": [
        {
            "player": "Ana",
            "rows": {"red": [2, 4, 5, 7, 9, 12], "yellow": [3, 6], "blue": [11, 9, 8, 6]},
            "penalties": 1,
        },
        {"player": "Ben", "rows": {"yellow": [4, 5, 8], "green": [12, 10, 9, 7, 5, 2]}},
    ],
}


def _answer(view: ResultView) -> Answer:
    return Answer(view, headers=conditions.etag(view.result.version))


def _judge_post(
    database: Database, caller: Caller, tournament_id: str, body: Submission
) -> JudgedSubmission:
    return service.judge_ahead(database, caller, tournament_id, body)


@routes(
    "POST",
    _ALL,
    access=Access.SCOREKEEPER,
    body=schemas.NewResultSchema,
    example=_EXAMPLE,
    replies={
        201: Reply("The result is stored.", schemas.ResultSchema, ["Location", "ETag"]),
        200: Reply(
            "The table has this result already.", schemas.ResultSchema, ["Location", "ETag"]
        ),
    },
    problems=[*_REFUSALS, disputes.ResultConflict],
    prepare=_judge_post,
    replayable=True,
    costly=True,
)
def post_result(
    db: Connection, caller: Caller, tournament_id: str, body: Submission, prepared: JudgedSubmission
) -> Answer | Response:
    """Post a table's result.

    The server judges the sheets or the log and computes every score. Posting the same result again
    stores no second game; from a second key, it confirms the table. Two results are the same if
    they have the same players and agree on everything that both state. A key that agrees
    withdraws its own disputes of the table.

    In a ladder, two equal games are two games: send an `Idempotency-Key` to make a retry safe. A
    `client_id` does so for any key and for good: a repeat gets the stored game, even a void one, or
    disputes it if it differs. To confirm or dispute any of its games, name it in `result_id`.
    """
    tournament = access.lock_open_as_staff(db, caller, tournament_id)
    posted = resends.post_once(db, caller, tournament, prepared)
    warnings = (
        drift.warnings_if_late(db, caller, tournament, posted.result.round)
        if posted.is_late
        else []
    )
    view = result_views.result(db, caller, tournament, posted.result, warnings, posted.entrants)
    answer = _answer(view)
    if posted.differences:
        if tournament.is_ladder:
            detail = gettext(
                "Game %(game)s has a different result, which stands.", game=posted.result.round
            )
        else:
            detail = gettext(
                "Table %(table)s of round %(round)s has a different result, which stands.",
                table=body.table,
                round=body.round,
            )
        noted = gettext("Yours is noted for the organizer.")
        conflict = disputes.ResultConflict(
            f"{detail} {noted}",
            differences=stored_json.dump_differences(posted.differences),
            current=schemas.ResultSchema().dump(answer.value),
            dispute_id=posted.dispute_id,
        )
        # Returned, not raised, so that the dispute is committed.
        return problem_response(conflict)
    address = f"/v1/tournaments/{tournament_id}/results/{posted.result.result_id}"
    status = 201 if posted.is_new else 200
    return Answer(answer.value, status, {**answer.headers, "Location": address})


@routes(
    "GET",
    _ALL,
    access=Access.PUBLIC,
    query=schemas.ResultQuery,
    replies={200: Reply("Results, by round and table.", page_of(schemas.ResultSchema))},
    problems=[access.StandingsHidden, Forbidden],
)
def list_results(
    db: Connection, caller: Caller, tournament_id: str, query: dict[str, Any]
) -> Page[ResultView]:
    """List the current results."""
    void = query.get("void", False)
    tournament = access.read_with_scores(db, caller, tournament_id)
    if void:
        access.read_as_owner(db, caller, tournament_id)
    where = {
        "round_": query.get("round"),
        "table": query.get("table"),
        "newest_first": query.get("newest_first", False),
    }
    page = result_queries.page(db, tournament.id, query["window"], void=void, **where)
    return Page(result_views.results(db, caller, tournament, page.items), page.next)


@routes(
    "GET",
    _ONE,
    access=Access.PUBLIC,
    replies={200: Reply("The latest version.", schemas.ResultSchema, ["ETag"])},
    problems=[access.StandingsHidden],
)
def get_result(
    db: Connection, caller: Caller, tournament_id: str, result_id: str
) -> Answer | Response:
    """Read a result.

    Only the organizer sees one that is void.
    """
    tournament = access.read_with_scores(db, caller, tournament_id)
    result = service.get(db, tournament, result_id, void=caller.runs(tournament))
    # The ETag is the version, which If-Match needs. That alone does not show a copy to be good.
    if conditions.is_unchanged(str(result.version)) and result_views.has_one_form(db, result):
        return conditions.not_modified(str(result.version))
    return _answer(result_views.result(db, caller, tournament, result))


def _judge_correction(
    database: Database,
    caller: Caller,
    tournament_id: str,
    result_id: str,
    body: tuple[Submission, str],
) -> corrections.JudgedCorrection:
    based_on, (submission, _) = conditions.if_match(), body
    return corrections.judge_ahead(database, caller, tournament_id, result_id, based_on, submission)


@routes(
    "PUT",
    _ONE,
    access=Access.DIRECTOR,
    body=schemas.CorrectionSchema,
    example={**_EXAMPLE, "reason": "Red 9 was typed as 8"},
    request_headers=["If-Match"],
    replies=_NEW_VERSION,
    problems=[*_REFUSALS, *_CHANGE_REFUSALS, corrections.TableTaken],
    prepare=_judge_correction,
    costly=True,
)
def correct_result(
    db: Connection,
    caller: Caller,
    tournament_id: str,
    result_id: str,
    body: tuple[Submission, str],
    prepared: corrections.JudgedCorrection,
) -> Answer:
    """Correct a result.

    This adds a version, and brings back a result that was void. Nobody is reseated.
    """
    based_on, (_, reason) = conditions.if_match(), body
    return _answer(
        corrections.correct(db, caller, tournament_id, result_id, based_on, prepared, reason)
    )


@routes(
    "DELETE",
    _ONE,
    access=Access.DIRECTOR,
    query=ReasonQuery,
    request_headers=["If-Match"],
    replies=_NEW_VERSION,
    problems=[*_CHANGE_REFUSALS, corrections.AlreadyVoid],
)
def void_result(
    db: Connection, caller: Caller, tournament_id: str, result_id: str, query: dict[str, Any]
) -> Answer:
    """Void a result.

    This adds a version that counts for nothing, and frees the table.
    """
    based_on, reason = conditions.if_match(), query["reason"]
    return _answer(corrections.void(db, caller, tournament_id, result_id, based_on, reason))


@routes(
    "GET",
    f"{_ONE}/versions",
    access=Access.DIRECTOR,
    query=PageQuery,
    replies={200: Reply("Versions, oldest first.", page_of(schemas.VersionSchema))},
)
def list_versions(
    db: Connection, caller: Caller, tournament_id: str, result_id: str, query: dict[str, Any]
) -> Page[ResultView]:
    """Read a result's history, with who changed it, when and why."""
    tournament = access.read_as_owner(db, caller, tournament_id)
    result = service.get(db, tournament, result_id)
    page = query["window"].slice(result_queries.versions(db, result.result_id))
    return Page(result_views.results(db, caller, tournament, page.items), page.next)


@routes(
    "GET",
    _DISPUTES,
    access=Access.DIRECTOR,
    query=schemas.DisputeQuery,
    replies={200: Reply("Disputes, oldest first.", page_of(schemas.DisputeSchema))},
)
def list_disputes(
    db: Connection, caller: Caller, tournament_id: str, query: dict[str, Any]
) -> Page[DisputeView]:
    """List the results that contradicted a stored one."""
    tournament = access.read_as_owner(db, caller, tournament_id)
    page = query["window"].slice(dispute_queries.of(db, tournament.id, query.get("status")))
    return Page(result_views.disputes(db, caller, tournament, page.items), page.next)


@routes(
    "POST",
    f"{_DISPUTES}/<id:dispute_id>/dismiss",
    access=Access.DIRECTOR,
    body=ReasonSchema,
    example={"reason": "Checked against the paper"},
    replies={200: Reply("The dispute.", schemas.DisputeSchema)},
    problems=[access.TournamentClosed],
)
def dismiss_dispute(
    db: Connection, caller: Caller, tournament_id: str, dispute_id: str, body: dict[str, Any]
) -> DisputeView:
    """Let the stored result stand.

    To side with the dispute instead, correct the result.
    """
    return disputes.dismiss(db, caller, tournament_id, dispute_id, body["reason"])
