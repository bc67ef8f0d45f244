"""How a cut would go on today's results. A cut stands as it was made, so a change only warns."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from qwixx import competition
from qwixx.accounts.model import Caller
from qwixx.database import Connection
from qwixx.judging.findings import CUT_CHANGED, OWN_MESSAGES
from qwixx.tournaments.cuts import queries
from qwixx.tournaments.cuts.model import Cut, CutDrift
from qwixx.tournaments.entrants import queries as entrant_queries
from qwixx.tournaments.entrants.model import Entrant
from qwixx.tournaments.model import Tournament
from qwixx.tournaments.results.model import ResultFinding
from qwixx.tournaments.standings import service as standings


def by_stage(db: Connection, tournament: Tournament) -> dict[int, CutDrift]:
    cuts = queries.cuts_of(db, tournament.id)
    if not cuts:
        return {}
    field = entrant_queries.every(db, tournament.id)
    event = standings.event(db, tournament, field)
    return {each.stage: _drift(event, field, each) for each in cuts}


def warnings_since(
    db: Connection, tournament: Tournament, before: Mapping[int, CutDrift]
) -> list[ResultFinding]:
    """Warn of each cut that a change, made since `before` was read, has put in doubt."""
    drifts = by_stage(db, tournament) if before else {}
    return [
        _warning(stage, now) for stage, now in drifts.items() if any(now) and now != before[stage]
    ]


def warnings_if_late(
    db: Connection, caller: Caller, tournament: Tournament, round_: int
) -> list[ResultFinding]:
    """Warn if a new result is in a round before a cut, and that cut would now go differently."""
    cuts = queries.cuts_of(db, tournament.id)
    stage = next((each.stage for each in cuts if each.first_round > round_), None)
    if stage is None or not tournament.shows_scores_to(caller):
        return []
    now = by_stage(db, tournament)[stage]
    return [_warning(stage, now)] if any(now) else []


def withdrawn_before(field: Sequence[Entrant], round_: int) -> set[str]:
    return {entrant.player_id for entrant in field if entrant.has_left_before(round_)}


def _drift(event: competition.Event, field: Sequence[Entrant], made: Cut) -> CutDrift:
    if made.method == "manual":
        return CutDrift([], [], [])
    # What happened to a finalist afterwards does not change that they made the cut.
    through = {made.replaced.get(player, player) for player in made.player_ids}
    last = made.first_round - 1
    now = competition.cut(
        replace(event, disqualified=set(event.disqualified) - through),
        max(len(through), 2),
        withdrawn=withdrawn_before(field, made.first_round) - through,
        after_round=last,
        winners_of=last if made.method == "table-winners" else None,
    )
    accounted_for = through | made.qualified
    out = through.difference(now.players, now.tie)
    return CutDrift(
        [player for player in now.players if player not in accounted_for],
        [player for player in made.player_ids if player in out],
        list(now.tie),
    )


def _warning(stage: int, now: CutDrift) -> ResultFinding:
    message = OWN_MESSAGES[CUT_CHANGED]
    return ResultFinding(CUT_CHANGED, message, "", {"stage": stage, **now._asdict()})
