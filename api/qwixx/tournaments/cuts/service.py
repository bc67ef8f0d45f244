"""Cutting the field for further rounds, and how a cut looks after later changes."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from itertools import chain
from typing import Any

from qwixx import competition, limits
from qwixx.accounts.audit import service as audit
from qwixx.accounts.model import Caller
from qwixx.database import Connection
from qwixx.judging.schemas.verdicts import CUT_CHANGED
from qwixx.players import display_names
from qwixx.problems import InvalidRequest, NotFound, Problem
from qwixx.tournaments import access
from qwixx.tournaments import queries as tournament_queries
from qwixx.tournaments.adjustments import queries as adjustment_queries
from qwixx.tournaments.cuts import queries
from qwixx.tournaments.cuts.model import Cut, CutDrift, CutRequest
from qwixx.tournaments.entrants import queries as entrant_queries
from qwixx.tournaments.entrants.model import Entrant
from qwixx.tournaments.model import Tournament
from qwixx.tournaments.results.model import ResultVersion
from qwixx.tournaments.results.queries import scores as score_queries
from qwixx.tournaments.rounds import progress
from qwixx.tournaments.rounds import queries as round_queries
from qwixx.tournaments.rounds import service as rounds
from qwixx.tournaments.seating import planning
from qwixx.tournaments.seating import queries as seating_queries
from qwixx.tournaments.seating.schedule import StageSchedule
from qwixx.tournaments.standings import service as standings


class ResultsMissing(Problem):
    """Results are missing before the cut. An `override` cuts without them.

    `missing` lists each `round`, with its `tables` that are not in if it is seated.
    """

    status, code = 409, "results_missing"


class RollOffNeeded(Problem):
    """The `players` are level on everything, across the cut. Record a roll-off among them."""

    status, code = 409, "roll_off_needed"


def cut(db: Connection, caller: Caller, tournament_id: str, order: CutRequest) -> Tournament:
    tournament = access.lock_open_as_owner(db, caller, tournament_id)
    schedule = StageSchedule.around(db, tournament, rounds.last_possible(tournament))
    after = _last_round_before_cut(db, tournament, schedule, order)
    if not order.override:
        _check_all_in(db, tournament, schedule, after)
    seeds = _qualifiers(db, caller, tournament, order.size, after + 1)
    made = {"stage": schedule.stage + 1, "first_round": after + 1}
    queries.add_cut(db, tournament.id, seeds, rounds_before=tournament.rounds, **made)
    tournament = tournament_queries.change(db, tournament.id, rounds=after + order.rounds)
    if order.pad:
        for round_ in range(after + 1, after + order.rounds + 1):
            rounds.override(db, tournament, round_, **order.pad)
    present = [player for player in seeds if schedule.field[player].plays_in(after + 1)]
    if len(present) < 2:
        raise planning.TooFewPlayers("Fewer than two players are left to play after the cut.")
    tables = competition.snake(present, order.table_size or tournament.table_size)
    seating_queries.add(db, tournament.id, after + 1, dict(enumerate(tables, 1)), method="snake")
    entry = {"player_ids": seeds, "rounds": order.rounds, **made, **order.pad}
    audit.record(db, caller, tournament.id, "cut_made", order.override, **entry)
    return tournament


def _last_round_before_cut(
    db: Connection, tournament: Tournament, schedule: StageSchedule, order: CutRequest
) -> int:
    in_use = max(rounds.last_in_use(db, tournament), _last_adjusted(db, tournament))
    earliest = max(in_use, schedule.rounds.start)
    after = order.after_round or tournament.rounds or earliest
    rounds.check_exists(tournament, after, "after_round")
    if after < earliest:
        detail = (
            f"Must be at least {earliest}. To drop that round, first remove its seating, results"
            " and adjustments, or the cut that starts it."
        )
        raise InvalidRequest.at("after_round", detail)
    if after + order.rounds > limits.ROUNDS:
        raise InvalidRequest.at("rounds", f"A tournament has at most {limits.ROUNDS} rounds.")
    return after


def _last_adjusted(db: Connection, tournament: Tournament) -> int:
    """An adjustment belongs to its round's stage, and must not slip into another."""
    return max((each.round or 0 for each in adjustment_queries.every(db, tournament.id)), default=0)


def _check_all_in(
    db: Connection, tournament: Tournament, schedule: StageSchedule, last: int
) -> None:
    awaited = progress.awaited(db, tournament, entrant_queries.every(db, tournament.id))
    missing, sentences = [], []
    for round_ in range(schedule.rounds.start, last + 1):
        played = schedule.played.get(round_, {})
        tables = list(awaited.get(round_, ()))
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
        remedy = (
            "Enter the results, mark those who did not play as absent, cut at an earlier"
            " after_round, or add an override."
        )
        raise ResultsMissing(" ".join([*sentences[:5], remedy]), missing=missing)


def _qualifiers(
    db: Connection, caller: Caller, tournament: Tournament, size: int, first_round: int
) -> list[str]:
    field = entrant_queries.every(db, tournament.id)
    event = standings.event(db, tournament, field)
    found = competition.cut(event, size, withdrawn=_gone(field, first_round))
    if found.tie:
        tied = [
            display_names.within(tournament, caller, each) for each in field if each.id in found.tie
        ]
        raise RollOffNeeded(
            f"{', '.join(player.name for player in tied)} are level on everything, and the cut has"
            f" room for {size - len(found.players)} of them. Record a roll-off.",
            players=[asdict(player) for player in tied],
        )
    if len(found.players) < size:
        detail = f"Must be at most {len(found.players)}: no more players are left."
        raise InvalidRequest.at("size", detail)
    return list(found.players)


def _gone(field: Sequence[Entrant], round_: int) -> set[str]:
    return {entrant.player_id for entrant in field if entrant.has_left_before(round_)}


def undo(db: Connection, caller: Caller, tournament_id: str, stage: int, reason: str) -> None:
    """Take back a cut and any after it, with their rounds, as long as none has a result."""
    tournament = access.lock_open_as_owner(db, caller, tournament_id)
    undone = [each for each in queries.cuts_of(db, tournament.id) if each.stage >= stage]
    if not undone or undone[0].stage != stage:
        raise NotFound(f"This tournament has no cut {stage}.")
    first = undone[0].first_round
    if max(score_queries.tables_in(db, tournament.id), default=0) >= first:
        raise rounds.RoundHasResults("The rounds after this cut have results. Void those first.")
    if _last_adjusted(db, tournament) >= first:
        detail = "The rounds after this cut have adjustments. Take those back first."
        raise rounds.RoundHasResults(detail)
    for round_ in seating_queries.table_counts(db, tournament.id):
        if round_ >= first:
            seating_queries.remove(db, tournament.id, round_)
    round_queries.remove_overrides(db, tournament.id, first)
    for each in undone:
        queries.remove_cut(db, tournament.id, each.stage)
    tournament_queries.change(db, tournament.id, rounds=undone[0].rounds_before)
    audit.record(db, caller, tournament.id, "cut_undone", reason, stage=stage)


def drift_by_stage(db: Connection, tournament: Tournament) -> dict[int, CutDrift]:
    """For each cut, by its stage."""
    cuts = queries.cuts_of(db, tournament.id)
    if not cuts:
        return {}
    field = entrant_queries.every(db, tournament.id)
    event = standings.event(db, tournament, field)
    return {each.stage: _drift(event, field, each) for each in cuts}


def _drift(event: competition.Event, field: Sequence[Entrant], made: Cut) -> CutDrift:
    # What happened to a finalist afterwards does not change that they made the cut.
    through = set(made.player_ids)
    now = competition.cut(
        replace(event, disqualified=set(event.disqualified) - through),
        max(len(through), 2),
        withdrawn=_gone(field, made.first_round) - through,
        after_round=made.first_round - 1,
    )
    return CutDrift(
        [player for player in now.players if player not in through],
        [player for player in made.player_ids if player not in (*now.players, *now.tie)],
        list(now.tie),
    )


def warnings_since(
    db: Connection, tournament: Tournament, before: dict[int, CutDrift]
) -> list[dict[str, Any]]:
    """A finding for each cut that a change, made since `before`, has put in doubt."""
    outlooks = drift_by_stage(db, tournament) if before else {}
    return [
        _warning(stage, now) for stage, now in outlooks.items() if any(now) and now != before[stage]
    ]


def warnings_if_late(db: Connection, caller: Caller, result: ResultVersion) -> list[dict[str, Any]]:
    """For a new result in a round that a cut has already followed."""
    cuts = queries.cuts_of(db, result.tournament_id)
    stage = next((each.stage for each in cuts if each.first_round > result.round), None)
    if stage is None:
        return []
    tournament = access.read_as_staff(db, caller, result.tournament_id)
    if not tournament.shows_scores_to(caller):
        return []
    now = drift_by_stage(db, tournament)[stage]
    return [_warning(stage, now)] if any(now) else []


def _warning(stage: int, now: CutDrift) -> dict[str, Any]:
    return {
        "code": CUT_CHANGED,
        "message": "With this change, the cut would go differently. Nobody has been reseated.",
        "pointer": "",
        "details": {"stage": stage, **now._asdict()},
    }


def read(db: Connection, reader: Caller, tournament: Tournament) -> list[dict[str, Any]]:
    """The cuts as CutSchema dumps them."""
    cuts, outlooks = queries.cuts_of(db, tournament.id), drift_by_stage(db, tournament)
    lists = [{"players": each.player_ids, **outlooks[each.stage]._asdict()} for each in cuts]
    ids = chain(*(chain(*named.values()) for named in lists))
    shown = display_names.by_id(db, tournament, reader, ids)
    return [
        asdict(each) | {name: [shown[player] for player in ids] for name, ids in named.items()}
        for each, named in zip(cuts, lists, strict=True)
    ]
