"""Cuts, the players who made them, and roll-offs."""

from dataclasses import asdict
from itertools import groupby

import sqlalchemy as sa

from qwixx import competition
from qwixx.database import records
from qwixx.database.tables.rounds import cuts, qualifiers, roll_offs
from qwixx.tournaments.cuts.model import Cut
from qwixx.tournaments.scoring import ScoringSettings

_CUTS = sa.select(cuts).where(records.given(cuts.c.tournament_id)).order_by(cuts.c.stage)
_QUALIFIERS = (
    sa.select(*qualifiers.c["stage", "player_id", "replaces_id"])
    .where(records.given(qualifiers.c.tournament_id))
    .order_by(qualifiers.c.seed)
)
_ROLL_OFFS = (
    sa.select(roll_offs)
    .where(records.given(roll_offs.c.tournament_id))
    .order_by(roll_offs.c.number, roll_offs.c.place)
)


def cuts_of(db: sa.Connection, tournament_id: str) -> list[Cut]:
    """Read the cuts in order, each with its players, best seed first."""
    where = {"tournament_id": tournament_id}
    rows = db.execute(_CUTS, where).all()
    seeds: dict[int, dict[str, str | None]] = {row.stage: {} for row in rows}
    for stage, player_id, replaces_id in db.execute(_QUALIFIERS, where).all() if rows else ():
        seeds[stage][player_id] = replaces_id
    return [
        Cut(
            stage=row.stage,
            first_round=row.first_round,
            rounds_before=row.rounds_before,
            created_at=row.created_at,
            player_ids=list(seeds[row.stage]),
            method=row.method,
            ties=row.ties,
            scoring=row.scoring and ScoringSettings(**row.scoring),
            scoring_before=row.scoring_before and ScoringSettings(**row.scoring_before),
            replaced={player: first for player, first in seeds[row.stage].items() if first},
        )
        for row in rows
    ]


def add_cut(db: sa.Connection, tournament_id: str, cut: Cut) -> None:
    insert = sa.insert(cuts).values(
        tournament_id=tournament_id,
        stage=cut.stage,
        first_round=cut.first_round,
        rounds_before=cut.rounds_before,
        method=cut.method,
        created_at=cut.created_at,
    )
    db.execute(insert)
    save_cut(db, tournament_id, cut)


def save_cut(db: sa.Connection, tournament_id: str, cut: Cut) -> None:
    """Store what can change about a cut: its players, and how the stages around it are ranked."""
    where = {"tournament_id": tournament_id, "stage": cut.stage}
    update = sa.update(cuts).values(
        ties=cut.ties,
        scoring=asdict(cut.scoring) if cut.scoring else None,
        scoring_before=asdict(cut.scoring_before) if cut.scoring_before else None,
    )
    db.execute(update.filter_by(**where))
    db.execute(sa.delete(qualifiers).filter_by(**where))
    rows = [
        {**where, "seed": seed, "player_id": player, "replaces_id": cut.replaced.get(player)}
        for seed, player in enumerate(cut.player_ids, 1)
    ]
    db.execute(sa.insert(qualifiers), rows)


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
