"""Standings, always computed from the current results."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from qwixx import competition
from qwixx.accounts.model import Caller
from qwixx.database import Connection
from qwixx.paging import Page, Window
from qwixx.players import display_names
from qwixx.rest.schemas.fields import rounded
from qwixx.tournaments.adjustments import queries as adjustment_queries
from qwixx.tournaments.cuts import queries as cut_queries
from qwixx.tournaments.entrants import queries as entrant_queries
from qwixx.tournaments.entrants.model import Entrant
from qwixx.tournaments.model import Tournament
from qwixx.tournaments.results.queries import scores as score_queries
from qwixx.tournaments.rounds import progress
from qwixx.tournaments.seating import queries as seating_queries


def event(db: Connection, tournament: Tournament, field: Sequence[Entrant]) -> competition.Event:
    """Everything that the tournament's ranking rests on. `field` is all its entrants."""
    return competition.Event(
        players=[entrant.player_id for entrant in field],
        results=score_queries.games(db, tournament.id),
        scoring=tournament.ranking(),
        disqualified={entrant.player_id for entrant in field if entrant.disqualified},
        adjustments=[
            competition.Adjustment(each.player_id, each.amount, each.round)
            for each in adjustment_queries.every(db, tournament.id)
        ],
        stages=[
            competition.Stage(cut.first_round, cut.player_ids)
            for cut in cut_queries.cuts_of(db, tournament.id)
        ],
        roll_offs=cut_queries.roll_offs_of(db, tournament.id),
    )


def read(
    db: Connection,
    reader: Caller,
    tournament: Tournament,
    *,
    after_round: int | None = None,
    window: Window | None = None,
) -> Page[dict[str, Any]]:
    """Rows as StandingSchema dumps them: one page or, without a window, all."""
    field = {entrant.player_id: entrant for entrant in entrant_queries.every(db, tournament.id)}
    facts = event(db, tournament, list(field.values()))
    ranked = competition.standings(facts, after_round=after_round)
    page = window.slice(ranked) if window else Page(ranked, None)
    begun = sorted({result.round for result in facts.results})
    calendar = _Calendar(
        [round_ for round_ in begun if after_round is None or round_ <= after_round],
        [stage.first_round for stage in facts.stages],
        _seats_awaited(db, tournament, field.values()),
        progress.free_seating_round(
            tournament, seating_queries.table_counts(db, tournament.id), begun
        ),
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
    db: Connection, tournament: Tournament, field: Iterable[Entrant]
) -> dict[tuple[int, str], int]:
    """For a round and a player, the table whose result is still to come."""
    awaited = progress.awaited(db, tournament, field)
    return {
        (round_, player_id): table
        for round_, tables in awaited.items()
        for table, there in tables.items()
        for player_id in there
    }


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
