"""What is known of the rounds of one stage: who plays in them, and who has met."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import chain
from typing import Self

from qwixx import competition
from qwixx.database import Connection
from qwixx.tournaments.cuts import queries as cut_queries
from qwixx.tournaments.entrants import queries as entrant_queries
from qwixx.tournaments.entrants.model import Entrant
from qwixx.tournaments.model import Tournament
from qwixx.tournaments.results.queries import scores as score_queries
from qwixx.tournaments.rounds import service as rounds
from qwixx.tournaments.seating import queries
from qwixx.tournaments.seating.model import Tables


@dataclass(frozen=True, slots=True)
class StageSchedule:
    stage: int
    rounds: range
    field: dict[str, Entrant]
    seated: dict[int, Tables]
    played: dict[int, Tables]

    @classmethod
    def around(cls, db: Connection, tournament: Tournament, round_: int) -> Self:
        """Read the schedule of the stage that this round belongs to."""
        cuts = cut_queries.cuts_of(db, tournament.id)
        cut = rounds.cut_before(cuts, round_)
        starts = [1, *(each.first_round for each in cuts), tournament.last_round + 1]
        stage = cut.stage if cut else 0
        span = range(starts[stage], starts[stage + 1])
        field = entrant_queries.by_id(db, tournament.id)
        played: defaultdict[int, Tables] = defaultdict(dict)
        for game in score_queries.games(db, tournament.id):
            played[game.round][game.table] = tuple(seat.player for seat in game.seats)
        return cls(
            stage,
            span,
            {player_id: field[player_id] for player_id in cut.player_ids} if cut else field,
            {r: tables for r, tables in queries.by_round(db, tournament.id).items() if r in span},
            {r: tables for r, tables in played.items() if r in span},
        )

    @property
    def fixed_tables(self) -> dict[str, int]:
        return {id_: each.fixed_table for id_, each in self.field.items() if each.fixed_table}

    def present(self, round_: int) -> list[str]:
        """List who is to be seated: by number or, after a cut, by seed."""
        return [player_id for player_id, entrant in self.field.items() if entrant.plays_in(round_)]

    def met(self) -> dict[int, competition.Seating]:
        """List the tables of each round that is seated or, failing that, played."""
        known = self.played | self.seated
        return {round_: tuple(known[round_].values()) for round_ in sorted(known)}

    def unseated(self, round_: int) -> list[str]:
        """List who is present, but has no seat, while there is still a table to join."""
        if not self._unplayed(round_):
            return []
        seated = set(chain(*self.seated[round_].values()))
        return [player for player in self.present(round_) if player not in seated]

    def seated_but_absent(self, round_: int) -> list[str]:
        seated = chain(*self._unplayed(round_))
        return [player for player in seated if not self.field[player].plays_in(round_)]

    def not_at_fixed_table(self, round_: int) -> list[str]:
        fixed = self.fixed_tables
        return [
            player
            for number, table in self.seated[round_].items()
            for player in table
            if fixed.get(player, number) != number
        ]

    def _unplayed(self, round_: int) -> list[tuple[str, ...]]:
        played = self.played.get(round_, {})
        return [table for number, table in self.seated[round_].items() if number not in played]
