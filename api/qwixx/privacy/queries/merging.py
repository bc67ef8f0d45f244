"""Moving all that a player has in a tournament to another player."""

from dataclasses import asdict

import sqlalchemy as sa

from qwixx import limits
from qwixx.database.tables import rounds
from qwixx.database.tables.base import metadata
from qwixx.database.tables.results import scores
from qwixx.database.tables.tournaments import entrants
from qwixx.privacy.model import Clash, MergedAttendance
from qwixx.tournaments.seating import queries as seating_queries

# The columns that refer to an entrant. They are read from the schema, so that a table that is
# added later is not forgotten.
_ENTRANT_REFERENCES = [
    reference.parent
    for table in metadata.sorted_tables
    for reference in table.foreign_keys
    if reference.column is entrants.c.player_id
]
# Tables of lists that hold a player once, with the column that tells the lists apart and the one
# that orders each.
_RANKED_LISTS = ((rounds.qualifiers, "stage", "seed"), (rounds.roll_offs, "number", "place"))


def clash(db: sa.Connection, one_id: str, other_id: str) -> Clash | None:
    """Find a round in which both have a result or, failing that, a seat."""
    for table in (scores, rounds.seats):
        where = table.c["tournament_id", "round"]
        query = sa.select(*where).where(table.c.player_id.in_([one_id, other_id]))
        query = query.group_by(*where).having(sa.func.count() > 1).order_by(*where)
        if found := db.execute(query.limit(1)).first():
            return Clash(found.tournament_id, found.round, table is scores)
    return None


def move(
    db: sa.Connection, tournament_id: str, old_id: str, new_id: str, attendance: MergedAttendance
) -> None:
    """Give the old id's entry, scores, seats and all else in a tournament to the new id."""
    pairs = seating_queries.pairs_apart(db, tournament_id)
    seating_queries.set_pairs_apart(db, tournament_id, [])
    inherited = _prepare_entry(db, tournament_id, old_id, new_id)
    for column in _ENTRANT_REFERENCES:
        update = sa.update(column.table).filter_by(tournament_id=tournament_id)
        db.execute(update.where(column == old_id).values({column: new_id}))
    # An alternate who turns out to be the one they replaced is no substitute.
    seeds = sa.update(rounds.qualifiers).filter_by(tournament_id=tournament_id, player_id=new_id)
    db.execute(seeds.filter_by(replaces_id=new_id).values(replaces_id=None))
    db.execute(sa.delete(entrants).filter_by(tournament_id=tournament_id, player_id=old_id))
    update = sa.update(entrants).filter_by(tournament_id=tournament_id, player_id=new_id)
    db.execute(update.values(inherited | asdict(attendance)))
    renamed = [[new_id if each == old_id else each for each in pair] for pair in pairs]
    seating_queries.set_pairs_apart(
        db, tournament_id, [pair for pair in renamed if pair[0] != pair[1]]
    )
    # Drafts of later rounds name the old id. The planner does without them.
    db.execute(sa.update(rounds.seatings).filter_by(tournament_id=tournament_id).values(plan=[]))


def _prepare_entry(
    db: sa.Connection, tournament_id: str, old_id: str, new_id: str
) -> dict[str, int | bool]:
    """Make sure that the new id is entered, and return the columns it inherits from the old."""
    query = sa.select(entrants).filter_by(tournament_id=tournament_id)
    found = db.execute(query.where(entrants.c.player_id.in_([old_id, new_id]))).mappings().all()
    if len(found) == 1:
        # Only the old id is entered. Its number is not free until its entry has been deleted.
        spare = {"player_id": new_id, "number": limits.ENTRANT_NUMBER + 1}
        db.execute(sa.insert(entrants), {**found[0], **spare})
        return {"number": found[0]["number"]}
    # Both are entered. Where a list has both, the better place stays.
    for table, which, order in _RANKED_LISTS:
        other = table.alias()
        ahead = sa.exists().where(
            *(other.c[name] == table.c[name] for name in ("tournament_id", which)),
            other.c.player_id.in_([old_id, new_id]),
            other.c[order] < table.c[order],
        )
        delete = sa.delete(table).filter_by(tournament_id=tournament_id)
        db.execute(delete.where(table.c.player_id.in_([old_id, new_id]), ahead))
    return {"on_the_spot": all(entry["on_the_spot"] for entry in found)}
