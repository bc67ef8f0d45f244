"""Which tables are awaited, which rounds are complete, and which round is being played.

These rules live here alone. The API, the pages and the scripts show what this module says.
"""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import asdict

from qwixx import limits
from qwixx.database import Connection
from qwixx.players import queries as player_queries
from qwixx.players.model import Player
from qwixx.rules import MIN_PLAYERS
from qwixx.tournaments.cuts import queries as cut_queries
from qwixx.tournaments.entrants import queries as entrant_queries
from qwixx.tournaments.entrants.model import Entrant
from qwixx.tournaments.model import Tournament
from qwixx.tournaments.results.model import Dispute, ResultVersion
from qwixx.tournaments.results.queries import disputes as dispute_queries
from qwixx.tournaments.results.queries import results as result_queries
from qwixx.tournaments.results.queries import scores as score_queries
from qwixx.tournaments.rounds import queries, service
from qwixx.tournaments.rounds.model import (
    DisputedPoint,
    OpenDispute,
    Round,
    RoundProgress,
    RoundStatus,
    TableProgress,
)
from qwixx.tournaments.seating import queries as seating_queries
from qwixx.tournaments.seating.model import Tables


def described(db: Connection, tournament: Tournament, only: int | None = None) -> list[Round]:
    """Describe all rounds, or `only` one. An open-ended event has those in use and the next."""
    overrides = queries.overrides(db, tournament.id)
    seated = seating_queries.table_counts(db, tournament.id)
    played = score_queries.tables_in(db, tournament.id)
    cuts = cut_queries.cuts_of(db, tournament.id)
    upcoming = max([0, *seated, *played]) + 1
    last = tournament.rounds or min(max([upcoming, *overrides]), limits.ROUNDS)
    short = rounds_short_of_results(seated, played)
    field = entrant_queries.every(db, tournament.id) if short else []
    waiting = awaited(db, tournament, field, short)
    free = free_seating_round(tournament, seated, played)
    # A table that is missing from before the latest round with a result holds up nothing.
    ahead = range(max(played, default=1), last + 1)
    current = next((n for n in ahead if waiting.get(n)), ahead.start)
    to_seat = next((n for n in ahead if n not in seated and n not in played), None)

    def status(number: int) -> RoundStatus:
        if waiting.get(number):
            return "playing" if number in played else "seated"
        if number == free:
            return "free_seating"
        return "complete" if number in seated or number in played else "not_seated"

    def describe(number: int) -> Round:
        cut = service.cut_before(cuts, number)
        return Round(
            number,
            *service.overridden(tournament, overrides.get(number)),
            stage=cut.stage if cut else 0,
            tables_seated=seated.get(number),
            tables_in=played.get(number, 0),
            tables_awaited=tuple(waiting.get(number, ())),
            status=status(number),
            current=number == current,
            next_to_seat=number == to_seat and tournament.state == "open",
        )

    numbers = range(1, last + 1) if only is None else [service.existing(tournament, only)]
    return [describe(number) for number in numbers]


def current_round(rounds: Iterable[Round]) -> Round:
    """Pick the one round that `described` marks as current."""
    return next(each for each in rounds if each.current)


def free_seating_round(
    tournament: Tournament, seated: Collection[int], played: Collection[int]
) -> int | None:
    """Return the latest round with a result, if it has no seating and the tournament is open.

    Nothing says which tables such a round has, so anyone without a result may still bring one.
    """
    latest = max(played, default=None)
    return latest if tournament.state == "open" and latest not in seated else None


def rounds_short_of_results(seated: Mapping[int, int], played: Mapping[int, int]) -> list[int]:
    """List the rounds with more tables seated than played. Only these can await a table."""
    return [round_ for round_, count in seated.items() if count > played.get(round_, 0)]


def awaited(
    db: Connection,
    tournament: Tournament,
    field: Iterable[Entrant],
    rounds: list[int] | None = None,
) -> dict[int, Tables]:
    """Find, by round, the seated tables that are still to play, with the players present.

    A table with fewer than two players left is not awaited, nor is any in a closed tournament.
    It is quicker to search only some `rounds` than all.
    """
    if tournament.state != "open" or rounds == []:
        return {}
    by_id = {entrant.player_id: entrant for entrant in field}
    return {
        round_: {
            table: there
            for table, seated in tables.items()
            if len(there := tuple(p for p in seated if by_id[p].plays_in(round_))) >= MIN_PLAYERS
        }
        for round_, tables in seating_queries.without_result(db, tournament.id, rounds).items()
    }


def by_table(db: Connection, tournament: Tournament, round_: int) -> RoundProgress:
    """Describe a round with the state of each table that has a result or is awaited."""
    (summary,) = described(db, tournament, round_)
    disputes = dispute_queries.of(db, tournament.id, "open")
    results = result_queries.current(db, tournament.id, round_)
    players = player_queries.by_id(db, {id_ for result in results for id_ in result.player_ids})
    tables = {table: TableProgress(table, "missing") for table in summary.tables_awaited}
    for result in results:
        against = tuple(_outline(each) for each in disputes if each.result_id == result.result_id)
        tables[result.table_number] = _progress(result, against, players)
    return RoundProgress(**asdict(summary), tables=tuple(tables[n] for n in sorted(tables)))


def _outline(dispute: Dispute) -> OpenDispute:
    points = (DisputedPoint(each.subject, each.player_id, each.row) for each in dispute.differences)
    return OpenDispute(dispute.id, tuple(points))


def _progress(
    result: ResultVersion, disputes: tuple[OpenDispute, ...], players: Mapping[str, Player]
) -> TableProgress:
    return TableProgress(
        table=result.table_number,
        status="disputed" if disputes else "confirmed" if result.confirmed_at else "unconfirmed",
        result_id=result.result_id,
        warnings=result.warning_codes,
        ruled=bool(result.ruling),
        totals_checked=result.evidence.totals_checked,
        version=result.version,
        # Sheets are often posted winner first, and their order would give hidden places away.
        player_ids=tuple(sorted(players[id_].id for id_ in result.player_ids)),
        disputes=disputes,
    )
