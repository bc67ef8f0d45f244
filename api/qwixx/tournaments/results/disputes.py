"""Noting a contradicting result for the organizer, who corrects the table or dismisses it."""

from qwixx import limits
from qwixx.accounts.audit import service as audit
from qwixx.accounts.model import Caller
from qwixx.database import Connection
from qwixx.problems import LimitReached, NotFound, Problem
from qwixx.tournaments import access
from qwixx.tournaments.results.evidence import JudgedEvidence
from qwixx.tournaments.results.model import Dispute, Json, ResultVersion
from qwixx.tournaments.results.queries import disputes as dispute_queries


class ResultConflict(Problem):
    """The table has a different result, which stands. The posted one is kept as a dispute.

    `differences` lists where they part, `current` is the stored result, `dispute_id` the dispute.
    """

    status, code = 409, "result_conflict"


def note(
    db: Connection,
    caller: Caller,
    current: ResultVersion,
    posted: JudgedEvidence,
    player_ids: list[str | None],
    ended_early: bool,
    differences: list[Json],
) -> str:
    """Return the dispute's id. A sender who repeats it adds no second one."""
    against: Json = {"result_id": current.result_id, "version": current.version}
    claim = (player_ids, posted.sheets, posted.game, ended_early)
    noted = dispute_queries.of(db, current.tournament_id, key_id=caller.key_id, **against)
    for earlier in noted:
        if (earlier.player_ids, earlier.sheets, earlier.game, earlier.ended_early) == claim:
            return earlier.id
    if len(noted) >= limits.DISPUTES:
        raise LimitReached(f"One key can dispute a result at most {limits.DISPUTES} times.")
    dispute_id = dispute_queries.add(
        db,
        player_ids=player_ids,
        sheets=posted.sheets,
        game=posted.game,
        ended_early=ended_early,
        differences=differences,
        **against,
        **caller.author,
    )
    where = {"round": current.round, "table": current.table_number, "dispute_id": dispute_id}
    audit.record(db, caller, current.tournament_id, "result_disputed", None, **where, **against)
    return dispute_id


def dismiss(
    db: Connection, caller: Caller, tournament_id: str, dispute_id: str, reason: str
) -> Dispute:
    """Let the stored result stand."""
    tournament = access.lock_open_as_owner(db, caller, tournament_id)
    if dispute_queries.of(db, tournament.id, "open", id=dispute_id):
        dispute_queries.dismiss(db, dispute_id)
        audit.record(db, caller, tournament.id, "dispute_dismissed", reason, dispute_id=dispute_id)
    for dispute in dispute_queries.of(db, tournament.id, id=dispute_id):
        return dispute
    raise NotFound(f"This tournament has no dispute {dispute_id}.")
