"""Adding and removing adjustments."""

from fractions import Fraction

from qwixx import limits
from qwixx.accounts.audit import service as audit
from qwixx.accounts.model import Caller
from qwixx.database import Connection
from qwixx.problems import InvalidRequest, LimitReached, NotFound
from qwixx.tournaments import access
from qwixx.tournaments.adjustments import queries
from qwixx.tournaments.adjustments.model import StoredAdjustment
from qwixx.tournaments.cuts import queries as cut_queries
from qwixx.tournaments.entrants import service as entrants
from qwixx.tournaments.model import Tournament
from qwixx.tournaments.rounds import service as rounds


def add(
    db: Connection,
    caller: Caller,
    tournament_id: str,
    player_id: str,
    amount: float,
    reason: str,
    round: int | None = None,
) -> StoredAdjustment:
    tournament = access.lock_open_as_owner(db, caller, tournament_id)
    entrants.check_all_entered(db, tournament, {("player_id",): player_id})
    if len(queries.every(db, tournament.id)) >= limits.ADJUSTMENTS:
        raise LimitReached(f"A tournament takes at most {limits.ADJUSTMENTS:,} adjustments.")
    round = _first_round_counted(db, tournament, player_id, round)
    whose = {"player_id": player_id, "round": round}
    adjustment = queries.add(
        db, tournament_id=tournament.id, amount=Fraction(str(amount)), reason=reason, **whose
    )
    entry = {"adjustment_id": adjustment.id, "amount": amount, **whose}
    audit.record(db, caller, tournament.id, "adjustment_added", reason, **entry)
    return adjustment


def _first_round_counted(
    db: Connection, tournament: Tournament, player_id: str, wanted: int | None
) -> int | None:
    """An adjustment must land in a stage that ranks its player, or it would count for nothing."""
    cuts = cut_queries.cuts_of(db, tournament.id)
    if wanted is None:
        return max((cut.first_round for cut in cuts if player_id in cut.player_ids), default=None)
    rounds.check_exists(tournament, wanted, "round")
    cut = rounds.cut_before(cuts, wanted)
    if cut and player_id not in cut.player_ids:
        raise InvalidRequest.at("round", f"This player did not make the cut for round {wanted}.")
    return wanted


def remove(
    db: Connection, caller: Caller, tournament_id: str, adjustment_id: str, reason: str
) -> None:
    tournament = access.lock_open_as_owner(db, caller, tournament_id)
    if queries.remove(db, tournament.id, adjustment_id) is None:
        raise NotFound(f"This tournament has no adjustment {adjustment_id}.")
    audit.record(
        db, caller, tournament.id, "adjustment_removed", reason, adjustment_id=adjustment_id
    )
