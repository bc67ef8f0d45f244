"""Audit entries, and the author that they and other histories name."""

import datetime as dt
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, slots=True)
class Authored:
    """Who wrote a row, and when. The command line writes without a key."""

    account_id: str
    account_name: str
    key_id: str | None
    key_name: str | None
    created_at: dt.datetime


@dataclass(frozen=True, slots=True)
class AuditEntry(Authored):
    id: int
    action: str
    reason: str | None
    details: dict[str, Any]
