"""The settings that rank players, which a tournament and each stage after a cut have."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Self

from qwixx import competition
from qwixx.problems import InvalidRequest


@dataclass(frozen=True, slots=True)
class ScoringSettings:
    scoring: str
    place_points: list[list[float]] | None = None
    tie_breaks: list[str] | None = None
    minimum_games: int | None = None
    best_games: int | None = None

    @property
    def metrics(self) -> tuple[str, ...]:
        return self.ranking().metrics

    def ranking(self) -> competition.Scoring:
        """Build the scoring, or raise ValueError if the settings contradict each other."""
        # From the digits that the organizer wrote: 0.1 as a float is not a tenth.
        own = {len(t): [Fraction(str(points)) for points in t] for t in self.place_points or ()}
        return competition.Scoring(
            self.scoring, own, self.tie_breaks, self.minimum_games, self.best_games
        )

    def check(self) -> None:
        """Refuse settings that are each valid, but do not go together."""
        try:
            self.ranking()
        except ValueError as error:
            raise InvalidRequest.at("tie_breaks", str(error)) from None

    def after_a_cut(self) -> Self:
        """Return what a later stage inherits. The numbers of games are meant for the opening."""
        return replace(self, minimum_games=None, best_games=None)
