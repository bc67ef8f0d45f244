"""Choosing a round's tables, by each of the seating methods."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain, combinations

from qwixx import competition
from qwixx.competition import Seating
from qwixx.database import Connection
from qwixx.languages import gettext, gettext_noop, translate
from qwixx.problems import Fault, InvalidRequest, Problem
from qwixx.tournaments.entrants import queries as entrant_queries
from qwixx.tournaments.model import Tournament
from qwixx.tournaments.seating import queries
from qwixx.tournaments.seating.model import SeatingRequest
from qwixx.tournaments.seating.schedule import StageSchedule
from qwixx.tournaments.standings import service as standings

_MOST_ROUNDS_PLANNED = 50
_MOST_ROUNDS_GUESSED = 8
_FAULTS = {
    "bad_table_size": gettext_noop("A table seats 2 to 5 players."),
    "not_playing": gettext_noop("%(name)s is not playing in this round."),
    "seated_twice": gettext_noop("%(name)s is seated twice."),
    "not_seated": gettext_noop("%(name)s has no seat. Seat them, or let them sit this round out."),
}


class TooFewPlayers(Problem):
    """Fewer than two players are there to play."""

    status, code = 409, "too_few_players"


@dataclass(frozen=True, slots=True)
class Situation:
    """All that is stored and that a round's plan depends on. Equal situations get equal plans."""

    round: int
    schedule: StageSchedule
    table_size: int
    open_ended: bool
    # Player ids, best first. Read only for seating by standings.
    ranking: Sequence[str]
    pairs_apart: Sequence[tuple[str, str]]
    drafts: dict[int, Seating]
    # The later rounds that may be planned along with this one.
    plannable: Sequence[int]


def situation(
    db: Connection,
    tournament: Tournament,
    schedule: StageSchedule,
    round_: int,
    request: SeatingRequest,
) -> Situation:
    ranking = []
    if request.uses_standings:
        event = standings.event(db, tournament, entrant_queries.every(db, tournament.id))
        ranking = [row.player for row in competition.standings(event)]
    # Tables that still fit are kept, unless the organizer asks for another draw by its seed.
    afresh = request.seed is not None and round_ in schedule.seated
    later = range(round_ + 1, min(schedule.rounds.stop, round_ + _MOST_ROUNDS_PLANNED))
    # The results of an earlier round that is seated say nothing new of who has met. Without them,
    # a plan holds while they come in.
    played = {r: t for r, t in schedule.played.items() if r >= round_ or r not in schedule.seated}
    return Situation(
        round=round_,
        schedule=replace(schedule, played=played),
        table_size=request.table_size or tournament.table_size,
        open_ended=not tournament.rounds,
        ranking=ranking,
        pairs_apart=queries.pairs_apart(db, tournament.id),
        drafts={} if afresh else queries.latest_plan(db, tournament.id) | schedule.met(),
        plannable=[each for each in later if _is_to_plan(db, tournament, schedule, each)],
    )


def plan(given: Situation, request: SeatingRequest, seed: int) -> dict[int, Seating]:
    """Choose the round's tables, and those of any later rounds that were planned with it."""
    round_, schedule, size = given.round, given.schedule, given.table_size
    present = schedule.present(round_)
    if request.tables:
        return {round_: _by_hand(schedule, round_, request.tables)}
    if len(present) < 2:
        raise TooFewPlayers(
            gettext(
                "Round %(round)s needs two players, and has %(count)s.",
                round=round_,
                count=len(present),
            )
        )
    if request.method == "random":
        drawn = competition.seat_at_random(present, seed, size)
        return {round_: competition.at_fixed_tables(drawn, schedule.fixed_tables)}
    if request.uses_standings:
        return {round_: _by_standing(given, avoid_repeats=request.method == "near-standings")}
    return _with_fixed_tables(given, _avoiding_repeats(given, seed))


def _by_standing(given: Situation, *, avoid_repeats: bool) -> Seating:
    schedule, size = given.schedule, given.table_size
    rank = {player: index for index, player in enumerate(given.ranking)}
    ranked = sorted(schedule.present(given.round), key=rank.__getitem__)
    past = [seating for number, seating in schedule.met().items() if number != given.round]
    if avoid_repeats:
        seating = competition.seat_near_standing(ranked, size, past, _never_together(given))
        aversions = competition.Aversions(past, given.pairs_apart)
    else:
        seating, aversions = competition.seat_by_standing(ranked, size, past), None
    fixed = schedule.fixed_tables
    return competition.at_fixed_tables(seating, fixed, ranked=ranked, aversions=aversions)


def _never_together(given: Situation) -> list[tuple[str, str]]:
    """List the pairs to keep apart, and pair one player of each fixed table with the others'."""
    tables = len(
        competition.table_sizes(len(given.schedule.present(given.round)), given.table_size)
    )
    hosts = {n: player for player, n in given.schedule.fixed_tables.items() if n <= tables}
    return [*given.pairs_apart, *combinations(hosts.values(), 2)]


def _with_fixed_tables(given: Situation, planned: dict[int, Seating]) -> dict[int, Seating]:
    fixed = given.schedule.fixed_tables
    if not fixed:
        return planned
    past = [seating for number, seating in given.schedule.met().items() if number not in planned]
    aversions = competition.Aversions(past, given.pairs_apart)
    settled = {}
    for round_, seating in planned.items():
        settled[round_] = competition.at_fixed_tables(seating, fixed, aversions=aversions)
        aversions.add_round(settled[round_])
    return settled


def _avoiding_repeats(given: Situation, seed: int) -> dict[int, Seating]:
    round_, schedule, size = given.round, given.schedule, given.table_size
    is_announced = round_ in schedule.seated and round_ in given.drafts
    planner = competition.mend_rounds if is_announced else competition.plan_rounds

    def up_to(last: int) -> dict[int, Seating]:
        planned = [round_, *(each for each in given.plannable if each <= last)]
        found = planner(
            [schedule.present(each) for each in planned],
            past=[seating for number, seating in schedule.met().items() if number not in planned],
            keep_apart=_never_together(given),
            table_size=size,
            seed=seed,
            draft=[given.drafts.get(each, ()) for each in planned],
        )
        return dict(zip(planned, found.rounds, strict=True))

    if not given.open_ended:
        return up_to(schedule.rounds[-1])
    # Nobody knows how many rounds will follow. About as many as there are tables can be played
    # without a repeat, and planning for more would spoil the early ones.
    tables = len(competition.table_sizes(len(schedule.present(round_)), size))
    likely = schedule.rounds[: min(tables, _MOST_ROUNDS_GUESSED)][-1]
    certain = max([round_, *schedule.seated])
    guessed = up_to(max(likely, certain))
    others = [seating for number, seating in schedule.met().items() if number not in guessed]
    # A repeat now is not worth saving one in a round that may never be played.
    if likely > certain and competition.repeats([guessed[round_]], others):
        return up_to(certain)
    return guessed


def _is_to_plan(
    db: Connection, tournament: Tournament, schedule: StageSchedule, round_: int
) -> bool:
    """Tell whether to plan a later round: a seated one only if the planner seated it for others."""
    if round_ in schedule.played or len(schedule.present(round_)) < 2:
        return False
    if round_ not in schedule.seated:
        return True
    draw = queries.draw(db, tournament.id, round_)
    outdated = schedule.unseated(round_) or schedule.seated_but_absent(round_)
    return bool(outdated and draw and draw.method == "avoid-repeats")


def _by_hand(schedule: StageSchedule, round_: int, tables: list[list[str]]) -> Seating:
    # Whoever has a result in the round was there, even if they have since left. Whoever has only
    # a seat may keep it, so that a table which never plays keeps its number.
    played = chain(*schedule.played.get(round_, {}).values())
    staying = set(chain(*schedule.seated.get(round_, {}).values())).intersection(chain(*tables))
    playing = [*schedule.present(round_), *played, *staying]
    errors = []
    for code, table, player_id in competition.check_seating(tables, dict.fromkeys(playing)):
        entrant = schedule.field.get(player_id or "")
        detail = translate(_FAULTS[code], name=entrant.name if entrant else player_id)
        errors.append(Fault(("tables",) if table is None else ("tables", table), detail))
    if errors:
        raise InvalidRequest(errors)
    return tuple(map(tuple, tables))
