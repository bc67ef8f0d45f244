"""Cutting the field for further rounds, and the roll-offs that settle a full tie."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from itertools import chain
from typing import Any, NamedTuple

import sqlalchemy as sa

from qwixx import competition, limits
from qwixx.problems import InvalidRequest, NotFound, Problem
from qwixx.schemas.cuts import CutOrder
from qwixx.schemas.verdicts import CUT_CHANGED
from qwixx.services import access, planning, rounds, standings
from qwixx.services.access import Caller
from qwixx.services.schedule import Schedule
from qwixx.store import entrants, players, scores, seatings, stages, tournaments
from qwixx.store.entrants import Entrant
from qwixx.store.stages import Cut
from qwixx.store.tournaments import Tournament


class ResultsMissing(Problem):
    """Results are missing before the cut. An `override` cuts without them.

    `missing` lists each `round`, with its `tables` that are not in if it is seated.
    """

    status, code = 409, "results_missing"


class RollOffNeeded(Problem):
    """The `players` are level on everything, across the cut. Record a roll-off among them."""

    status, code = 409, "roll_off_needed"


class NotTied(Problem):
    """A roll-off is among all the players of one full tie, and nobody else."""

    status, code = 409, "not_tied"


class Outlook(NamedTuple):
    """How a cut would differ if it were made on today's results. Each holds player ids."""

    now_in: list[str]
    now_out: list[str]
    now_tied: list[str]


def cut(db: sa.Connection, caller: Caller, tournament_id: str, order: CutOrder) -> Tournament:
    tournament = access.to_change(db, caller, tournament_id)
    schedule = Schedule.around(db, tournament, rounds.last_possible(tournament))
    after = _last_round_before_cut(db, tournament, schedule, order)
    if not order.override:
        _check_all_in(schedule, after)
    seeds = _qualifiers(db, tournament, order.size, after + 1)
    made = {"stage": schedule.stage + 1, "first_round": after + 1}
    stages.add_cut(db, tournament.id, seeds, rounds_before=tournament.rounds, **made)
    tournament = tournaments.change(db, tournament.id, rounds=after + order.rounds)
    for round_ in range(after + 1, after + order.rounds + 1) if order.pad else ():
        rounds.override(db, tournament, round_, **order.pad)
    present = [player for player in seeds if not schedule.field[player].is_absent(after + 1)]
    if len(present) < 2:
        raise planning.TooFewPlayers("Fewer than two players are left to play after the cut.")
    tables = competition.snake(present, order.table_size or tournament.table_size)
    seatings.add(db, tournament.id, after + 1, dict(enumerate(tables, 1)), method="snake")
    access.log(db, caller, tournament.id, "cut_made", order.override, player_ids=seeds, **made)
    return tournament


def _last_round_before_cut(
    db: sa.Connection, tournament: Tournament, schedule: Schedule, order: CutOrder
) -> int:
    earliest = max(rounds.last_in_use(db, tournament), schedule.rounds.start)
    after = order.after_round or tournament.rounds or earliest
    rounds.check_exists(tournament, after, "/after_round")
    if after < earliest:
        detail = f"Must be at least {earliest}: that round is seated or played."
        raise InvalidRequest.at("/after_round", detail)
    if after + order.rounds > limits.ROUNDS:
        raise InvalidRequest.at("/rounds", f"A tournament has at most {limits.ROUNDS} rounds.")
    return after


def _check_all_in(schedule: Schedule, last: int) -> None:
    missing, sentences = [], []
    for round_ in range(schedule.rounds.start, last + 1):
        played = schedule.played.get(round_, {})
        tables = [table for table in schedule.seated.get(round_, ()) if table not in played]
        scored = set(chain(*played.values()))
        waiting = [schedule.field[p].name for p in schedule.present(round_) if p not in scored]
        if not played:
            sentences.append(f"Round {round_} has no results.")
        elif tables:
            sentences.append(f"Round {round_} lacks table {', '.join(map(str, tables))}.")
        elif waiting and round_ not in schedule.seated:
            sentences.append(f"Round {round_} has no result for {', '.join(waiting[:5])}.")
        else:
            continue
        missing.append({"round": round_, "tables": tables})
    if missing:
        remedy = "Enter the results, cut at an earlier after_round, or add an override."
        raise ResultsMissing(" ".join([*sentences[:5], remedy]), missing=missing)


def _qualifiers(
    db: sa.Connection, tournament: Tournament, size: int, first_round: int
) -> list[str]:
    field = entrants.every(db, tournament.id)
    event = standings.event(db, tournament, field)
    found = competition.cut(event, size, withdrawn=_gone(field, first_round))
    if found.tie:
        tied = [entrant.shown(in_full=True) for entrant in field if entrant.player_id in found.tie]
        raise RollOffNeeded(
            f"{', '.join(player.name for player in tied)} are level on everything, and the cut has"
            f" room for {size - len(found.players)} of them. Record a roll-off.",
            players=[asdict(player) for player in tied],
        )
    if len(found.players) < size:
        detail = f"Must be at most {len(found.players)}: no more players are left."
        raise InvalidRequest.at("/size", detail)
    return list(found.players)


def _gone(field: Sequence[Entrant], round_: int) -> set[str]:
    return {entrant.player_id for entrant in field if entrant.has_left_before(round_)}


def undo(db: sa.Connection, caller: Caller, tournament_id: str, stage: int, reason: str) -> None:
    """Take back a cut and any after it, with their rounds, as long as none has a result."""
    tournament = access.to_change(db, caller, tournament_id)
    undone = [each for each in stages.cuts_of(db, tournament.id) if each.stage >= stage]
    if not undone or undone[0].stage != stage:
        raise NotFound(f"This tournament has no cut {stage}.")
    first = undone[0].first_round
    if max(scores.tables_in(db, tournament.id), default=0) >= first:
        raise rounds.RoundHasResults("The rounds after this cut have results. Void those first.")
    for round_ in seatings.table_counts(db, tournament.id):
        if round_ >= first:
            seatings.remove(db, tournament.id, round_)
    tournaments.remove_overrides(db, tournament.id, first)
    for each in undone:
        stages.remove_cut(db, tournament.id, each.stage)
    tournaments.change(db, tournament.id, rounds=undone[0].rounds_before)
    access.log(db, caller, tournament.id, "cut_undone", reason, stage=stage)


def roll_off(
    db: sa.Connection, caller: Caller, tournament_id: str, player_ids: list[str]
) -> competition.RollOff:
    """Record the order, winner first, in which a roll-off put the players of a full tie."""
    tournament = access.to_change(db, caller, tournament_id)
    field = entrants.every(db, tournament.id)
    event = standings.event(db, tournament, field)
    rows = {row.player: row for row in competition.standings(event)}
    stage = rows[player_ids[0]].stage if player_ids[0] in rows else 0
    # Without this stage's roll-offs, so that a mistyped one can be recorded again.
    earlier = [each for each in event.roll_offs if each.stage != stage]
    ranks = {r.player: r.rank for r in competition.standings(replace(event, roll_offs=earlier))}
    rank = ranks.get(player_ids[0])
    tie = {player for player in ranks if rank is not None and ranks[player] == rank}
    staying = tie - {entrant.player_id for entrant in field if entrant.status == "withdrawn"}
    if not staying <= set(player_ids) <= tie:
        raise NotTied("A roll-off must list exactly the players who share one rank.")
    recorded = competition.RollOff(stage, player_ids)
    stages.add_roll_off(db, tournament.id, recorded)
    access.log(db, caller, tournament.id, "roll_off_recorded", stage=stage, player_ids=player_ids)
    return recorded


def outlook(db: sa.Connection, tournament: Tournament) -> dict[int, Outlook]:
    """For each cut, by its stage."""
    cuts = stages.cuts_of(db, tournament.id)
    if not cuts:
        return {}
    field = entrants.every(db, tournament.id)
    event = standings.event(db, tournament, field)
    return {each.stage: _outlook(event, field, each) for each in cuts}


def _outlook(event: competition.Event, field: Sequence[Entrant], made: Cut) -> Outlook:
    # What happened to a finalist afterwards does not change that they made the cut.
    through = set(made.player_ids)
    now = competition.cut(
        replace(event, disqualified=set(event.disqualified) - through),
        max(len(through), 2),
        withdrawn=_gone(field, made.first_round) - through,
        after_round=made.first_round - 1,
    )
    return Outlook(
        [player for player in now.players if player not in through],
        [player for player in made.player_ids if player not in (*now.players, *now.tie)],
        list(now.tie),
    )


def warnings_since(
    db: sa.Connection, tournament: Tournament, before: dict[int, Outlook]
) -> list[dict[str, Any]]:
    """A finding for each cut that a change, made since `before`, has put in doubt."""
    message = "With this change, the cut would go differently. Nobody has been reseated."
    return [
        {
            "code": CUT_CHANGED,
            "message": message,
            "pointer": "",
            "details": {"stage": stage, **now._asdict()},
        }
        for stage, now in (outlook(db, tournament) if before else {}).items()
        if any(now) and now != before[stage]
    ]


def read(db: sa.Connection, tournament: Tournament, *, in_full: bool) -> list[dict[str, Any]]:
    """The cuts as CutSchema dumps them."""
    cuts, outlooks = stages.cuts_of(db, tournament.id), outlook(db, tournament)
    lists = [{"players": each.player_ids, **outlooks[each.stage]._asdict()} for each in cuts]
    ids = chain(*(chain(*named.values()) for named in lists))
    shown = players.shown(db, ids, in_full=in_full)
    return [
        asdict(each) | {name: [shown[player] for player in ids] for name, ids in named.items()}
        for each, named in zip(cuts, lists, strict=True)
    ]
