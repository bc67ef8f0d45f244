"""What became of each player in each round that has begun."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from qwixx import competition
from qwixx.database import Connection
from qwixx.tournaments.entrants.model import Entrant
from qwixx.tournaments.model import Tournament
from qwixx.tournaments.rounds import progress
from qwixx.tournaments.seating import queries as seating_queries
from qwixx.tournaments.standings.model import MissedRound, PlayerRound


@dataclass(frozen=True, slots=True)
class RoundsBegun:
    """The rounds that have a result, and what tells why a player has no game in one."""

    # One for each round, shared by all who missed it: in a club, most players miss most rounds.
    absences: list[MissedRound]
    stage_starts: list[int]
    awaited_tables: Mapping[str, Mapping[int, int]]
    free_seating_round: int | None

    def of(self, standing: competition.Standing, entrant: Entrant) -> Sequence[PlayerRound]:
        """List one player's rounds, played or not."""
        played = standing.results
        if len(played) == len(self.absences):
            return played
        tables = self.awaited_tables.get(entrant.player_id, {})
        known: dict[int, PlayerRound] = {n: MissedRound(n, "pending", tables[n]) for n in tables}
        if (free := self.free_seating_round) and entrant.plays_in(free):
            known[free] = MissedRound(free, "pending")
        for start in self.stage_starts[standing.stage :][:1]:
            known |= {
                each.round: MissedRound(each.round, "eliminated", tables.get(each.round))
                for each in self.absences
                if each.round >= start
            }
        known |= {each.round: each for each in played}
        return [known.get(absence.round, absence) for absence in self.absences]


def read(
    db: Connection, tournament: Tournament, event: competition.Event, after_round: int | None
) -> RoundsBegun:
    """Read the rounds that have a result, up to `after_round` if it is given."""
    tables_in = event.tables_in()
    seated = seating_queries.table_counts(db, tournament.id)
    shown = {round_ for round_ in tables_in if after_round is None or round_ <= after_round}
    short = [r for r in progress.rounds_short_of_results(seated, tables_in) if r in shown]
    awaited_tables: dict[str, dict[int, int]] = {}
    for round_, tables in progress.awaited(db, tournament, short).items():
        for table, present in tables.items():
            for player_id in present:
                awaited_tables.setdefault(player_id, {})[round_] = table
    return RoundsBegun(
        absences=[MissedRound(round_, "absent") for round_ in sorted(shown)],
        stage_starts=[stage.first_round for stage in event.stages],
        awaited_tables=awaited_tables,
        free_seating_round=progress.free_seating_round(tournament, seated, tables_in),
    )
