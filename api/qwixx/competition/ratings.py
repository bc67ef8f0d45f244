"""Skill ratings across tournaments, by openskill's Bradley-Terry model with full pairing."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from openskill.models import BradleyTerryFull

from qwixx.competition.games import Result

_MODEL = BradleyTerryFull()

PROVISIONAL_GAMES = 10
NEWCOMER_VALUE = 1000
VALUE_PER_MU = 20


class Rating(NamedTuple):
    """An estimate of skill, `mu`, and its uncertainty, `sigma`. `Rating()` is a newcomer's."""

    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma
    games: int = 0

    @property
    def value(self) -> int:
        """The number on a leaderboard: 1000 + 20 × (mu − 3 × sigma), rounded.

        It is a skill that the player very probably exceeds. A newcomer has 1000, and an average
        player drifts toward 1400 as the uncertainty shrinks, so one lucky day tops no list.
        """
        return round(NEWCOMER_VALUE + VALUE_PER_MU * (self.mu - 3 * self.sigma))

    @property
    def provisional(self) -> bool:
        """True until the player has ten rated games."""
        return self.games < PROVISIONAL_GAMES


def rate(before: Mapping[str, Rating], results: Iterable[Result]) -> dict[str, Rating]:
    """The ratings, after these games, of everyone who played in them.

    Games count in order of round. Only places matter, not scores. Players missing from `before`
    are newcomers.
    """
    after: dict[str, Rating] = {}
    for result in sorted(results, key=lambda result: result.round):
        # A fixed order keeps the seating out of even the last bit of a floating-point sum.
        table = sorted(
            (place, after.get(player) or before.get(player, Rating()), player)
            for player, _, place in result.seats
        )
        rated = _MODEL.rate(
            [[_MODEL.rating(rating.mu, rating.sigma)] for _, rating, _ in table],
            ranks=[place for place, _, _ in table],
        )
        for (_, old, player), (new,) in zip(table, rated, strict=True):
            after[player] = Rating(new.mu, new.sigma, old.games + 1)
    return after
