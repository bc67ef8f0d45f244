"""Which rounds exist, and the layout and rule set of each."""

from collections.abc import Iterable, Sequence

from qwixx.accounts.audit import service as audit
from qwixx.accounts.model import Caller
from qwixx.database import Connection
from qwixx.languages import gettext, gettext_noop, translate
from qwixx.patches import Patch
from qwixx.problems import InvalidRequest, NotFound, Problem
from qwixx.tournaments import access
from qwixx.tournaments.adjustments import queries as adjustment_queries
from qwixx.tournaments.cuts import queries as cut_queries
from qwixx.tournaments.cuts.model import Cut
from qwixx.tournaments.model import Tournament, TournamentSettings
from qwixx.tournaments.results.queries import results as result_queries
from qwixx.tournaments.results.queries import scores as score_queries
from qwixx.tournaments.rounds import queries
from qwixx.tournaments.rounds.model import Override, RoundRules
from qwixx.tournaments.seating import queries as seating_queries

_HAS_RESULTS = gettext_noop(
    "Round %(round)s would be dropped, but it has results. Void them first."
)
_FOLLOWS_CUT = gettext_noop(
    "Round %(round)s would be dropped, but it follows a cut. Undo the cut first."
)
_IS_SEATED = gettext_noop(
    "Round %(round)s would be dropped, but it is seated. Remove its seating first."
)
_HAS_ADJUSTMENT = gettext_noop(
    "Round %(round)s would be dropped, but it has an adjustment. Take that back first."
)


class RoundHasResults(Problem):
    """The change would contradict results that are in. Void or correct those first."""

    status, code = 409, "round_has_results"


def existing(tournament: TournamentSettings, round_: int) -> int:
    """Return a round that the caller asks for, or refuse it as not found."""
    if tournament.is_ladder:
        raise NotFound(gettext("A ladder has no rounds."))
    if not 1 <= round_ <= tournament.last_round:
        raise NotFound(
            gettext("This tournament has rounds 1 to %(last)s.", last=tournament.last_round)
        )
    return round_


def check_exists(tournament: TournamentSettings, round_: int, field: str) -> None:
    """Refuse the value in `field` if it is a round that the tournament does not have."""
    try:
        existing(tournament, round_)
    except NotFound as problem:
        raise InvalidRequest.at(field, problem.detail) from None


def rules_of(db: Connection, tournament: Tournament, round_: int) -> RoundRules:
    return overridden(tournament, queries.overrides(db, tournament.id).get(round_))


def overridden(tournament: TournamentSettings, override: Override | None) -> RoundRules:
    if override is None:
        return RoundRules(tournament.layout, tournament.rules)
    return RoundRules(override.layout or tournament.layout, override.rules or tournament.rules)


def cut_before(cuts: Sequence[Cut], round_: int) -> Cut | None:
    """Find the cut whose players the round belongs to. The opening rounds have none."""
    return next((cut for cut in reversed(cuts) if cut.first_round <= round_), None)


def missed_cut(cuts: Sequence[Cut], round_: int, player_id: str | None) -> bool:
    """Tell whether a cut keeps this player out of the round."""
    cut = cut_before(cuts, round_)
    return cut is not None and player_id not in cut.qualified


def last_in_use(db: Connection, tournament: Tournament, *, with_void: bool = False) -> int:
    """Find the last round that has a seating, a result or an adjustment, or follows a cut. Or 0.

    `with_void` lets a void result keep its round too, as a correction can bring it back.
    """
    last = max(_last_uses(db, tournament).values())
    return max(last, result_queries.last_round(db, tournament.id)) if with_void else last


def check_none_in_use_after(db: Connection, tournament: Tournament, last: int, field: str) -> None:
    """Refuse the value in `field`, which makes this round the last, if a later one is in use."""
    refusal, round_ = max(_last_uses(db, tournament).items(), key=lambda item: item[1])
    if round_ > last:
        raise InvalidRequest.at(field, translate(refusal, round=round_))


def _last_uses(db: Connection, tournament: Tournament) -> dict[str, int]:
    """Find the last round in each kind of use, by the refusal to drop such a round."""
    uses: dict[str, Iterable[int]] = {
        _HAS_RESULTS: score_queries.tables_in(db, tournament.id),
        _FOLLOWS_CUT: [cut.first_round for cut in cut_queries.cuts_of(db, tournament.id)],
        _IS_SEATED: seating_queries.table_counts(db, tournament.id),
        _HAS_ADJUSTMENT: [adjustment_queries.last_round(db, tournament.id)],
    }
    return {use: max(numbers, default=0) for use, numbers in uses.items()}


def forget_dropped(db: Connection, before: Tournament, after: Tournament) -> None:
    """Remove the layouts and rule sets of dropped rounds, so that no later round inherits one."""
    queries.remove_overrides(db, before.id, min(before.last_round, after.last_round) + 1)


def change(
    db: Connection, caller: Caller, tournament_id: str, round_: int, patch: Patch[Override]
) -> Tournament:
    """Set the round's `layout` or `rules`. None goes back to the tournament's."""
    tournament = access.lock_open_as_owner(db, caller, tournament_id)
    override(db, tournament, existing(tournament, round_), patch)
    if patch.values:
        audit.record(db, caller, tournament.id, "round_changed", None, round=round_, **patch.values)
    return tournament


def override(db: Connection, tournament: Tournament, round_: int, patch: Patch[Override]) -> None:
    before = queries.overrides(db, tournament.id).get(round_, Override(round_))
    after = patch.applied_to(before)
    changed = overridden(tournament, after) != overridden(tournament, before)
    if changed and round_ in score_queries.tables_in(db, tournament.id):
        raise RoundHasResults(
            gettext("Round %(round)s has results that were judged as it is set now.", round=round_)
        )
    queries.set_override(db, tournament.id, after)


def pin_played(db: Connection, tournament: Tournament) -> None:
    """Fix the played rounds' layout and rule set, before the tournament's own are changed.

    A correction is then judged as the result was.
    """
    for round_ in score_queries.tables_in(db, tournament.id):
        queries.set_override(db, tournament.id, Override(round_, *rules_of(db, tournament, round_)))
