"""Adding and removing adjustments."""

from collections.abc import Sequence
from dataclasses import replace

from qwixx import limits
from qwixx.accounts.audit import service as audit
from qwixx.accounts.model import Caller
from qwixx.database import Connection
from qwixx.database.tables.base import now
from qwixx.languages import gettext, number
from qwixx.problems import InvalidRequest, LimitReached, NotFound
from qwixx.tournaments import access
from qwixx.tournaments.adjustments import queries
from qwixx.tournaments.adjustments.model import NewAdjustment, StoredAdjustment
from qwixx.tournaments.cuts import queries as cut_queries
from qwixx.tournaments.cuts import stages
from qwixx.tournaments.cuts.model import Cut
from qwixx.tournaments.entrants import service as entrants
from qwixx.tournaments.model import TournamentSettings
from qwixx.tournaments.rounds import service as rounds


def add(db: Connection, caller: Caller, tournament_id: str, new: NewAdjustment) -> StoredAdjustment:
    tournament = access.lock_open_as_owner(db, caller, tournament_id)
    entrants.check_all_entered(db, tournament, [(("player_id",), new.player_id)])
    if len(queries.every(db, tournament.id)) >= limits.ADJUSTMENTS:
        raise LimitReached(
            gettext(
                "A tournament takes at most %(most)s adjustments.", most=number(limits.ADJUSTMENTS)
            )
        )
    cuts = cut_queries.cuts_of(db, tournament.id)
    check(tournament, cuts, new)
    if new.round is None:
        starts = [cut.first_round for cut in cuts if new.player_id in cut.player_ids]
        new = replace(new, round=max(starts, default=None))
    cut = rounds.cut_before(cuts, new.round or 1)
    scoring = stages.scorings(tournament, cuts)[cut.stage if cut else 0]
    if scoring.scoring == "wins" and new.amount.denominator > 1:
        raise InvalidRequest.at(
            "amount", gettext("Must be a whole number, as it is added to the wins.")
        )
    adjustment = queries.add(db, tournament.id, new, now())
    audit.record(
        db,
        caller,
        tournament.id,
        "adjustment_added",
        new.reason,
        adjustment_id=adjustment.id,
        amount=int(new.amount) if new.amount.denominator == 1 else float(new.amount),
        player_id=new.player_id,
        round=new.round,
    )
    return adjustment


def check(tournament: TournamentSettings, cuts: Sequence[Cut], adjustment: NewAdjustment) -> None:
    """Refuse an adjustment for a round that does not rank its player, where it would be lost."""
    if adjustment.round is None:
        return
    rounds.check_exists(tournament, adjustment.round, "round")
    if rounds.missed_cut(cuts, adjustment.round, adjustment.player_id):
        detail = gettext(
            "This player did not make the cut for round %(round)s.", round=adjustment.round
        )
        raise InvalidRequest.at("round", detail)


def remove(
    db: Connection, caller: Caller, tournament_id: str, adjustment_id: str, reason: str
) -> None:
    tournament = access.lock_open_as_owner(db, caller, tournament_id)
    if queries.remove(db, tournament.id, adjustment_id) is None:
        raise NotFound(gettext("This tournament has no adjustment %(id)s.", id=adjustment_id))
    audit.record(
        db, caller, tournament.id, "adjustment_removed", reason, adjustment_id=adjustment_id
    )
