"""Seating a round, changing that, and the pairs to keep apart."""

import secrets
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace

from qwixx import competition
from qwixx.accounts.audit import service as audit
from qwixx.accounts.model import Caller
from qwixx.database import Connection
from qwixx.database.tables.base import now
from qwixx.languages import gettext
from qwixx.players import display_names
from qwixx.problems import InvalidRequest, NotFound, Problem
from qwixx.tournaments import access
from qwixx.tournaments.entrants import service as entrants
from qwixx.tournaments.model import Tournament
from qwixx.tournaments.rounds import service as rounds
from qwixx.tournaments.seating import planning, queries
from qwixx.tournaments.seating.model import (
    LARGEST_SEED,
    Draw,
    SeatedTable,
    SeatingRequest,
    SeatingView,
    Tables,
)
from qwixx.tournaments.seating.schedule import StageSchedule
from qwixx.tournaments.unfinished import service as unfinished

# How often a round is planned with no lock held, while what it is planned from keeps changing.
_MOST_PLANS = 3


class AlreadySeated(Problem):
    """The round is seated. To seat it again, send `replace: true`."""

    status, code = 409, "already_seated"


@dataclass(frozen=True, slots=True)
class Proposal:
    """Tables by round, not yet stored, and what they were planned from."""

    request: SeatingRequest
    seed: int
    revision: int
    situation: planning.Situation
    plan: dict[int, competition.Seating]


def propose(
    reading: Callable[[], AbstractContextManager[Connection]],
    caller: Caller,
    tournament_id: str,
    round_: int,
    request: SeatingRequest,
) -> Proposal:
    """Plan a round's tables with no connection held, and again if an entry or the like comes."""
    seed = secrets.randbelow(LARGEST_SEED) if request.seed is None else request.seed
    made: list[Proposal] = []
    while len(made) < _MOST_PLANS:
        with reading() as db:
            tournament = access.require_open(access.read_as_owner(db, caller, tournament_id))
            if made and made[-1].revision == tournament.revision:
                break
            situation = _situation(db, tournament, round_, request)
        if made and made[-1].situation == situation:
            return replace(made[-1], revision=tournament.revision)
        plan = planning.plan(situation, request, seed)
        made.append(Proposal(request, seed, tournament.revision, situation, plan))
    return made[-1]


def _situation(
    db: Connection, tournament: Tournament, round_: int, request: SeatingRequest
) -> planning.Situation:
    schedule = StageSchedule.around(db, tournament, rounds.existing(tournament, round_))
    if round_ in schedule.seated and not request.replace:
        raise AlreadySeated(
            gettext(
                "Round %(round)s is seated already. Replace or remove that seating.", round=round_
            )
        )
    if round_ in schedule.played and request.method != "manual":
        raise rounds.RoundHasResults(
            gettext(
                "Round %(round)s has results, so it can be seated only by hand. If they belong to"
                " another round, correct them first.",
                round=round_,
            )
        )
    return planning.situation(db, tournament, schedule, round_, request)


def seat(db: Connection, caller: Caller, tournament_id: str, proposal: Proposal) -> SeatingView:
    """Store a proposal, or a new plan if what it was planned from has changed since."""
    tournament = access.lock_open_as_owner(db, caller, tournament_id)
    request, seed = proposal.request, proposal.seed
    situation, plan, round_ = proposal.situation, proposal.plan, proposal.situation.round
    # Taking the lock has raised the revision by one.
    if tournament.revision > proposal.revision + 1:
        situation = _situation(db, tournament, round_, request)
    # The last resort, since yet another try without the lock could be overtaken too.
    if situation != proposal.situation:
        plan = planning.plan(situation, request, seed)
    schedule = situation.schedule
    # Of the later rounds, those that were seated for another field are seated again with it.
    ahead = {later: seating for later, seating in plan.items() if later != round_}
    reseated = [round_, *(later for later in ahead if later in schedule.seated)]
    used_seed = seed if request.uses_seed else None
    for each in reseated:
        tables = dict(enumerate(plan[each], 1))
        _check_played_tables_stay(schedule, each, tables)
        queries.remove(db, tournament.id, each)
        queries.add(db, tournament.id, Draw(each, request.method, used_seed, now()), tables, ahead)
    audit.record(
        db,
        caller,
        tournament.id,
        "round_seated",
        rounds=reseated,
        method=request.method,
        seed=used_seed,
    )
    seating = read(db, caller, tournament, round_)
    if not request.uses_standings:
        return seating
    return replace(seating, warnings=unfinished.before_seating(db, caller, tournament, round_))


def swap(
    db: Connection, caller: Caller, tournament_id: str, round_: int, player_ids: Sequence[str]
) -> Tournament:
    tournament = access.lock_open_as_owner(db, caller, tournament_id)
    _draw(db, tournament, round_)
    schedule = StageSchedule.around(db, tournament, round_)
    try:
        swapped = competition.swap_players(schedule.met()[round_], *player_ids)
    except ValueError as error:
        raise InvalidRequest.at("player_ids", str(error)) from None
    tables = dict(enumerate(swapped, 1))
    _check_played_tables_stay(schedule, round_, tables)
    queries.rearrange(db, tournament.id, round_, tables)
    audit.record(db, caller, tournament.id, "players_swapped", round=round_, player_ids=player_ids)
    return tournament


def unseat(db: Connection, caller: Caller, tournament_id: str, round_: int) -> None:
    tournament = access.lock_open_as_owner(db, caller, tournament_id)
    _draw(db, tournament, round_)
    _check_played_tables_stay(StageSchedule.around(db, tournament, round_), round_, {})
    queries.remove(db, tournament.id, round_)
    audit.record(db, caller, tournament.id, "round_unseated", round=round_)


def keep_apart(db: Connection, caller: Caller, tournament_id: str, pairs: list[list[str]]) -> None:
    tournament = access.lock_open_as_owner(db, caller, tournament_id)
    if pairs and tournament.is_ladder:
        raise InvalidRequest.at("pairs", gettext("A ladder has no seating."))
    named = [(("pairs", i, j), p) for i, pair in enumerate(pairs) for j, p in enumerate(pair)]
    entrants.check_all_entered(db, tournament, named)
    queries.set_pairs_apart(db, tournament.id, pairs)
    audit.record(db, caller, tournament.id, "keep_apart_changed", pairs=pairs)


def read(db: Connection, caller: Caller, tournament: Tournament, round_: int) -> SeatingView:
    draw = _draw(db, tournament, round_)
    schedule = StageSchedule.around(db, tournament, round_)
    met = schedule.met()
    earlier = [seating for number, seating in met.items() if number < round_]
    # Who is not to sit with whom is the organizer's business.
    apart = queries.pairs_apart(db, tournament.id) if caller.runs(tournament) else []
    shown = {e.id: display_names.within(tournament, caller, e) for e in schedule.field.values()}
    displaced = schedule.not_at_fixed_table(round_) if caller.works_at(tournament) else []

    def table(number: int, player_ids: Sequence[str]) -> SeatedTable:
        return SeatedTable(number, [shown[player_id] for player_id in player_ids])

    def meetings(found: Sequence[competition.Meeting]) -> list[SeatedTable]:
        return [table(meeting.table_index + 1, meeting.players) for meeting in found]

    return SeatingView(
        round=round_,
        method=draw.method,
        seed=draw.seed,
        created_at=draw.created_at,
        tables=[table(*seated) for seated in schedule.seated[round_].items()],
        repeats=meetings(competition.repeats([met[round_]], earlier)),
        not_kept_apart=meetings(competition.not_kept_apart([met[round_]], apart)),
        unseated=[shown[player_id] for player_id in schedule.unseated(round_)],
        absent=[shown[player_id] for player_id in schedule.seated_but_absent(round_)],
        not_at_fixed_table=[shown[player_id] for player_id in displaced],
    )


def _draw(db: Connection, tournament: Tournament, round_: int) -> Draw:
    draw = queries.draw(db, tournament.id, round_)
    if draw is None:
        if tournament.is_ladder:
            raise NotFound(gettext("A ladder has no seating."))
        raise NotFound(gettext("Round %(round)s is not seated.", round=round_))
    return draw


def _check_played_tables_stay(schedule: StageSchedule, round_: int, tables: Tables) -> None:
    seated = schedule.seated.get(round_, {})
    for number, played in schedule.played.get(round_, {}).items():
        # The two differ where the table played without someone who was absent.
        if set(tables.get(number, ())) not in (set(played), set(seated.get(number, played))):
            raise rounds.RoundHasResults(
                gettext(
                    "Table %(table)s of round %(round)s has a result, so its players must stay. "
                    "If others played there, void the result first.",
                    table=number,
                    round=round_,
                )
            )
