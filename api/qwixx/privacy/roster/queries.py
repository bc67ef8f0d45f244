"""Which audit entries concern an account, and the names of the players in them."""

from collections.abc import Collection

import sqlalchemy as sa

from qwixx.database.tables.accounts import audit_entries, keys
from qwixx.database.tables.players import players

# The members of an entry's details that hold a player's id.
PLAYER_DETAILS = ("player_id", "into")


def concerning(account_id: str) -> sa.ColumnElement[bool]:
    """Select the entries that an account wrote, and an admin's about it, its keys or players."""

    def detail(name: str) -> sa.ColumnElement[str]:
        text: sa.ColumnElement[str] = audit_entries.c.details[name].as_string()
        return text

    own_players = sa.select(players.c.id).filter_by(account_id=account_id)
    own_keys = sa.select(keys.alias().c.id).filter_by(account_id=account_id)
    return sa.or_(
        audit_entries.c.account_id == account_id,
        detail("account_id") == account_id,
        detail("key_id").in_(own_keys),
        *(detail(name).in_(own_players) for name in PLAYER_DETAILS),
    )


def own_names(db: sa.Connection, account_id: str, player_ids: Collection[str]) -> dict[str, str]:
    """Name those of these players who are the account's. A merged one keeps their last name."""
    query = sa.select(*players.c["id", "name"]).filter_by(account_id=account_id)
    return dict(db.execute(query.where(players.c.id.in_(player_ids))).all())
