"""Cutting the field for further rounds, and taking a cut back."""

from dataclasses import replace
from itertools import chain

from qwixx import competition, limits
from qwixx.accounts.audit import service as audit
from qwixx.accounts.model import Caller
from qwixx.database import Connection
from qwixx.database.tables.base import now
from qwixx.players import display_names
from qwixx.problems import InvalidRequest, NotFound, Problem
from qwixx.tournaments import access
from qwixx.tournaments import queries as tournament_queries
from qwixx.tournaments.adjustments import queries as adjustment_queries
from qwixx.tournaments.cuts import drift, queries
from qwixx.tournaments.cuts.model import Cut, CutRequest, CutView, MissingResults
from qwixx.tournaments.entrants import queries as entrant_queries
from qwixx.tournaments.model import Tournament
from qwixx.tournaments.results.queries import scores as score_queries
from qwixx.tournaments.rounds import progress
from qwixx.tournaments.rounds import queries as round_queries
from qwixx.tournaments.rounds import service as rounds
from qwixx.tournaments.seating import planning
from qwixx.tournaments.seating import queries as seating_queries
from qwixx.tournaments.seating.model import Draw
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


def cut(db: Connection, caller: Caller, tournament_id: str, request: CutRequest) -> CutView:
    """Take the best players into further rounds, and seat the first of them."""
    before = access.lock_open_as_owner(db, caller, tournament_id)
    schedule = StageSchedule.around(db, before, before.last_round)
    after = _last_round_before_cut(db, before, request)
    if not request.override:
        _check_all_in(db, before, schedule, after)
    seeds = _qualifiers(db, caller, before, request.size, after + 1)
    made = Cut(schedule.stage + 1, after + 1, before.rounds, now(), seeds)
    queries.add_cut(db, before.id, made)
    tournament = _set_rounds(db, before, after + request.rounds)
    if request.round_rules.values:
        for round_ in range(made.first_round, tournament.last_round + 1):
            rounds.override(db, tournament, round_, request.round_rules)
    present = [player for player in seeds if schedule.field[player].plays_in(made.first_round)]
    if len(present) < 2:
        raise planning.TooFewPlayers("Fewer than two players are left to play after the cut.")
    tables = competition.snake(present, request.table_size or tournament.table_size)
    draw = Draw(made.first_round, "snake", None, made.created_at)
    seating_queries.add(db, tournament.id, draw, dict(enumerate(tables, 1)))
    audit.record(
        db,
        caller,
        tournament.id,
        "cut_made",
        request.override,
        player_ids=seeds,
        rounds=request.rounds,
        stage=made.stage,
        first_round=made.first_round,
        **request.round_rules.values,
    )
    return read(db, caller, tournament)[-1]


def _last_round_before_cut(db: Connection, tournament: Tournament, request: CutRequest) -> int:
    after = request.after_round or tournament.rounds or max(rounds.last_in_use(db, tournament), 1)
    rounds.check_exists(tournament, after, "after_round")
    rounds.check_none_in_use_after(db, tournament, after, "after_round")
    if after + request.rounds > limits.ROUNDS:
        raise InvalidRequest.at("rounds", f"A tournament has at most {limits.ROUNDS} rounds.")
    return after


def _set_rounds(db: Connection, before: Tournament, count: int | None) -> Tournament:
    after = replace(before, rounds=count)
    rounds.forget_dropped(db, before, after)
    tournament_queries.save(db, after)
    return after


def _check_all_in(
    db: Connection, tournament: Tournament, schedule: StageSchedule, last: int
) -> None:
    awaited = progress.awaited(db, tournament, list(range(schedule.rounds.start, last + 1)))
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
        missing.append(MissingResults(round_, tables))
    if missing:
        remedy = (
            "Enter the results, mark those who did not play as absent, cut after an earlier"
            " round, or give a reason to cut without them."
        )
        raise ResultsMissing(" ".join([*sentences[:5], remedy]), missing=missing)


def _qualifiers(
    db: Connection, caller: Caller, tournament: Tournament, size: int, first_round: int
) -> list[str]:
    field = entrant_queries.every(db, tournament.id)
    event = standings.event(db, tournament, field)
    found = competition.cut(event, size, withdrawn=drift.withdrawn_before(field, first_round))
    if found.tie:
        tied = [
            display_names.within(tournament, caller, each) for each in field if each.id in found.tie
        ]
        raise RollOffNeeded(
            f"{', '.join(player.name for player in tied)} are level on everything, and the cut has"
            f" room for {size - len(found.players)} of them. Record a roll-off.",
            players=tied,
        )
    if len(found.players) < size:
        detail = f"Must be at most {len(found.players)}: no more players are left."
        raise InvalidRequest.at("size", detail)
    return list(found.players)


def undo(db: Connection, caller: Caller, tournament_id: str, stage: int, reason: str) -> None:
    """Take back a cut and any after it, with their rounds, as long as none has a result."""
    tournament = access.lock_open_as_owner(db, caller, tournament_id)
    undone = [each for each in queries.cuts_of(db, tournament.id) if each.stage >= stage]
    if not undone or undone[0].stage != stage:
        raise NotFound(f"This tournament has no cut {stage}.")
    first = undone[0].first_round
    if max(score_queries.tables_in(db, tournament.id), default=0) >= first:
        raise rounds.RoundHasResults("The rounds after this cut have results. Void those first.")
    if adjustment_queries.last_round(db, tournament.id) >= first:
        detail = "The rounds after this cut have adjustments. Take those back first."
        raise rounds.RoundHasResults(detail)
    for round_ in seating_queries.table_counts(db, tournament.id):
        if round_ >= first:
            seating_queries.remove(db, tournament.id, round_)
    round_queries.remove_overrides(db, tournament.id, first)
    for each in undone:
        queries.remove_cut(db, tournament.id, each.stage)
    _set_rounds(db, tournament, undone[0].rounds_before)
    audit.record(db, caller, tournament.id, "cut_undone", reason, stage=stage)


def read(db: Connection, reader: Caller, tournament: Tournament) -> list[CutView]:
    cuts, drifts = queries.cuts_of(db, tournament.id), drift.by_stage(db, tournament)
    ids = chain(*(chain(each.player_ids, *drifts[each.stage]) for each in cuts))
    shown = display_names.by_id(db, tournament, reader, ids)

    def view(made: Cut) -> CutView:
        lists = (
            [shown[player] for player in ids] for ids in (made.player_ids, *drifts[made.stage])
        )
        return CutView(made.stage, made.first_round, made.created_at, *lists)

    return list(map(view, cuts))
