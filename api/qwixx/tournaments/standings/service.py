"""Standings, always computed from the current results."""

from collections.abc import Sequence

from qwixx import competition
from qwixx.accounts.model import Caller
from qwixx.database import Connection
from qwixx.paging import Page, Window
from qwixx.players import display_names
from qwixx.tournaments.adjustments import queries as adjustment_queries
from qwixx.tournaments.cuts import queries as cut_queries
from qwixx.tournaments.entrants import queries as entrant_queries
from qwixx.tournaments.entrants.model import Entrant
from qwixx.tournaments.model import Tournament
from qwixx.tournaments.results.queries import scores as score_queries
from qwixx.tournaments.standings import reasons, round_by_round
from qwixx.tournaments.standings.model import StandingRow


def event(db: Connection, tournament: Tournament, field: Sequence[Entrant]) -> competition.Event:
    """Read everything that the tournament's ranking rests on. `field` is all its entrants."""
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
) -> Page[StandingRow]:
    """Compute the standings: one page of them or, without a window, every row."""
    field = entrant_queries.by_id(db, tournament.id)
    facts = event(db, tournament, list(field.values()))
    ranked = competition.standings(facts, after_round=after_round)
    rounds = round_by_round.read(db, tournament, facts, field.values(), after_round)
    metrics = facts.scoring.metrics

    def row(index: int) -> StandingRow:
        standing = ranked[index]
        entrant = field[standing.player]
        return StandingRow(
            rank=standing.rank,
            tied=standing.tied,
            player=display_names.within(tournament, reader, entrant),
            number=entrant.number,
            status=entrant.status,
            stage=standing.stage,
            figures=standing.figures,
            decided_by=standing.decided_by,
            reason=reasons.explain(standing, ranked[index - 1] if index else None, metrics),
            results=rounds.of(standing, entrant),
        )

    indexes = range(len(ranked))
    page = window.slice(indexes) if window else Page(list(indexes), None)
    return Page([row(index) for index in page.items], page.next)
