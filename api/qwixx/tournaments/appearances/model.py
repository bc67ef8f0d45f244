"""A player's last event and number of games."""

import datetime as dt
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class LastEvent:
    id: str
    name: str
    date: dt.date
    number: int


@dataclass(frozen=True, slots=True)
class Appearances:
    """What one reader may know of where a player has played. By default, nothing."""

    last_event: LastEvent | None = None
    games: int = 0
