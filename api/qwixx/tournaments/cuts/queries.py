"""Cuts, the players who made them, and roll-offs."""

from itertools import groupby

import sqlalchemy as sa

from qwixx import competition
from qwixx.database import records
from qwixx.database.tables.rounds import cuts, qualifiers, roll_offs
from qwixx.tournaments.cuts.model import Cut

_CUTS = (
    sa.select(cuts, qualifiers.c.player_id)
    .join_from(cuts, qualifiers)
    .where(records.given(cuts.c.tournament_id))
    .order_by(cuts.c.stage, qualifiers.c.seed)
)
_ROLL_OFFS = (
    sa.select(roll_offs)
    .where(records.given(roll_offs.c.tournament_id))
    .order_by(roll_offs.c.number, roll_offs.c.place)
)


def cuts_of(db: sa.Connection, tournament_id: str) -> list[Cut]:
    """Read the cuts in order, each with its players, best seed first."""
    found: dict[int, Cut] = {}
    for row in db.execute(_CUTS, {"tournament_id": tournament_id}).all():
        cut = Cut(row.stage, row.first_round, row.rounds_before, row.created_at, [])
        found.setdefault(row.stage, cut).player_ids.append(row.player_id)
    return list(found.values())


def add_cut(db: sa.Connection, tournament_id: str, cut: Cut) -> None:
    where = {"tournament_id": tournament_id, "stage": cut.stage}
    insert = sa.insert(cuts).values(
        **where,
        first_round=cut.first_round,
        rounds_before=cut.rounds_before,
        created_at=cut.created_at,
    )
    db.execute(insert)
    seeds = enumerate(cut.player_ids, 1)
    db.execute(sa.insert(qualifiers), [{**where, "seed": n, "player_id": p} for n, p in seeds])


def remove_cut(db: sa.Connection, tournament_id: str, stage: int) -> None:
    for table in (roll_offs, cuts):
        db.execute(sa.delete(table).filter_by(tournament_id=tournament_id, stage=stage))


def roll_offs_of(db: sa.Connection, tournament_id: str) -> list[competition.RollOff]:
    return list(numbered_roll_offs(db, tournament_id).values())


def numbered_roll_offs(db: sa.Connection, tournament_id: str) -> dict[int, competition.RollOff]:
    rows = db.execute(_ROLL_OFFS, {"tournament_id": tournament_id})
    return {
        number: competition.RollOff(stage, [row.player_id for row in places])
        for (number, stage), places in groupby(rows, lambda row: (row.number, row.stage))
    }


def remove_roll_off(db: sa.Connection, tournament_id: str, number: int) -> bool:
    delete = sa.delete(roll_offs).filter_by(tournament_id=tournament_id, number=number)
    return db.execute(delete).rowcount > 0


def add_roll_off(db: sa.Connection, tournament_id: str, roll_off: competition.RollOff) -> int:
    """Store a roll-off, and return its number."""
    last = sa.select(sa.func.max(roll_offs.c.number)).filter_by(tournament_id=tournament_id)
    number = (db.scalar(last) or 0) + 1
    shared = {"tournament_id": tournament_id, "number": number, "stage": roll_off.stage}
    places = enumerate(roll_off.order, 1)
    db.execute(sa.insert(roll_offs), [{**shared, "place": n, "player_id": p} for n, p in places])
    return number
