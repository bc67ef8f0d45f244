"""A tournament and its settings."""

import datetime as dt
from dataclasses import dataclass
from fractions import Fraction

from qwixx import competition
from qwixx.accounts.model import Caller

OTHER_LAYOUT = "other"


@dataclass(frozen=True, slots=True)
class TournamentVisibility:
    """As much of a tournament as tells who may see it, and whether it has changed."""

    id: str
    account_id: str
    visibility: str
    standings_hidden: bool
    revision: int

    @property
    def scores_are_public(self) -> bool:
        return self.visibility == "public" and not self.standings_hidden

    def shows_scores_to(self, reader: Caller) -> bool:
        return self.scores_are_public or reader.acts_for(self.account_id)


@dataclass(frozen=True, slots=True)
class Tournament(TournamentVisibility):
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
    entries_closed: bool
    state: str
    demo: bool
    excluded: bool
    created_at: dt.datetime

    @property
    def counts_on_leaderboards(self) -> bool:
        return self.scores_are_public and not self.excluded

    def ranking(self) -> competition.Scoring:
        # From the digits that the organizer wrote: 0.1 as a float is not a tenth.
        own = {len(t): [Fraction(str(points)) for points in t] for t in self.place_points or ()}
        return competition.Scoring(self.scoring, own, self.tie_breaks)
