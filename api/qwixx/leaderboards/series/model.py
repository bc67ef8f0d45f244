"""A series and its standings."""

import datetime as dt
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Series:
    id: str
    account_id: str
    name: str
    points: list[float]
    best: int | None
    visibility: str
    created_at: dt.datetime
