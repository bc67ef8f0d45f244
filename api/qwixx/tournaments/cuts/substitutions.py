"""Letting an alternate take the place of someone who made a cut and does not play."""

from dataclasses import replace
from itertools import chain

from qwixx.accounts.audit import service as audit
from qwixx.accounts.model import Caller
from qwixx.database import Connection
from qwixx.languages import gettext
from qwixx.problems import InvalidRequest
from qwixx.tournaments import access
from qwixx.tournaments.adjustments import queries as adjustment_queries
from qwixx.tournaments.cuts import queries, selection, service
from qwixx.tournaments.cuts.model import Cut, CutView, Substitution
from qwixx.tournaments.model import Tournament
from qwixx.tournaments.rounds import service as rounds
from qwixx.tournaments.seating import queries as seating_queries
from qwixx.tournaments.seating.schedule import StageSchedule


def substitute(
    db: Connection, caller: Caller, tournament_id: str, stage: int, who: Substitution, reason: str
) -> CutView:
    """Give one player's seed and seats to another. Nobody else moves."""
    tournament = access.lock_open_as_owner(db, caller, tournament_id)
    cut = service.latest(db, tournament, stage)
    if who.out_id not in cut.qualified:
        raise InvalidRequest.at("out", gettext("This player is not in this stage."))
    if who.in_id in cut.qualified:
        raise InvalidRequest.at("in", gettext("This player is in this stage already."))
    before = StageSchedule.around(db, tournament, cut.first_round - 1)
    selection.check_can_go_on(before, who.in_id, cut.first_round, ("in",))
    schedule = StageSchedule.around(db, tournament, cut.first_round)
    _check_place_is_unused(db, tournament, schedule, who.out_id)
    queries.save_cut(db, tournament.id, _substituted(cut, who))
    for round_, tables in schedule.seated.items():
        changed = {
            number: tuple(who.in_id if player == who.out_id else player for player in table)
            for number, table in tables.items()
        }
        seating_queries.rearrange(db, tournament.id, round_, changed)
    entry = {"stage": stage, "player_ids": [who.out_id, who.in_id]}
    audit.record(db, caller, tournament.id, "player_substituted", reason, **entry)
    return service.read(db, caller, tournament)[-1]


def _substituted(cut: Cut, who: Substitution) -> Cut:
    replaced = dict(cut.replaced)
    first_holder = replaced.pop(who.out_id, who.out_id)
    if first_holder != who.in_id:
        replaced[who.in_id] = first_holder
    seeds = [who.in_id if player == who.out_id else player for player in cut.player_ids]
    return replace(cut, player_ids=seeds, replaced=replaced)


def _check_place_is_unused(
    db: Connection, tournament: Tournament, schedule: StageSchedule, player_id: str
) -> None:
    if any(player_id in chain(*tables.values()) for tables in schedule.played.values()):
        raise rounds.RoundHasResults(
            gettext("This player has a result in this stage. Void it first.")
        )
    for each in adjustment_queries.every(db, tournament.id):
        if each.player_id == player_id and (each.round or 1) in schedule.rounds:
            detail = gettext("This player has an adjustment in this stage. Take it back first.")
            raise rounds.RoundHasResults(detail)
    last = schedule.rounds[-1]
    for number in schedule.played.get(last, ()):
        if player_id in schedule.seated.get(last, {}).get(number, ()):
            raise rounds.RoundHasResults(
                gettext(
                    "Table %(table)s has played the stage's last round without this player, so an"
                    " alternate has no game left.",
                    table=number,
                )
            )
