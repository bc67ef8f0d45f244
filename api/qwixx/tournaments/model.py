"""A tournament and its settings."""

import datetime as dt
from dataclasses import dataclass
from zoneinfo import ZoneInfo

from qwixx import limits
from qwixx.accounts.model import Caller
from qwixx.tournaments.scoring import ScoringSettings

# A layout that the referee does not know. Its rounds take totals, and nothing is checked.
OTHER_LAYOUT = "other"
FORMATS = ("rounds", "ladder")


@dataclass(frozen=True)
class TournamentSettings:
    """What an organizer chooses. Each has a column and a schema field, and is archived."""

    name: str
    date: dt.date
    time_zone: str
    layout: str
    rules: str
    rounds: int | None
    table_size: int
    scoring: str
    place_points: list[list[float]] | None
    tie_breaks: list[str] | None
    visibility: str
    standings_hidden: bool
    entries_closed: bool
    format: str
    minimum_games: int | None
    best_games: int | None

    @property
    def is_ladder(self) -> bool:
        return self.format == "ladder"

    @property
    def last_round(self) -> int:
        """The last round that there can be, also if the tournament is open-ended."""
        return self.rounds or limits.ROUNDS

    def day_of(self, played_at: dt.datetime | None) -> dt.date:
        """Give a game's date: that of its time of play here or, without one, the tournament's."""
        return played_at.astimezone(ZoneInfo(self.time_zone)).date() if played_at else self.date

    @property
    def scoring_settings(self) -> ScoringSettings:
        return ScoringSettings(
            self.scoring, self.place_points, self.tie_breaks, self.minimum_games, self.best_games
        )


@dataclass(frozen=True)
class TournamentVisibility:
    """As much of a tournament as tells who may see it, and whether it has changed."""

    id: str
    account_id: str
    visibility: str
    standings_hidden: bool
    discarded: bool
    revision: int

    @property
    def is_public(self) -> bool:
        return self.visibility == "public" and not self.discarded

    @property
    def scores_are_public(self) -> bool:
        return self.is_public and not self.standings_hidden

    def exists_for(self, reader: Caller) -> bool:
        """Tell whether it is there at all: once discarded, only for those who can recover it."""
        return not self.discarded or reader.acts_for(self.account_id)

    def is_visible_to(self, reader: Caller) -> bool:
        return self.is_public or (self.exists_for(reader) and reader.works_at(self))

    def shows_scores_to(self, reader: Caller) -> bool:
        return self.scores_are_public or reader.runs(self)


@dataclass(frozen=True)
class Tournament(TournamentSettings, TournamentVisibility):
    state: str
    demo: bool
    excluded: bool
    created_at: dt.datetime

    @property
    def counts_on_leaderboards(self) -> bool:
        return self.scores_are_public and not self.excluded


@dataclass(frozen=True, slots=True)
class TournamentSearch:
    """What a list of tournaments is narrowed to. `words` must all be part of the name."""

    state: str | None = None
    account_id: str | None = None
    year: int | None = None
    words: str = ""


@dataclass(frozen=True, slots=True)
class RestoredFrom:
    """Where a restored tournament comes from, and the state in which it arrives."""

    origin: str
    archive_digest: str
    state: str
    excluded: bool
    created_at: dt.datetime
