"""Cutting the field for further rounds, and taking a cut back."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

from qwixx import competition, limits, patches
from qwixx.accounts.audit import service as audit
from qwixx.accounts.model import Caller
from qwixx.database import Connection
from qwixx.database.tables.base import now
from qwixx.languages import gettext
from qwixx.players import display_names
from qwixx.problems import InvalidRequest, NotFound, Problem
from qwixx.tournaments import access
from qwixx.tournaments import queries as tournament_queries
from qwixx.tournaments.adjustments import queries as adjustment_queries
from qwixx.tournaments.cuts import drift, queries, selection, stages
from qwixx.tournaments.cuts.model import Cut, CutRequest, CutView, StageChange, SubstitutionView
from qwixx.tournaments.entrants import queries as entrant_queries
from qwixx.tournaments.model import Tournament
from qwixx.tournaments.results.queries import scores as score_queries
from qwixx.tournaments.rounds import queries as round_queries
from qwixx.tournaments.rounds import service as rounds
from qwixx.tournaments.seating import planning
from qwixx.tournaments.seating import queries as seating_queries
from qwixx.tournaments.seating.model import Draw
from qwixx.tournaments.seating.schedule import StageSchedule
from qwixx.tournaments.unfinished import service as unfinished
from qwixx.tournaments.unfinished.model import UnfinishedWarning


class ResultsMissing(Problem):
    """Results are missing before the cut. An `override` cuts without them.

    `missing` lists each `round`, with its `tables` that are not in if it is seated.
    """

    status, code = 409, "results_missing"


class StageFinished(Problem):
    """A later cut rests on this stage. Undo that cut first."""

    status, code = 409, "stage_finished"


def cut(db: Connection, caller: Caller, tournament_id: str, request: CutRequest) -> CutView:
    """Take the best players into further rounds, and seat the first of them."""
    before = access.lock_open_as_owner(db, caller, tournament_id)
    if before.is_ladder:
        raise NotFound(gettext("A ladder has no cuts. Make a tournament for its final."))
    schedule = StageSchedule.around(db, before, before.last_round)
    after = _last_round_before_cut(db, before, request)
    warnings = unfinished.before_cutting(db, caller, before, after)
    if not request.override:
        _check_all_in(warnings)
    seeds = list(selection.seeds(db, caller, before, schedule, request, after + 1))
    present = [player for player in seeds if schedule.field[player].plays_in(after + 1)]
    if len(present) < 2:
        raise planning.TooFewPlayers(
            gettext("Fewer than two players are left to play after the cut.")
        )
    made = Cut(schedule.stage + 1, after + 1, before.rounds, now(), seeds, request.method)
    made = stages.changed(before, made, request.stage)
    queries.add_cut(db, before.id, made)
    tournament = _set_rounds(db, before, after + request.rounds)
    if request.round_rules.values:
        for round_ in range(made.first_round, tournament.last_round + 1):
            rounds.override(db, tournament, round_, request.round_rules)
    tables = competition.snake(present, request.table_size or tournament.table_size)
    tables = competition.at_fixed_tables(tables, schedule.fixed_tables, ranked=present)
    draw = Draw(made.first_round, "snake", None, made.created_at)
    seating_queries.add(db, tournament.id, draw, dict(enumerate(tables, 1)))
    audit.record(
        db,
        caller,
        tournament.id,
        "cut_made",
        "; ".join(filter(None, [request.reason, request.override])) or None,
        player_ids=seeds,
        rounds=request.rounds,
        stage=made.stage,
        first_round=made.first_round,
        method=made.method,
        ties=made.ties,
        **request.round_rules.values,
        **request.stage.scoring.values,
    )
    return replace(read(db, caller, tournament)[-1], warnings=warnings)


def usual_last_round(db: Connection, tournament: Tournament) -> int:
    """Find the round after which a cut comes, unless it says otherwise."""
    return tournament.rounds or max(rounds.last_in_use(db, tournament), 1)


def _last_round_before_cut(db: Connection, tournament: Tournament, request: CutRequest) -> int:
    after = request.after_round or usual_last_round(db, tournament)
    rounds.check_exists(tournament, after, "after_round")
    rounds.check_none_in_use_after(db, tournament, after, "after_round")
    if after + request.rounds > limits.ROUNDS:
        raise InvalidRequest.at(
            "rounds", gettext("A tournament has at most %(most)s rounds.", most=limits.ROUNDS)
        )
    return after


def _set_rounds(db: Connection, before: Tournament, count: int | None) -> Tournament:
    after = replace(before, rounds=count)
    rounds.forget_dropped(db, before, after)
    tournament_queries.save(db, after)
    return after


def _check_all_in(warnings: Sequence[UnfinishedWarning]) -> None:
    for warning in warnings:
        if warning.code == ResultsMissing.code:
            remedy = gettext(
                "Enter the results, mark those who did not play as absent, cut"
                " after an earlier round, or give a reason to cut without them."
            )
            raise ResultsMissing(f"{warning.message} {remedy}", missing=warning.rounds)


def latest(db: Connection, tournament: Tournament, stage: int) -> Cut:
    """Return the cut that starts this stage, or refuse if there is none or another follows."""
    cuts = queries.cuts_of(db, tournament.id)
    if not 1 <= stage <= len(cuts):
        raise NotFound(gettext("This tournament has no cut %(stage)s.", stage=stage))
    if stage < len(cuts):
        raise StageFinished(
            gettext("Cut %(stage)s rests on this stage. Undo it first.", stage=stage + 1)
        )
    return cuts[-1]


def change(
    db: Connection, caller: Caller, tournament_id: str, stage: int, wanted: StageChange
) -> CutView:
    """Change how the last stage is ranked."""
    tournament = access.lock_open_as_owner(db, caller, tournament_id)
    before = latest(db, tournament, stage)
    after = stages.changed(tournament, before, wanted)
    if after != before:
        queries.save_cut(db, tournament.id, after)
        changes = patches.differences(
            *(stages.scorings(tournament, [c])[1] for c in (before, after))
        )
        if after.ties != before.ties:
            changes["before"]["ties"], changes["after"]["ties"] = before.ties, after.ties
        audit.record(db, caller, tournament.id, "stage_changed", None, stage=stage, **changes)
    return read(db, caller, tournament)[-1]


def undo(db: Connection, caller: Caller, tournament_id: str, stage: int, reason: str) -> None:
    """Take back a cut and any after it, with their rounds, as long as none has a result."""
    tournament = access.lock_open_as_owner(db, caller, tournament_id)
    undone = [each for each in queries.cuts_of(db, tournament.id) if each.stage >= stage]
    if not undone or undone[0].stage != stage:
        raise NotFound(gettext("This tournament has no cut %(stage)s.", stage=stage))
    first = undone[0].first_round
    if max(score_queries.tables_in(db, tournament.id), default=0) >= first:
        raise rounds.RoundHasResults(
            gettext("The rounds after this cut have results. Void those first.")
        )
    if adjustment_queries.last_round(db, tournament.id) >= first:
        detail = gettext("The rounds after this cut have adjustments. Take those back first.")
        raise rounds.RoundHasResults(detail)
    for round_ in seating_queries.table_counts(db, tournament.id):
        if round_ >= first:
            seating_queries.remove(db, tournament.id, round_)
    round_queries.remove_overrides(db, tournament.id, first)
    for each in undone:
        queries.remove_cut(db, tournament.id, each.stage)
    # A disqualification in a round that is gone now comes before any new cut.
    for entry in entrant_queries.with_absences(db, tournament.id):
        if (entry.disqualified_in or 0) >= first:
            entrant_queries.save(db, tournament.id, replace(entry, disqualified_in=first - 1))
    _set_rounds(db, tournament, undone[0].rounds_before)
    audit.record(db, caller, tournament.id, "cut_undone", reason, stage=stage)


def read(db: Connection, reader: Caller, tournament: Tournament) -> list[CutView]:
    cuts, drifts = queries.cuts_of(db, tournament.id), drift.by_stage(db, tournament)
    ids = chain(*(chain(c.player_ids, c.replaced.values(), *drifts[c.stage]) for c in cuts))
    shown = display_names.by_id(db, tournament, reader, ids)
    scorings = stages.scorings(tournament, cuts)

    def view(made: Cut) -> CutView:
        now_in, now_out, now_tied = ([shown[p] for p in ids] for ids in drifts[made.stage])
        return CutView(
            stage=made.stage,
            first_round=made.first_round,
            created_at=made.created_at,
            method=made.method,
            ties=made.ties,
            settings=scorings[made.stage],
            scoring_before=scorings[made.stage - 1],
            players=[shown[player] for player in made.player_ids],
            substitutions=[
                SubstitutionView(shown[first], shown[now]) for now, first in made.replaced.items()
            ],
            now_in=now_in,
            now_out=now_out,
            now_tied=now_tied,
        )

    return list(map(view, cuts))
