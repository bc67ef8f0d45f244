"""Players: finding them, and the names that they are shown by."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

import sqlalchemy as sa

from qwixx import names
from qwixx.store import records
from qwixx.store.tables.events import players


@dataclass(frozen=True, slots=True)
class Player:
    id: str
    account_id: str
    name: str
    public_name: str | None
    shared: bool

    def shown(self, *, in_full: bool) -> "Shown":
        return Shown(self.id, self.name if in_full else self.public_name or self.name)


@dataclass(frozen=True, slots=True)
class Shown:
    """A player under the name that one reader may see."""

    id: str
    name: str


# Neither merged into another nor erased.
IN_USE = players.c.merged_into.is_(None) & players.c.erased_at.is_(None)


def name_columns(name: str) -> dict[str, str]:
    return {"name": name, "match_key": names.match_key(name), "search_key": names.search_key(name)}


def add(db: sa.Connection, account_id: str, name: str, public_name: str | None = None) -> Player:
    values = {"account_id": account_id, "public_name": public_name, **name_columns(name)}
    return records.one(db, Player, sa.insert(players).values(values).returning(players))


def named(db: sa.Connection, account_id: str, name: str) -> list[Player]:
    query = sa.select(players).where(
        players.c.account_id == account_id, players.c.match_key == names.match_key(name), IN_USE
    )
    return records.every(db, Player, query.order_by(players.c.created_at, players.c.id))


_SURVIVOR = players.alias("survivor")
_BY_ID = (
    sa.select(players.c.id, *(_SURVIVOR.c[name] for name in Player.__slots__))
    .join(_SURVIVOR, _SURVIVOR.c.id == sa.func.coalesce(players.c.merged_into, players.c.id))
    .where(players.c.id.in_(sa.bindparam("ids", expanding=True)))
)


def by_id(db: sa.Connection, ids: Collection[str]) -> dict[str, Player]:
    """The players who are known by these ids. A merged id leads to the one it was merged into."""
    return {asked: Player(*player) for asked, *player in db.execute(_BY_ID, {"ids": list(ids)})}


def shown(db: sa.Connection, ids: Iterable[str], *, in_full: bool) -> dict[str, Shown]:
    return {asked: player.shown(in_full=in_full) for asked, player in by_id(db, set(ids)).items()}
