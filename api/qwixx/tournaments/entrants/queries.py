"""The players who are entered in a tournament."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from typing import Any

import sqlalchemy as sa

from qwixx import names
from qwixx.database import records
from qwixx.database.tables.players import players
from qwixx.database.tables.tournaments import entrants
from qwixx.players.queries import IN_USE
from qwixx.tournaments.entrants.model import Entrant, Entry

_EVERY = (
    sa.select(*records.columns(entrants, Entry), *players.c["name", "public_name", "match_key"])
    .join_from(entrants, players)
    .where(records.given(entrants.c.tournament_id))
    .order_by(entrants.c.number)
)
_AMONG: sa.BindParameter[Any] = sa.bindparam("among", expanding=True)
_BY_ID = _EVERY.where(entrants.c.player_id.in_(_AMONG))
_BY_NAME = _EVERY.where(players.c.match_key.in_(_AMONG), IN_USE)
_WITH_ABSENCES = sa.select(entrants).where(
    records.given(entrants.c.tournament_id),
    entrants.c.disqualified
    | entrants.c.withdrawn_after.is_not(None)
    | (entrants.c.first_round > 1)
    | (sa.cast(entrants.c.sits_out, sa.Text) != "[]"),
)


def _one(tournament_id: str, player_id: str) -> sa.ColumnElement[bool]:
    return sa.and_(entrants.c.tournament_id == tournament_id, entrants.c.player_id == player_id)


def every(db: sa.Connection, tournament_id: str) -> list[Entrant]:
    """Read the whole field. It can be large, so its columns are selected in `Entrant`'s order."""
    return [Entrant(*row) for row in db.execute(_EVERY, {"tournament_id": tournament_id}).all()]


def with_absences(db: sa.Connection, tournament_id: str) -> list[Entry]:
    """Read the entries that miss any round, which are usually few."""
    return records.every(db, Entry, _WITH_ABSENCES, tournament_id=tournament_id)


def by_id(db: sa.Connection, tournament_id: str) -> dict[str, Entrant]:
    """Read every entrant, by player id, in the order of their numbers."""
    return {entrant.player_id: entrant for entrant in every(db, tournament_id)}


def get(db: sa.Connection, tournament_id: str, player_id: str) -> Entrant | None:
    return records.first(db, Entrant, _BY_ID, tournament_id=tournament_id, among=[player_id])


def matching(
    db: sa.Connection, tournament_id: str, ids: Collection[str], spellings: Collection[str]
) -> list[Entrant]:
    """Find the entrants who have one of these ids or names."""
    keys = [names.match_key(name) for name in spellings]
    found = {
        entrant.number: entrant
        for query, among in ((_BY_ID, list(ids)), (_BY_NAME, keys))
        if among
        for entrant in records.every(db, Entrant, query, tournament_id=tournament_id, among=among)
    }
    return [found[number] for number in sorted(found)]


def has_private_names(db: sa.Connection, tournament_id: str) -> bool:
    """Tell whether any entrant has a public name, or was erased and so may have had one."""
    private = players.c.public_name.is_not(None) | players.c.erased_at.is_not(None)
    query = _EVERY.where(private).order_by(None).limit(1)
    return db.execute(query, {"tournament_id": tournament_id}).first() is not None


def count(db: sa.Connection, tournament_id: str) -> int:
    query = sa.select(sa.func.count(entrants.c.number))
    return db.execute(query.filter_by(tournament_id=tournament_id)).scalar_one()


def is_number_taken(db: sa.Connection, tournament_id: str, number: int) -> bool:
    query = sa.select(entrants.c.number).filter_by(tournament_id=tournament_id, number=number)
    return db.scalar(query) is not None


def first_free_number(db: sa.Connection, tournament_id: str, entered: int) -> int:
    """Find the lowest free number on a list of `entered` players. Only one with a gap is read."""
    numbers = sa.select(entrants.c.number).filter_by(tournament_id=tournament_id)
    if db.scalar(numbers.where(entrants.c.number > entered).limit(1)) is None:
        return entered + 1
    return min(set(range(1, entered + 1)).difference(db.scalars(numbers)))


def add_all(db: sa.Connection, tournament_id: str, entries: Iterable[Entry]) -> None:
    rows = [{"tournament_id": tournament_id, **records.values(each, Entry)} for each in entries]
    records.insert_all(db, entrants, rows)


def save(db: sa.Connection, tournament_id: str, entry: Entry) -> None:
    update = sa.update(entrants).where(_one(tournament_id, entry.player_id))
    db.execute(update.values(records.values(entry, Entry)))


def remove(
    db: sa.Connection, tournament_id: str, player_id: str, *, only_on_the_spot: bool = False
) -> bool:
    """Remove the entrant, unless a score, seat or anything else still refers to them."""
    delete = sa.delete(entrants).where(_one(tournament_id, player_id))
    if only_on_the_spot:
        delete = delete.where(entrants.c.on_the_spot)
    with suppress(sa.exc.IntegrityError), db.begin_nested():
        return db.execute(delete).rowcount == 1
    return False
