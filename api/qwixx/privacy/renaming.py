"""Changing a player's name, public name and sharing."""

from qwixx.accounts.audit import service as audit
from qwixx.accounts.model import Caller
from qwixx.database import Connection
from qwixx.patches import Patch, changed_fields
from qwixx.players import queries as player_queries
from qwixx.players.model import Player
from qwixx.privacy import access
from qwixx.problems import Forbidden


def change(db: Connection, caller: Caller, player_id: str, patch: Patch[Player]) -> Player:
    """Change a player in all their tournaments. The audit log gets no name, only the fields."""
    (before,), _ = access.lock_for_renaming(db, caller, [player_id])
    access.check_not_erased(before)
    after = patch.applied_to(before)
    if after.shared != before.shared and caller.role != "admin":
        raise Forbidden("Only an admin may share a player, or end that.")
    if changed := changed_fields(before, after):
        player_queries.change(db, before, after)
        entry = {"player_id": before.id, "fields": sorted(changed), "shared": after.shared}
        audit.record(db, caller, None, "player_changed", None, **entry)
    return after
