"""Moving all that a player has in a tournament to another player."""

from typing import Any, NamedTuple

import sqlalchemy as sa

from qwixx import limits
from qwixx.database.tables import rounds
from qwixx.database.tables.base import metadata
from qwixx.database.tables.results import scores
from qwixx.database.tables.tournaments import entrants
from qwixx.tournaments.seating import queries as seating_queries

# Found in the schema, so that a table added later is not forgotten.
_REFERRERS = [
    reference.parent
    for table in metadata.sorted_tables
    for reference in table.foreign_keys
    if reference.column is entrants.c.player_id
]
# Lists that hold a player once: what names one list, and what orders it.
_LISTS = ((rounds.qualifiers, "stage", "seed"), (rounds.roll_offs, "number", "place"))


class Clash(NamedTuple):
    tournament_id: str
    round: int
    has_results: bool


def clash(db: sa.Connection, one_id: str, other_id: str) -> Clash | None:
    """A round in which both have a result or, failing that, a seat."""
    for table in (scores, rounds.seats):
        where = table.c["tournament_id", "round"]
        query = sa.select(*where).where(table.c.player_id.in_([one_id, other_id]))
        query = query.group_by(*where).having(sa.func.count() > 1).order_by(*where)
        if found := db.execute(query.limit(1)).first():
            return Clash(found.tournament_id, found.round, table is scores)
    return None


def move(db: sa.Connection, tournament_id: str, old_id: str, new_id: str, **entry: Any) -> None:
    """`entry` has the values that the remaining entrant takes."""
    pairs = seating_queries.pairs_apart(db, tournament_id)
    seating_queries.set_pairs_apart(db, tournament_id, [])
    entry = _make_room(db, tournament_id, old_id, new_id) | entry
    for column in _REFERRERS:
        update = sa.update(column.table).filter_by(tournament_id=tournament_id)
        db.execute(update.where(column == old_id).values({column: new_id}))
    db.execute(sa.delete(entrants).filter_by(tournament_id=tournament_id, player_id=old_id))
    update = sa.update(entrants).filter_by(tournament_id=tournament_id, player_id=new_id)
    db.execute(update.values(entry))
    renamed = [[new_id if each == old_id else each for each in pair] for pair in pairs]
    seating_queries.set_pairs_apart(
        db, tournament_id, [pair for pair in renamed if pair[0] != pair[1]]
    )
    # Drafts of later rounds name the old id. The planner does without them.
    db.execute(sa.update(rounds.seatings).filter_by(tournament_id=tournament_id).values(plan=[]))


def _make_room(db: sa.Connection, tournament_id: str, old_id: str, new_id: str) -> dict[str, Any]:
    """See that the new id is entered, and return what its entry is to keep of the old one."""
    query = sa.select(entrants).filter_by(tournament_id=tournament_id)
    found = db.execute(query.where(entrants.c.player_id.in_([old_id, new_id]))).mappings().all()
    if len(found) == 1:
        # The old entry holds its number until nothing refers to it.
        spare = {"player_id": new_id, "number": limits.ENTRANT_NUMBER + 1}
        db.execute(sa.insert(entrants), {**found[0], **spare})
        return {"number": found[0]["number"]}
    for table, which, order in _LISTS:
        other = table.alias()
        ahead = sa.exists().where(
            *(other.c[name] == table.c[name] for name in ("tournament_id", which)),
            other.c.player_id.in_([old_id, new_id]),
            other.c[order] < table.c[order],
        )
        delete = sa.delete(table).filter_by(tournament_id=tournament_id)
        db.execute(delete.where(table.c.player_id.in_([old_id, new_id]), ahead))
    return {"on_the_spot": all(entry["on_the_spot"] for entry in found)}
