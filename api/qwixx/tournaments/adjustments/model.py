"""A bonus or a deduction for one player."""

import datetime as dt
from dataclasses import dataclass
from fractions import Fraction


@dataclass(frozen=True, slots=True)
class StoredAdjustment:
    id: str
    player_id: str
    round: int | None
    amount: Fraction
    reason: str
    created_at: dt.datetime
