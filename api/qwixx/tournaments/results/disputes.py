"""Noting a contradicting result for the organizer, who corrects the table or dismisses it."""

from dataclasses import replace

from qwixx import limits
from qwixx.accounts.audit import service as audit
from qwixx.accounts.model import Caller
from qwixx.database import Connection
from qwixx.database.tables.base import now
from qwixx.languages import gettext
from qwixx.problems import LimitReached, NotFound, Problem
from qwixx.tournaments import access
from qwixx.tournaments.results import result_views
from qwixx.tournaments.results.model import Contradiction, Dispute, DisputeView, ResultVersion
from qwixx.tournaments.results.queries import disputes as dispute_queries

_WITHDRAWN = "dispute_withdrawn"


class ResultConflict(Problem):
    """The table has a different result, which stands. The posted one is kept as a dispute.

    `differences` lists where they part, `current` is the stored result, `dispute_id` the dispute.
    """

    status, code = 409, "result_conflict"


def note(db: Connection, caller: Caller, current: ResultVersion, posted: Contradiction) -> str:
    """Keep a contradiction as a dispute, and return its id.

    A sender's repeat adds none, unless they have withdrawn the first.
    """
    noted = dispute_queries.against(db, current, caller.key_id)
    same = (posted.player_ids, posted.evidence)
    repeated = next((e for e in reversed(noted) if (e.player_ids, e.evidence) == same), None)
    if repeated and not _was_withdrawn(db, current.tournament_id, repeated):
        return repeated.id
    if len(noted) >= limits.DISPUTES:
        raise LimitReached(
            gettext("One key can dispute a result at most %(most)s times.", most=limits.DISPUTES)
        )
    dispute_id = dispute_queries.add(db, current, posted, caller, now())
    audit.record(
        db,
        caller,
        current.tournament_id,
        "result_disputed",
        round=current.round,
        table=current.table_number,
        dispute_id=dispute_id,
        result_id=current.result_id,
        version=current.version,
    )
    return dispute_id


def withdraw(db: Connection, caller: Caller, current: ResultVersion) -> None:
    """Close the caller's open disputes of a result that they now agree with.

    One with other players altogether stays open: it is probably a second game under the same table
    number, and the dispute is the only record of it.
    """
    for dispute in dispute_queries.against(db, current, caller.key_id):
        if dispute.status == "open" and set(dispute.player_ids) & set(current.player_ids):
            dispute_queries.dismiss(db, dispute.id)
            audit.record(
                db,
                caller,
                current.tournament_id,
                _WITHDRAWN,
                dispute_id=dispute.id,
                round=current.round,
                table=current.table_number,
            )


def _was_withdrawn(db: Connection, tournament_id: str, dispute: Dispute) -> bool:
    """Tell a withdrawal from the organizer's dismissal. Only the audit log has the difference."""
    return dispute.status == "dismissed" and dispute.id in dispute_queries.named_in_audit(
        db, tournament_id, _WITHDRAWN
    )


def dismiss(
    db: Connection, caller: Caller, tournament_id: str, dispute_id: str, reason: str
) -> DisputeView:
    """Let the stored result stand. A repeat changes nothing."""
    tournament = access.lock_open_as_owner(db, caller, tournament_id)
    dispute = dispute_queries.get(db, tournament.id, dispute_id)
    if dispute is None:
        raise NotFound(gettext("This tournament has no dispute %(id)s.", id=dispute_id))
    if dispute.status == "open":
        dispute_queries.dismiss(db, dispute_id)
        audit.record(db, caller, tournament.id, "dispute_dismissed", reason, dispute_id=dispute_id)
        dispute = replace(dispute, status="dismissed")
    return result_views.disputes(db, caller, tournament, [dispute])[0]
