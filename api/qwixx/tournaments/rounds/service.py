"""Which rounds exist, and the layout and rule set of each."""

from dataclasses import replace

from qwixx import limits
from qwixx.accounts.audit import service as audit
from qwixx.accounts.model import Caller
from qwixx.database import Connection
from qwixx.patches import Patch
from qwixx.problems import InvalidRequest, NotFound, Problem
from qwixx.tournaments import access
from qwixx.tournaments.cuts import queries as cut_queries
from qwixx.tournaments.cuts.model import Cut
from qwixx.tournaments.model import Tournament
from qwixx.tournaments.results.queries import scores as score_queries
from qwixx.tournaments.rounds import queries
from qwixx.tournaments.rounds.model import Override, RoundRules
from qwixx.tournaments.seating import queries as seating_queries


class RoundHasResults(Problem):
    """The change would contradict results that are in. Void or correct those first."""

    status, code = 409, "round_has_results"


def last_possible(tournament: Tournament) -> int:
    return tournament.rounds or limits.ROUNDS


def existing(tournament: Tournament, round_: int) -> int:
    """For a round in an address."""
    if not 1 <= round_ <= last_possible(tournament):
        raise NotFound(f"This tournament has rounds 1 to {last_possible(tournament)}.")
    return round_


def check_exists(tournament: Tournament, round_: int, field: str) -> None:
    """For a round in a body."""
    try:
        existing(tournament, round_)
    except NotFound as problem:
        raise InvalidRequest.at(field, problem.detail) from None


def rules_of(db: Connection, tournament: Tournament, round_: int) -> RoundRules:
    return overridden(tournament, queries.overrides(db, tournament.id).get(round_))


def overridden(tournament: Tournament, override: Override | None) -> RoundRules:
    if override is None:
        return RoundRules(tournament.layout, tournament.rules)
    return RoundRules(override.layout or tournament.layout, override.rules or tournament.rules)


def cut_before(cuts: list[Cut], round_: int) -> Cut | None:
    """The cut whose players the round belongs to; None for the opening rounds."""
    return next((cut for cut in reversed(cuts) if cut.first_round <= round_), None)


def last_in_use(db: Connection, tournament: Tournament) -> int:
    """The last round that is seated or has a result, or 0."""
    return max(
        [
            0,
            *seating_queries.table_counts(db, tournament.id),
            *score_queries.tables_in(db, tournament.id),
        ]
    )


def change(
    db: Connection, caller: Caller, tournament_id: str, round_: int, patch: Patch[Override]
) -> Tournament:
    """Set the round's `layout` or `rules`. None goes back to the tournament's."""
    tournament = access.lock_open_as_owner(db, caller, tournament_id)
    wanted = patch.values
    override(db, tournament, existing(tournament, round_), **wanted)
    if wanted:
        audit.record(db, caller, tournament.id, "round_changed", None, round=round_, **wanted)
    return tournament


def override(db: Connection, tournament: Tournament, round_: int, **wanted: str | None) -> None:
    before = queries.overrides(db, tournament.id).get(round_, Override(round_))
    after = replace(before, **wanted)  # type: ignore[arg-type]
    changed = overridden(tournament, after) != overridden(tournament, before)
    if changed and round_ in score_queries.tables_in(db, tournament.id):
        raise RoundHasResults(f"Round {round_} has results that were judged as it is set now.")
    queries.set_override(db, tournament.id, after)


def pin_played(db: Connection, tournament: Tournament) -> None:
    """Before the defaults change: a played round's corrections are judged as its results were."""
    for round_ in score_queries.tables_in(db, tournament.id):
        queries.set_override(db, tournament.id, Override(round_, *rules_of(db, tournament, round_)))


def check_count(db: Connection, tournament: Tournament, count: int) -> None:
    starts = [cut.first_round for cut in cut_queries.cuts_of(db, tournament.id)]
    if count < (last := max([last_in_use(db, tournament), *starts])):
        raise InvalidRequest.at("rounds", f"Must be at least {last}: that round is in use.")
