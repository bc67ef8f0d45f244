"""Roll-offs, which settle a tie that no metric does."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import sqlalchemy as sa

from qwixx import competition, limits
from qwixx.problems import LimitReached, NotFound, Problem
from qwixx.services import access, standings
from qwixx.services.access import Caller
from qwixx.services.entrants import check_all_entered
from qwixx.store import entrants, stages
from qwixx.store.entrants import Entrant
from qwixx.store.tournaments import Tournament

_MOST_NAMED = 10


class NotTied(Problem):
    """A roll-off is among all the players of one full tie, and nobody else."""

    status, code = 409, "not_tied"


@dataclass(frozen=True, slots=True)
class RollOff:
    number: int
    stage: int
    player_ids: Sequence[str]


def record(db: sa.Connection, caller: Caller, tournament_id: str, player_ids: list[str]) -> RollOff:
    """Record the order, winner first, in which a roll-off put the players of a full tie."""
    tournament = access.to_change(db, caller, tournament_id)
    check_all_entered(db, tournament, {f"/player_ids/{i}": p for i, p in enumerate(player_ids)})
    field = {entrant.player_id: entrant for entrant in entrants.every(db, tournament.id)}
    event = standings.event(db, tournament, list(field.values()))
    if len(event.roll_offs) >= limits.ROLL_OFFS:
        raise LimitReached(f"A tournament takes at most {limits.ROLL_OFFS:,} roll-offs.")
    stage, tie = _tie_of(event, player_ids[0])
    staying = {player for player in tie if field[player].status != "withdrawn"}
    if not staying <= set(player_ids) <= set(tie):
        raise NotTied(_who_is_tied(field[player_ids[0]], [field[player] for player in tie]))
    number = stages.add_roll_off(db, tournament.id, competition.RollOff(stage, player_ids))
    entry = {"number": number, "stage": stage, "player_ids": player_ids}
    access.log(db, caller, tournament.id, "roll_off_recorded", None, **entry)
    return RollOff(number, stage, player_ids)


def _tie_of(event: competition.Event, player_id: str) -> tuple[int, list[str]]:
    """The player's stage, and all who have their rank."""
    stage = sum(player_id in each.players for each in event.stages)
    # Without this stage's roll-offs, so that a mistyped one can be recorded again.
    earlier = [each for each in event.roll_offs if each.stage != stage]
    rows = competition.standings(replace(event, roll_offs=earlier))
    rank = next(row.rank for row in rows if row.player == player_id)
    return stage, [row.player for row in rows if rank and row.rank == rank]


def _who_is_tied(winner: Entrant, tie: list[Entrant]) -> str:
    others = [entrant.name for entrant in tie if entrant != winner]
    named = ", ".join(others[:_MOST_NAMED]) + (" and more" if others[_MOST_NAMED:] else "")
    return (
        f"{winner.name} is level with {named or 'nobody'}."
        " A roll-off must list exactly the players who share one rank."
    )


def read(db: sa.Connection, tournament: Tournament) -> list[RollOff]:
    numbered = stages.numbered_roll_offs(db, tournament.id)
    return [RollOff(number, each.stage, each.order) for number, each in numbered.items()]


def remove(db: sa.Connection, caller: Caller, tournament_id: str, number: int, reason: str) -> None:
    tournament = access.to_change(db, caller, tournament_id)
    if not stages.remove_roll_off(db, tournament.id, number):
        raise NotFound(f"This tournament has no roll-off {number}.")
    access.log(db, caller, tournament.id, "roll_off_removed", reason, number=number)
