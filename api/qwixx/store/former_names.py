"""Names that players have had before, which may still stand in reasons and rulings."""

from collections import defaultdict
from collections.abc import Collection

import sqlalchemy as sa

from qwixx.store.players import in_batches
from qwixx.store.tables.boards import former_names
from qwixx.store.tables.events import players


def of(db: sa.Connection, player_ids: Collection[str]) -> defaultdict[str, set[str]]:
    """By player, their own former names and all names of those who were merged into them."""
    query = sa.select(*players.c["id", "merged_into", "name", "public_name"], former_names.c.name)
    query = query.outerjoin(former_names).where(players.c.erased_at.is_(None))
    found: defaultdict[str, set[str]] = defaultdict(set)
    for some in in_batches(player_ids):
        among = players.c.id.in_(some) | players.c.merged_into.in_(some)
        for id_, merged_into, *current, former in db.execute(query.where(among)):
            spellings = [former, *current] if merged_into else [former]
            found[merged_into or id_].update(filter(None, spellings))
    return found
