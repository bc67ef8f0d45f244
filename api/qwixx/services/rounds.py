"""A tournament's rounds: what each is played on, and how far it has got."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import sqlalchemy as sa

from qwixx import limits
from qwixx.problems import InvalidRequest, NotFound, Problem
from qwixx.rules import MIN_PLAYERS
from qwixx.services import access
from qwixx.services.access import Caller
from qwixx.store import disputes, entrants, results, scores, seatings, stages, tournaments
from qwixx.store.entrants import Entrant
from qwixx.store.results import Version
from qwixx.store.seatings import Tables
from qwixx.store.stages import Cut
from qwixx.store.tournaments import Override, Tournament


class RoundHasResults(Problem):
    """The change would contradict results that are in. Void or correct those first."""

    status, code = 409, "round_has_results"


class Pad(NamedTuple):
    """The ids of the layout and rule set that a round is played on."""

    layout: str
    rules: str


@dataclass(frozen=True, slots=True)
class Round:
    round: int
    layout: str
    rules: str
    stage: int
    tables_seated: int | None
    tables_in: int


@dataclass(frozen=True, slots=True)
class TableProgress:
    table: int
    status: str
    result_id: str | None = None
    warnings: tuple[str, ...] = ()
    ruled: bool = False


def last_possible(tournament: Tournament) -> int:
    return tournament.rounds or limits.ROUNDS


def existing(tournament: Tournament, round_: int) -> int:
    """For a round in an address."""
    if not 1 <= round_ <= last_possible(tournament):
        raise NotFound(f"This tournament has rounds 1 to {last_possible(tournament)}.")
    return round_


def check_exists(tournament: Tournament, round_: int, pointer: str) -> None:
    """For a round in a body."""
    try:
        existing(tournament, round_)
    except NotFound as problem:
        raise InvalidRequest.at(pointer, problem.detail) from None


def pad(db: sa.Connection, tournament: Tournament, round_: int) -> Pad:
    return _pad(tournament, tournaments.overrides(db, tournament.id).get(round_))


def _pad(tournament: Tournament, override: Override | None) -> Pad:
    if override is None:
        return Pad(tournament.layout, tournament.rules)
    return Pad(override.layout or tournament.layout, override.rules or tournament.rules)


def cut_before(cuts: list[Cut], round_: int) -> Cut | None:
    """The cut whose players the round belongs to; None for the opening rounds."""
    return next((cut for cut in reversed(cuts) if cut.first_round <= round_), None)


def last_in_use(db: sa.Connection, tournament: Tournament) -> int:
    """The last round that is seated or has a result, or 0."""
    return max([0, *seatings.table_counts(db, tournament.id), *scores.tables_in(db, tournament.id)])


def described(db: sa.Connection, tournament: Tournament, only: int | None = None) -> list[Round]:
    """All rounds, or `only` one. An open-ended tournament has those in use and the next."""
    overrides = tournaments.overrides(db, tournament.id)
    seated = seatings.table_counts(db, tournament.id)
    played = scores.tables_in(db, tournament.id)
    cuts = stages.cuts_of(db, tournament.id)
    upcoming = max([0, *seated, *played]) + 1
    last = tournament.rounds or min(max([upcoming, *overrides]), limits.ROUNDS)

    def describe(number: int) -> Round:
        cut = cut_before(cuts, number)
        pad = _pad(tournament, overrides.get(number))
        return Round(
            number, *pad, cut.stage if cut else 0, seated.get(number), played.get(number, 0)
        )

    numbers = range(1, last + 1) if only is None else [existing(tournament, only)]
    return [describe(number) for number in numbers]


def awaited(
    db: sa.Connection, tournament: Tournament, field: Iterable[Entrant], **equal: Any
) -> dict[int, Tables]:
    """By round, the seated tables that are still to play, each with those who are there.

    A table that fewer than two players are left at never will.
    """
    by_id = {entrant.player_id: entrant for entrant in field}
    return {
        round_: {
            table: there
            for table, seated in tables.items()
            if len(there := tuple(p for p in seated if by_id[p].plays_in(round_))) >= MIN_PLAYERS
        }
        for round_, tables in seatings.without_result(db, tournament.id, **equal).items()
    }


def progress(db: sa.Connection, tournament: Tournament, round_: int) -> list[TableProgress]:
    field = entrants.every(db, tournament.id)
    missing = awaited(db, tournament, field, round=existing(tournament, round_)).get(round_, {})
    disputed = {dispute.result_id for dispute in disputes.of(db, tournament.id, "open")}
    tables = {table: TableProgress(table, "missing") for table in missing}
    for result in results.current(db, tournament.id, round_):
        tables[result.table_number] = _progress(result, result.result_id in disputed)
    return [tables[table] for table in sorted(tables)]


def _progress(result: Version, disputed: bool) -> TableProgress:
    status = "disputed" if disputed else "confirmed" if result.confirmed_at else "unconfirmed"
    codes = tuple(dict.fromkeys(warning["code"] for warning in result.verdict["warnings"]))
    return TableProgress(result.table_number, status, result.result_id, codes, bool(result.ruling))


def change(
    db: sa.Connection, caller: Caller, tournament_id: str, round_: int, **wanted: str | None
) -> Round:
    """Set the round's `layout` or `rules`. None goes back to the tournament's."""
    tournament = access.to_change(db, caller, tournament_id)
    override(db, tournament, existing(tournament, round_), **wanted)
    if wanted:
        access.log(db, caller, tournament.id, "round_changed", None, round=round_, **wanted)
    return described(db, tournament, round_)[0]


def override(db: sa.Connection, tournament: Tournament, round_: int, **wanted: str | None) -> None:
    before = tournaments.overrides(db, tournament.id).get(round_, Override(round_))
    after = replace(before, **wanted)  # type: ignore[arg-type]
    changed = _pad(tournament, after) != _pad(tournament, before)
    if changed and round_ in scores.tables_in(db, tournament.id):
        raise RoundHasResults(f"Round {round_} has results that were judged as it is set now.")
    tournaments.set_override(db, tournament.id, after)


def pin_played(db: sa.Connection, tournament: Tournament) -> None:
    """Before the defaults change: a played round's corrections are judged as its results were."""
    for round_ in scores.tables_in(db, tournament.id):
        tournaments.set_override(db, tournament.id, Override(round_, *pad(db, tournament, round_)))


def check_count(db: sa.Connection, tournament: Tournament, count: int) -> None:
    starts = [cut.first_round for cut in stages.cuts_of(db, tournament.id)]
    if count < (last := max([last_in_use(db, tournament), *starts])):
        raise InvalidRequest.at("/rounds", f"Must be at least {last}: that round is in use.")
