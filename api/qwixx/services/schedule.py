"""What is known of the rounds of one stage: who plays in them, and who has met."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import chain
from typing import Self

import sqlalchemy as sa

from qwixx import competition
from qwixx.services import rounds
from qwixx.store import entrants, scores, seatings, stages
from qwixx.store.entrants import Entrant
from qwixx.store.seatings import Tables
from qwixx.store.tournaments import Tournament


@dataclass(frozen=True, slots=True)
class Schedule:
    stage: int
    rounds: range
    field: dict[str, Entrant]
    seated: dict[int, Tables]
    played: dict[int, Tables]

    @classmethod
    def around(cls, db: sa.Connection, tournament: Tournament, round_: int) -> Self:
        """The stage that this round belongs to."""
        cuts = stages.cuts_of(db, tournament.id)
        cut = rounds.cut_before(cuts, round_)
        starts = [1, *(each.first_round for each in cuts), rounds.last_possible(tournament) + 1]
        stage = cut.stage if cut else 0
        span = range(starts[stage], starts[stage + 1])
        field = {entrant.player_id: entrant for entrant in entrants.every(db, tournament.id)}
        played: defaultdict[int, Tables] = defaultdict(dict)
        for game in scores.games(db, tournament.id):
            played[game.round][game.table] = tuple(seat.player for seat in game.seats)
        return cls(
            stage,
            span,
            {player_id: field[player_id] for player_id in cut.player_ids} if cut else field,
            {r: tables for r, tables in seatings.by_round(db, tournament.id).items() if r in span},
            {r: tables for r, tables in played.items() if r in span},
        )

    def present(self, round_: int) -> list[str]:
        """Who is to be seated: by number or, after a cut, by seed."""
        return [player_id for player_id, entrant in self.field.items() if entrant.plays_in(round_)]

    def met(self) -> dict[int, competition.Seating]:
        """The tables of each round that is seated or, failing that, played."""
        known = self.played | self.seated
        return {round_: tuple(known[round_].values()) for round_ in sorted(known)}

    def unseated(self, round_: int) -> list[str]:
        """Who is present, but has no seat, while there is still a table to join."""
        if not self._unplayed(round_):
            return []
        seated = set(chain(*self.seated[round_].values()))
        return [player for player in self.present(round_) if player not in seated]

    def seated_but_absent(self, round_: int) -> list[str]:
        seated = chain(*self._unplayed(round_))
        return [player for player in seated if not self.field[player].plays_in(round_)]

    def _unplayed(self, round_: int) -> list[tuple[str, ...]]:
        played = self.played.get(round_, {})
        return [table for number, table in self.seated[round_].items() if number not in played]
