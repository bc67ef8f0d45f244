"""Writing to the audit log."""

from typing import Any

from qwixx.accounts.audit import queries
from qwixx.accounts.model import Caller
from qwixx.database import Connection


def record(
    db: Connection,
    caller: Caller,
    tournament_id: str | None,
    action: str,
    reason: str | None = None,
    **details: Any,
) -> None:
    """Write the audit entry for a change. `details` name players by id only."""
    entry = {"tournament_id": tournament_id, "action": action, "reason": reason, "details": details}
    queries.add(db, **entry, **caller.author)
