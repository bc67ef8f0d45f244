"""Who makes a cut, by each of its methods."""

from collections.abc import Sequence

from qwixx import competition
from qwixx.accounts.model import Caller
from qwixx.database import Connection
from qwixx.languages import gettext
from qwixx.players import display_names
from qwixx.problems import FieldPath, InvalidRequest, Problem
from qwixx.tournaments.cuts import drift
from qwixx.tournaments.cuts.model import CutRequest
from qwixx.tournaments.entrants import queries as entrant_queries
from qwixx.tournaments.model import Tournament
from qwixx.tournaments.seating.schedule import StageSchedule
from qwixx.tournaments.standings import service as standings


class RollOffNeeded(Problem):
    """The `players` are level on everything, across the cut. Record a roll-off among them."""

    status, code = 409, "roll_off_needed"


def seeds(
    db: Connection,
    caller: Caller,
    tournament: Tournament,
    schedule: StageSchedule,
    request: CutRequest,
    first_round: int,
) -> Sequence[str]:
    """Choose who goes on from the stage of this schedule, best seed first."""
    if request.method == "manual":
        for index, player_id in enumerate(request.player_ids):
            check_can_go_on(schedule, player_id, first_round, ("player_ids", index))
        return request.player_ids
    field, size = entrant_queries.every(db, tournament.id), request.size
    found = competition.cut(
        standings.event(db, tournament, field),
        size,
        withdrawn=drift.withdrawn_before(field, first_round),
        winners_of=first_round - 1 if request.method == "table-winners" else None,
    )
    if size is None:
        return found.players
    if size < found.tables_won:
        detail = gettext(
            "Must be at least %(least)s: so many tables have a winner.", least=found.tables_won
        )
        raise InvalidRequest.at("size", detail)
    if found.tie:
        tied = [
            display_names.within(tournament, caller, each) for each in field if each.id in found.tie
        ]
        raise RollOffNeeded(
            gettext(
                "%(names)s are level on everything, and the cut has room for %(places)s of them."
                " Record a roll-off.",
                names=", ".join(player.name for player in tied),
                places=size - len(found.players),
            ),
            players=tied,
        )
    if len(found.players) < size:
        detail = gettext(
            "Must be at most %(most)s: no more players are left.", most=len(found.players)
        )
        raise InvalidRequest.at("size", detail)
    return found.players


def check_can_go_on(before: StageSchedule, player_id: str, round_: int, at: FieldPath) -> None:
    """Refuse a player whom the organizer names for the stage that starts with this round."""
    entrant = before.field.get(player_id)
    if entrant is None:
        raise InvalidRequest.at(at, gettext("This player was not in the stage before the cut."))
    if entrant.disqualified:
        detail = gettext("This player is disqualified. Change their entry first.")
        raise InvalidRequest.at(at, detail)
    if entrant.has_left_before(round_):
        raise InvalidRequest.at(at, gettext("This player is withdrawn. Change their entry first."))
