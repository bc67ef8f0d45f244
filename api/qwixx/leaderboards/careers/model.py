"""What a player's page shows."""

import datetime as dt
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from qwixx.players.display_names import DisplayName
from qwixx.players.model import PlayerView


@dataclass(frozen=True, slots=True)
class TournamentName:
    id: str
    name: str
    date: dt.date


@dataclass(frozen=True, slots=True)
class AtTournament:
    """The base of what a player did at one tournament."""

    tournament_id: str
    tournament_name: str
    date: dt.date

    @property
    def tournament(self) -> TournamentName:
        return TournamentName(self.tournament_id, self.tournament_name, self.date)


@dataclass(frozen=True, slots=True)
class PlayerEvent(AtTournament):
    """A tournament that a player is entered in, and how they did."""

    state: str
    rank: int | None
    tied: bool
    disqualified: bool
    entrants: int
    games: int
    wins: int


@dataclass(frozen=True, slots=True)
class PlayerSheet(AtTournament):
    """Where one of a player's sheets is, and how it did."""

    played_on: dt.date
    result_id: str
    in_ladder: bool
    round: int
    table: int
    seat: int
    layout: str
    score: int
    place: int


@dataclass(frozen=True, slots=True)
class Opponent:
    player: DisplayName
    score: int
    place: int


@dataclass(frozen=True, slots=True)
class PlayerGame(PlayerSheet):
    opponents: list[Opponent]


@dataclass(frozen=True, slots=True)
class RatingStep(AtTournament):
    """A player's rating after a tournament or a ladder's game, and its change from before."""

    played_on: dt.date
    value: int
    change: int
    games: int
    provisional: bool


@dataclass(frozen=True, slots=True)
class RankedRating:
    value: int
    rank: int
    games: int
    provisional: bool


@dataclass(frozen=True, slots=True)
class LayoutTotals:
    """A player's public games on one layout. Scores are None where they do not compare."""

    layout: str
    games: int
    wins: int
    wins_rank: int
    win_rate: Fraction
    win_rate_rank: int | None
    average_score: Fraction | None
    average_score_rank: int | None
    best_score: int | None
    best_score_rank: int | None
    best_sheet: PlayerSheet | None


@dataclass(frozen=True, slots=True)
class Profile:
    """A player and where they stand on the leaderboards, with the most played layout first."""

    player: PlayerView
    rating: RankedRating | None
    layouts: list[LayoutTotals]


class Outcomes(NamedTuple):
    games: int
    wins: int
    losses: int
    draws: int


@dataclass(frozen=True, slots=True)
class HeadToHead:
    """How `player` has fared at the same table as `other`."""

    player: DisplayName
    other: DisplayName
    games: int
    wins: int
    losses: int
    draws: int
