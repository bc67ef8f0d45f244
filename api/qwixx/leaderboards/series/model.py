"""A series and its standings."""

import datetime as dt
from dataclasses import dataclass
from fractions import Fraction

from qwixx.competition.series import SeriesResult
from qwixx.leaderboards.careers.model import TournamentName
from qwixx.players.display_names import DisplayName
from qwixx.tournaments.model import Tournament

# How players with equal points are ranked.
TIE_BREAKS = ("none", "best-results")


@dataclass(frozen=True, slots=True)
class SeriesSettings:
    """What an organizer chooses. `points` go by final rank, and a player's `best` events count."""

    name: str
    points: list[float]
    visibility: str
    tournament_ids: list[str]
    best: int | None = None
    tie_break: str = "none"


@dataclass(frozen=True, slots=True)
class Series:
    id: str
    account_id: str
    name: str
    points: list[float]
    best: int | None
    tie_break: str
    visibility: str
    created_at: dt.datetime

    def counts(self, tournament: Tournament) -> bool:
        """Tell whether one of its tournaments is final, and fit to give points and places.

        One that an admin has excluded counts only in its own organizer's series.
        """
        is_own = tournament.account_id == self.account_id
        return tournament.state == "closed" and (is_own or not tournament.excluded)


@dataclass(frozen=True, slots=True)
class SeriesEvent(TournamentName):
    """A tournament of a series. It is `counted` once closed, if the reader may see its scores.

    `guest_organizer` names another organizer who has joined with it, for the series' own.
    """

    counted: bool
    guest_organizer: str | None


@dataclass(frozen=True, slots=True)
class SeriesView(Series):
    """A series with those of its tournaments that one reader may see, by date."""

    tournaments: list[SeriesEvent]


@dataclass(frozen=True, slots=True)
class SeriesRow:
    """A row of a series' standings, under the name that the reader sees."""

    rank: int
    tied: bool
    player: DisplayName
    points: int | Fraction
    results: tuple[SeriesResult, ...]
