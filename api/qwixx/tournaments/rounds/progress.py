"""Which tables are awaited, which rounds are complete, and which round is being played.

These rules live here alone. The API, the pages and the scripts show what this module says.
"""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import asdict

from qwixx import competition, limits
from qwixx.database import Connection
from qwixx.languages import gettext
from qwixx.players import queries as player_queries
from qwixx.players.model import Player
from qwixx.problems import NotFound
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
    AwaitedTable,
    DisputedPoint,
    OpenDispute,
    Round,
    RoundProgress,
    RoundStatus,
    Shortfall,
    TableProgress,
)
from qwixx.tournaments.seating import queries as seating_queries
from qwixx.tournaments.seating.model import Tables


class RoundsSoFar:
    """How far a tournament's rounds have got. Only those that are asked for are described."""

    def __init__(
        self, db: Connection, tournament: Tournament, event: competition.Event | None = None
    ) -> None:
        """A caller who has read the tournament's `event` can pass it, to save queries."""
        played: Mapping[int, int] = {}
        if not tournament.is_ladder:
            played = event.tables_in() if event else score_queries.tables_in(db, tournament.id)
        self._tournament = tournament
        self._overrides = queries.overrides(db, tournament.id)
        self._seated = seated = seating_queries.table_counts(db, tournament.id)
        self._played = played
        self._waiting = awaited(db, tournament, rounds_short_of_results(seated, played))
        self._free = free_seating_round(tournament, seated, played)
        self.cuts = [] if event and not event.stages else cut_queries.cuts_of(db, tournament.id)
        self.begun = sorted(played)
        self.in_use = sorted({*seated, *played})
        upcoming = max(self.in_use, default=0) + 1
        last = tournament.rounds or min(max([upcoming, *self._overrides]), limits.ROUNDS)
        # An open-ended tournament has the rounds in use, and the next.
        self.numbers = range(0) if tournament.is_ladder else range(1, last + 1)
        # A table that is missing from before the latest round with a result holds up nothing.
        ahead = range(max(played, default=1), last + 1)
        self._current = next((n for n in ahead if self._waiting.get(n)), ahead.start)
        self._to_seat = next((n for n in ahead if n not in seated and n not in played), None)

    @property
    def current(self) -> Round | None:
        """The round that is being played, or is next. A ladder has none."""
        return None if self._tournament.is_ladder else self.describe(self._current)

    @property
    def playing(self) -> list[Round]:
        """The rounds that have both results and awaited tables."""
        return [self.describe(n) for n in sorted(self._waiting) if self._status(n) == "playing"]

    def next_table(self, player_id: str) -> AwaitedTable | None:
        """Find the first table that awaits a player, counting from the current round."""
        tables = (
            AwaitedTable(round_, table, present)
            for round_ in sorted(self._waiting)
            if round_ >= self._current
            for table, present in self._waiting[round_].items()
        )
        return next((table for table in tables if player_id in table.player_ids), None)

    def describe(self, number: int) -> Round:
        """Describe a round, or refuse it as not found."""
        tournament = self._tournament
        cut = service.cut_before(self.cuts, number)
        return Round(
            service.existing(tournament, number),
            *service.overridden(tournament, self._overrides.get(number)),
            stage=cut.stage if cut else 0,
            tables_seated=self._seated.get(number),
            tables_in=self._played.get(number, 0),
            tables_awaited=tuple(self._waiting.get(number, ())),
            status=self._status(number),
            current=number == self._current,
            next_to_seat=number == self._to_seat and tournament.state == "open",
        )

    @property
    def reached(self) -> int:
        """The current round or, if that is later, the first after the last cut."""
        return max([self._current, *(cut.first_round for cut in self.cuts)])

    def missing(self, db: Connection, numbers: Collection[int]) -> list[Shortfall]:
        """List those of these rounds that are not complete.

        One with free seating lacks nothing once all who are due in it have a result.
        """
        free = self.without_game(db, [number for number in numbers if number == self._free])
        return [
            Shortfall(number, tuple(self._waiting.get(number, ())), free.get(number, ()))
            for number in numbers
            if number in free or self._status(number) not in ("complete", "free_seating")
        ]

    def without_game(self, db: Connection, numbers: Collection[int]) -> dict[int, list[Entrant]]:
        """Find who is due and has no result, in those of these rounds that have no seating."""
        unseated = [number for number in numbers if number not in self._seated]
        if not unseated:
            return {}
        field = entrant_queries.every(db, self._tournament.id)
        played = score_queries.who_played(db, self._tournament.id, unseated)
        lacking = {
            number: [
                each
                for each in field
                if (number, each.player_id) not in played
                and each.plays_in(number)
                and not service.missed_cut(self.cuts, number, each.player_id)
            ]
            for number in unseated
        }
        return {number: players for number, players in lacking.items() if players}

    def _status(self, number: int) -> RoundStatus:
        if self._waiting.get(number):
            return "playing" if number in self._played else "seated"
        if number == self._free:
            return "free_seating"
        return "complete" if number in self._seated or number in self._played else "not_seated"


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


def awaited(db: Connection, tournament: Tournament, rounds: list[int]) -> dict[int, Tables]:
    """Find the seated tables of these rounds that are still to play, with the players present.

    A table with fewer than two players left is not awaited, nor is any in a closed tournament.
    """
    if tournament.state != "open" or not rounds:
        return {}
    absentees = {each.player_id: each for each in entrant_queries.with_absences(db, tournament.id)}

    def present(seated: Iterable[str], round_: int) -> tuple[str, ...]:
        return tuple([p for p in seated if p not in absentees or absentees[p].plays_in(round_)])

    return {
        round_: {
            table: there
            for table, seated in tables.items()
            if len(there := present(seated, round_)) >= MIN_PLAYERS
        }
        for round_, tables in seating_queries.without_result(db, tournament.id, rounds).items()
    }


def by_table(db: Connection, tournament: Tournament, round_: int) -> RoundProgress:
    """Describe a round with the state of each table that has a result or is awaited."""
    if tournament.is_ladder:
        if not 1 <= round_ <= limits.LADDER_GAMES:
            raise NotFound(gettext("This ladder has no such game."))
        results = result_queries.current(db, tournament.id, round_)
        summary = _round_of_game(tournament, round_, results)
    else:
        summary = RoundsSoFar(db, tournament).describe(round_)
        results = result_queries.current(db, tournament.id, round_)
    disputes = dispute_queries.of(db, tournament.id, "open")
    players = player_queries.by_id(db, {id_ for result in results for id_ in result.player_ids})
    tables = {table: TableProgress(table, "missing") for table in summary.tables_awaited}
    for result in results:
        against = tuple(_outline(each) for each in disputes if each.result_id == result.result_id)
        tables[result.table_number] = _progress(result, against, players)
    return RoundProgress(**asdict(summary), tables=tuple(tables[n] for n in sorted(tables)))


def _round_of_game(ladder: Tournament, number: int, games: list[ResultVersion]) -> Round:
    """Describe the round that holds a ladder's game. It is empty if that is void, or to come."""
    played_on = games[0] if games else ladder
    return Round(
        number,
        played_on.layout,
        played_on.rules,
        stage=0,
        tables_seated=None,
        tables_in=len(games),
        tables_awaited=(),
        status="complete" if games else "not_seated",
        current=False,
        next_to_seat=False,
    )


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
