"""Changing a player's name, public name and sharing."""

from collections.abc import Collection
from dataclasses import replace

from qwixx import names
from qwixx.accounts.audit import service as audit
from qwixx.accounts.model import Caller
from qwixx.database import Connection
from qwixx.languages import gettext
from qwixx.patches import Patch, changed_fields
from qwixx.players import queries as player_queries
from qwixx.players.grants import queries as grant_queries
from qwixx.players.model import Player
from qwixx.privacy import access
from qwixx.problems import Forbidden
from qwixx.tournaments.model import Tournament


def change(db: Connection, caller: Caller, player_id: str, patch: Patch[Player]) -> Player:
    """Change a player in all their tournaments. The audit log gets no name, only the fields."""
    (before,), locked = access.lock_for_renaming(db, caller, [player_id])
    access.check_not_erased(before)
    after = patch.applied_to(before)
    if caller.role != "admin":
        _check_needs_no_admin(db, before, after, locked.values())
    elif patch.values.get("shared") is False:
        grant_queries.remove_all(db, before.id)
        after = replace(after, granted_to=frozenset())
    if changed := changed_fields(before, after):
        player_queries.change(db, before, after)
        entry = {"player_id": before.id, "fields": sorted(changed), "shared": after.shared}
        audit.record(db, caller, None, "player_changed", None, **entry)
    return after


def _check_needs_no_admin(
    db: Connection, before: Player, after: Player, past_and_present: Collection[Tournament]
) -> None:
    if after.shared != before.shared:
        raise Forbidden(gettext("Only an admin may share a player, or end that."))
    if after.public_name == before.public_name or not _hides(before.public_name, before.name):
        return
    if _hides(after.public_name, before.name) and _hides(after.public_name, after.name):
        return
    entered = player_queries.tournaments_of(db, [before.id])
    # Only its log tells who has left a tournament, and a restored log can name anybody.
    if any(
        each.account_id != before.account_id
        and (each.id in entered or before.open_to(each.account_id))
        for each in past_and_present
    ):
        raise Forbidden(
            gettext(
                "Another organizer has entered this player under a public name. Only an admin may"
                " remove it, or make it the full name."
            )
        )


def _hides(public_name: str | None, name: str) -> bool:
    """Tell whether there is a public name, and it lacks some word of the full name."""
    if public_name is None:
        return False
    return not set(names.search_key(name).split()) <= set(names.search_key(public_name).split())
