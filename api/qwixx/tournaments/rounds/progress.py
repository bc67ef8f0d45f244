"""How far the rounds have got, and which tables are awaited."""

from collections.abc import Iterable
from typing import Any

from qwixx import limits
from qwixx.database import Connection
from qwixx.rules import MIN_PLAYERS
from qwixx.tournaments.cuts import queries as cut_queries
from qwixx.tournaments.entrants import queries as entrant_queries
from qwixx.tournaments.entrants.model import Entrant
from qwixx.tournaments.model import Tournament
from qwixx.tournaments.results.model import ResultVersion
from qwixx.tournaments.results.queries import disputes as dispute_queries
from qwixx.tournaments.results.queries import results as result_queries
from qwixx.tournaments.results.queries import scores as score_queries
from qwixx.tournaments.rounds import queries, service
from qwixx.tournaments.rounds.model import Round, TableProgress
from qwixx.tournaments.seating import queries as seating_queries
from qwixx.tournaments.seating.model import Tables


def described(db: Connection, tournament: Tournament, only: int | None = None) -> list[Round]:
    """All rounds, or `only` one. An open-ended tournament has those in use and the next."""
    overrides = queries.overrides(db, tournament.id)
    seated = seating_queries.table_counts(db, tournament.id)
    played = score_queries.tables_in(db, tournament.id)
    cuts = cut_queries.cuts_of(db, tournament.id)
    upcoming = max([0, *seated, *played]) + 1
    last = tournament.rounds or min(max([upcoming, *overrides]), limits.ROUNDS)

    def describe(number: int) -> Round:
        cut = service.cut_before(cuts, number)
        pad = service.overridden(tournament, overrides.get(number))
        return Round(
            number, *pad, cut.stage if cut else 0, seated.get(number), played.get(number, 0)
        )

    numbers = range(1, last + 1) if only is None else [service.existing(tournament, only)]
    return [describe(number) for number in numbers]


def awaited(
    db: Connection, tournament: Tournament, field: Iterable[Entrant], **equal: Any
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
        for round_, tables in seating_queries.without_result(db, tournament.id, **equal).items()
    }


def progress(db: Connection, tournament: Tournament, round_: int) -> list[TableProgress]:
    field = entrant_queries.every(db, tournament.id)
    missing = awaited(db, tournament, field, round=service.existing(tournament, round_)).get(
        round_, {}
    )
    disputed = {dispute.result_id for dispute in dispute_queries.of(db, tournament.id, "open")}
    tables = {table: TableProgress(table, "missing") for table in missing}
    for result in result_queries.current(db, tournament.id, round_):
        tables[result.table_number] = _progress(result, result.result_id in disputed)
    return [tables[table] for table in sorted(tables)]


def _progress(result: ResultVersion, disputed: bool) -> TableProgress:
    status = "disputed" if disputed else "confirmed" if result.confirmed_at else "unconfirmed"
    codes = result.warning_codes
    return TableProgress(result.table_number, status, result.result_id, codes, bool(result.ruling))
