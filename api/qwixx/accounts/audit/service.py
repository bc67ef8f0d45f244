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
    queries.add(
        db,
        tournament_id=tournament_id,
        action=action,
        reason=reason,
        details=details,
        account_id=caller.account_id,
        key_id=caller.key_id,
    )
