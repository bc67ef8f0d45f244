"""Audit entries, and the author that they and other histories name."""

import datetime as dt
from collections.abc import Mapping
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


@dataclass(frozen=True, slots=True)
class NewAuditEntry:
    """An entry for a tournament's log, which is stored together with other rows."""

    action: str
    reason: str | None
    details: Mapping[str, Any]
    account_id: str | None
    key_id: str | None
    created_at: dt.datetime
