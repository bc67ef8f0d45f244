"""Standings, always computed from the current results, and adjustments to them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import sqlalchemy as sa

from qwixx import competition, limits
from qwixx.paging import Page, Window
from qwixx.problems import InvalidRequest, LimitReached, NotFound
from qwixx.schemas.fields import rounded
from qwixx.services import access, display_names, entrants, rounds
from qwixx.services.access import Caller
from qwixx.store import entrants as stored_entrants
from qwixx.store import scores, seatings, stages
from qwixx.store.entrants import Entrant
from qwixx.store.scores import Adjustment
from qwixx.store.tournaments import Tournament


def event(db: sa.Connection, tournament: Tournament, field: Sequence[Entrant]) -> competition.Event:
    """Everything that the tournament's ranking rests on. `field` is all its entrants."""
    return competition.Event(
        players=[entrant.player_id for entrant in field],
        results=scores.games(db, tournament.id),
        scoring=tournament.ranking(),
        disqualified={entrant.player_id for entrant in field if entrant.disqualified},
        adjustments=[
            competition.Adjustment(each.player_id, each.amount, each.round)
            for each in scores.adjustments_of(db, tournament.id)
        ],
        stages=[
            competition.Stage(cut.first_round, cut.player_ids)
            for cut in stages.cuts_of(db, tournament.id)
        ],
        roll_offs=stages.roll_offs_of(db, tournament.id),
    )


def read(
    db: sa.Connection,
    reader: Caller,
    tournament: Tournament,
    *,
    after_round: int | None = None,
    window: Window | None = None,
) -> Page[dict[str, Any]]:
    """Rows as StandingSchema dumps them: one page or, without a window, all."""
    field = {entrant.player_id: entrant for entrant in stored_entrants.every(db, tournament.id)}
    facts = event(db, tournament, list(field.values()))
    ranked = competition.standings(facts, after_round=after_round)
    page = window.slice(ranked) if window else Page(ranked, None)
    begun = sorted({result.round for result in facts.results})
    calendar = _Calendar(
        [round_ for round_ in begun if after_round is None or round_ <= after_round],
        [stage.first_round for stage in facts.stages],
        _seats_awaited(db, tournament, field.values()),
        _round_in_play(db, tournament, begun),
    )

    def row(standing: competition.Standing) -> dict[str, Any]:
        entrant = field[standing.player]
        return standing._asdict() | {
            "player": display_names.within(tournament, reader, entrant),
            "number": entrant.number,
            "status": entrant.status,
            "results": calendar.of(standing, entrant),
        }

    return Page([row(standing) for standing in page.items], page.next)


def _seats_awaited(
    db: sa.Connection, tournament: Tournament, field: Iterable[Entrant]
) -> dict[tuple[int, str], int]:
    """For a round and a player, the table whose result is still to come."""
    awaited = rounds.awaited(db, tournament, field) if tournament.state == "open" else {}
    return {
        (round_, player_id): table
        for round_, tables in awaited.items()
        for table, there in tables.items()
        for player_id in there
    }


def _round_in_play(db: sa.Connection, tournament: Tournament, begun: list[int]) -> int | None:
    """The latest round, if it is not seated: nothing says who is still to come in it."""
    if begun and tournament.state == "open" and not seatings.draw(db, tournament.id, begun[-1]):
        return begun[-1]
    return None


@dataclass(frozen=True, slots=True)
class _Calendar:
    """Says what became of a player in each round that has begun."""

    rounds: list[int]
    stage_starts: list[int]
    awaited: Mapping[tuple[int, str], int]
    in_play: int | None

    def of(self, standing: competition.Standing, entrant: Entrant) -> list[dict[str, Any]]:
        played = {
            game.round: game._asdict() | {"status": "played", "points": rounded(game.points)}
            for game in standing.results
        }
        return [played.get(r) or self._missed(r, standing.stage, entrant) for r in self.rounds]

    def _missed(self, round_: int, stage: int, entrant: Entrant) -> dict[str, Any]:
        table = self.awaited.get((round_, entrant.player_id))
        if any(start <= round_ for start in self.stage_starts[stage:]):
            status = "eliminated"
        elif table or (round_ == self.in_play and entrant.plays_in(round_)):
            status = "pending"
        else:
            status = "absent"
        blank = dict.fromkeys(competition.RoundResult._fields)
        return blank | {"round": round_, "table": table, "status": status}


def adjust(
    db: sa.Connection,
    caller: Caller,
    tournament_id: str,
    player_id: str,
    amount: float,
    reason: str,
    round: int | None = None,
) -> Adjustment:
    tournament = access.to_change(db, caller, tournament_id)
    entrants.check_all_entered(db, tournament, {"/player_id": player_id})
    if len(scores.adjustments_of(db, tournament.id)) >= limits.ADJUSTMENTS:
        raise LimitReached(f"A tournament takes at most {limits.ADJUSTMENTS:,} adjustments.")
    round = _first_round_counted(db, tournament, player_id, round)
    whose = {"player_id": player_id, "round": round}
    adjustment = scores.add_adjustment(
        db, tournament_id=tournament.id, amount=Fraction(str(amount)), reason=reason, **whose
    )
    entry = {"adjustment_id": adjustment.id, "amount": amount, **whose}
    access.log(db, caller, tournament.id, "adjustment_added", reason, **entry)
    return adjustment


def _first_round_counted(
    db: sa.Connection, tournament: Tournament, player_id: str, wanted: int | None
) -> int | None:
    """An adjustment must land in a stage that ranks its player, or it would count for nothing."""
    cuts = stages.cuts_of(db, tournament.id)
    if wanted is None:
        return max((cut.first_round for cut in cuts if player_id in cut.player_ids), default=None)
    rounds.check_exists(tournament, wanted, "/round")
    cut = rounds.cut_before(cuts, wanted)
    if cut and player_id not in cut.player_ids:
        raise InvalidRequest.at("/round", f"This player did not make the cut for round {wanted}.")
    return wanted


def remove_adjustment(
    db: sa.Connection, caller: Caller, tournament_id: str, adjustment_id: str, reason: str
) -> None:
    tournament = access.to_change(db, caller, tournament_id)
    if scores.remove_adjustment(db, tournament.id, adjustment_id) is None:
        raise NotFound(f"This tournament has no adjustment {adjustment_id}.")
    access.log(db, caller, tournament.id, "adjustment_removed", reason, adjustment_id=adjustment_id)
