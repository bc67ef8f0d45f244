"""The names that an erasure looks for."""

from collections.abc import Iterable

import sqlalchemy as sa

from qwixx import names
from qwixx.store.players import IN_USE, with_merged
from qwixx.store.tables.boards import former_names
from qwixx.store.tables.events import players


def aliases(db: sa.Connection, player_id: str) -> tuple[set[str], set[str]]:
    """Every id and every name that a player has had."""
    query = sa.select(players.c.id, players.c.name, players.c.public_name, former_names.c.name)
    rows = db.execute(query.outerjoin(former_names).where(with_merged(player_id))).all()
    return {row[0] for row in rows}, {name for row in rows for name in row[1:] if name}


def alike(db: sa.Connection, spellings: Iterable[str]) -> dict[str, set[str]]:
    """By player, the names that are or contain one of these."""
    wanted = {names.search_key(spelling) for spelling in spellings}
    found: dict[str, set[str]] = {}
    for name, key in (("name", "search_key"), ("public_name", "public_search_key")):
        contains = sa.or_(*(players.c[key].contains(each, autoescape=True) for each in wanted))
        query = sa.select(players.c.id, players.c[name]).where(players.c[name].is_not(None))
        for player_id, spelling in db.execute(query.where(IN_USE, contains)):
            found.setdefault(player_id, set()).add(spelling)
    return found
