"""What became of each player in each round that has begun."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from qwixx import competition
from qwixx.database import Connection
from qwixx.tournaments.entrants.model import Entrant
from qwixx.tournaments.model import Tournament
from qwixx.tournaments.rounds import progress
from qwixx.tournaments.seating import queries as seating_queries
from qwixx.tournaments.standings.model import PlayerRound


@dataclass(frozen=True, slots=True)
class RoundsBegun:
    """The rounds that have a result, and what tells why a player has no game in one."""

    rounds: list[int]
    stage_starts: list[int]
    awaited_table: Mapping[tuple[int, str], int]
    free_seating_round: int | None

    def of(self, standing: competition.Standing, entrant: Entrant) -> tuple[PlayerRound, ...]:
        """List one player's rounds, played or not."""
        played = {
            round_: PlayerRound(round_, "played", table, score, place, points)
            for round_, table, score, place, points in standing.results
        }
        return tuple(played.get(r) or self._missed(r, standing.stage, entrant) for r in self.rounds)

    def _missed(self, round_: int, stage: int, entrant: Entrant) -> PlayerRound:
        table = self.awaited_table.get((round_, entrant.player_id))
        if any(start <= round_ for start in self.stage_starts[stage:]):
            return PlayerRound(round_, "eliminated", table)
        if table or (round_ == self.free_seating_round and entrant.plays_in(round_)):
            return PlayerRound(round_, "pending", table)
        return PlayerRound(round_, "absent")


def read(
    db: Connection,
    tournament: Tournament,
    event: competition.Event,
    field: Iterable[Entrant],
    after_round: int | None,
) -> RoundsBegun:
    """Read the rounds that have a result, up to `after_round` if it is given."""
    played = Counter(result.round for result in event.results)
    seated = seating_queries.table_counts(db, tournament.id)
    shown = [round_ for round_ in sorted(played) if after_round is None or round_ <= after_round]
    short = [r for r in progress.rounds_short_of_results(seated, played) if r in shown]
    return RoundsBegun(
        rounds=shown,
        stage_starts=[stage.first_round for stage in event.stages],
        awaited_table={
            (round_, player_id): table
            for round_, tables in progress.awaited(db, tournament, field, short).items()
            for table, present in tables.items()
            for player_id in present
        },
        free_seating_round=progress.free_seating_round(tournament, seated, played),
    )
