"""Roll-offs, which settle a tie that no metric does."""

from dataclasses import replace

from qwixx import competition, languages, limits
from qwixx.accounts.audit import service as audit
from qwixx.accounts.model import Caller
from qwixx.database import Connection
from qwixx.languages import gettext, listed, ngettext
from qwixx.problems import LimitReached, NotFound, Problem
from qwixx.tournaments import access
from qwixx.tournaments.cuts import queries
from qwixx.tournaments.cuts.model import NumberedRollOff
from qwixx.tournaments.entrants import queries as entrant_queries
from qwixx.tournaments.entrants.model import Entrant
from qwixx.tournaments.entrants.service import check_all_entered
from qwixx.tournaments.model import Tournament
from qwixx.tournaments.standings import service as standings

_MOST_NAMED = 10


class NotTied(Problem):
    """A roll-off is among all the players of one full tie, and nobody else."""

    status, code = 409, "not_tied"


def record(
    db: Connection, caller: Caller, tournament_id: str, player_ids: list[str]
) -> NumberedRollOff:
    """Record the order, winner first, in which a roll-off put the players of a full tie."""
    tournament = access.lock_open_as_owner(db, caller, tournament_id)
    check_all_entered(db, tournament, [(("player_ids", i), p) for i, p in enumerate(player_ids)])
    field = entrant_queries.by_id(db, tournament.id)
    event = standings.event(db, tournament, list(field.values()))
    if len(event.roll_offs) >= limits.ROLL_OFFS:
        raise LimitReached(
            gettext(
                "A tournament takes at most %(most)s roll-offs.",
                most=languages.number(limits.ROLL_OFFS),
            )
        )
    stage, tie = _tie_of(event, player_ids[0])
    staying = {player for player in tie if field[player].status != "withdrawn"}
    if not staying <= set(player_ids) <= set(tie):
        raise NotTied(_who_is_tied(field[player_ids[0]], [field[player] for player in tie]))
    number = queries.add_roll_off(db, tournament.id, competition.RollOff(stage, player_ids))
    entry = {"number": number, "stage": stage, "player_ids": player_ids}
    audit.record(db, caller, tournament.id, "roll_off_recorded", None, **entry)
    return NumberedRollOff(number, stage, player_ids)


def _tie_of(event: competition.Event, player_id: str) -> tuple[int, list[str]]:
    """Find the player's stage, and all who have their rank."""
    stage = sum(player_id in each.players for each in event.stages)
    # Without this stage's roll-offs, so that a mistyped one can be recorded again.
    earlier = [each for each in event.roll_offs if each.stage != stage]
    rows = competition.standings(replace(event, roll_offs=earlier))
    rank = next(row.rank for row in rows if row.player == player_id)
    return stage, [row.player for row in rows if rank and row.rank == rank]


def _who_is_tied(winner: Entrant, tie: list[Entrant]) -> str:
    others = [entrant.name for entrant in tie if entrant != winner]
    if rest := len(others[_MOST_NAMED:]):
        others[_MOST_NAMED:] = [ngettext("%(num)s more", "%(num)s more", rest)]
    if others:
        level = gettext(
            "%(name)s is level with %(others)s.", name=winner.name, others=listed(others)
        )
    else:
        level = gettext("%(name)s is level with nobody.", name=winner.name)
    rule = gettext("A roll-off must list exactly the players who share one rank.")
    return f"{level} {rule}"


def read(db: Connection, tournament: Tournament) -> list[NumberedRollOff]:
    numbered = queries.numbered_roll_offs(db, tournament.id)
    return [NumberedRollOff(number, each.stage, each.order) for number, each in numbered.items()]


def remove(db: Connection, caller: Caller, tournament_id: str, number: int, reason: str) -> None:
    tournament = access.lock_open_as_owner(db, caller, tournament_id)
    if not queries.remove_roll_off(db, tournament.id, number):
        raise NotFound(gettext("This tournament has no roll-off %(number)s.", number=number))
    audit.record(db, caller, tournament.id, "roll_off_removed", reason, number=number)
