"""What a player's page lists."""

import datetime as dt
from dataclasses import dataclass
from typing import Any, NamedTuple

from qwixx import competition


@dataclass(frozen=True, slots=True)
class AtTournament:
    tournament_id: str
    tournament_name: str
    date: dt.date

    @property
    def tournament(self) -> dict[str, Any]:
        return {"id": self.tournament_id, "name": self.tournament_name, "date": self.date}


@dataclass(frozen=True, slots=True)
class PlayerEvent(AtTournament):
    state: str
    rank: int | None
    disqualified: bool
    entrants: int
    games: int
    wins: int


@dataclass(frozen=True, slots=True)
class PlayerGame(AtTournament):
    result_id: str
    round: int
    table: int
    seat: int
    layout: str
    score: int
    place: int


@dataclass(frozen=True, slots=True)
class RatingStep(AtTournament):
    mu: float
    sigma: float
    games: int

    @property
    def rating(self) -> competition.Rating:
        return competition.Rating(self.mu, self.sigma, self.games)


class HeadToHead(NamedTuple):
    games: int
    wins: int
    losses: int
    draws: int
