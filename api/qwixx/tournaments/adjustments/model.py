"""A bonus or a deduction for one player."""

import datetime as dt
from dataclasses import dataclass
from fractions import Fraction


@dataclass(frozen=True)
class NewAdjustment:
    """Without a round, it counts from the start of its player's stage."""

    player_id: str
    round: int | None
    amount: Fraction
    reason: str


@dataclass(frozen=True)
class StoredAdjustment(NewAdjustment):
    id: str
    created_at: dt.datetime
