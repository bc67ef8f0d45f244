"""Seatings, and the pairs that they keep apart."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

import sqlalchemy as sa

from qwixx import competition
from qwixx.database import records
from qwixx.database.tables.results import scores
from qwixx.database.tables.rounds import keep_apart, seatings, seats
from qwixx.tournaments.seating.model import Draw, Tables

_SEATS = sa.select(seats.c.round, seats.c.table_number, seats.c.player_id).order_by(
    *seats.primary_key
)
_TABLE_COUNTS = (
    sa.select(seats.c.round, sa.func.count())
    .where(records.given(seats.c.tournament_id), seats.c.seat == 0)
    .group_by(seats.c.round)
)


def draw(db: sa.Connection, tournament_id: str, round_: int) -> Draw | None:
    query = sa.select(*records.columns(seatings, Draw))
    return records.first(db, Draw, query.filter_by(tournament_id=tournament_id, round=round_))


def latest_plan(db: sa.Connection, tournament_id: str) -> dict[int, competition.Seating]:
    """Read the rounds that were planned along with the most recent seating."""
    query = sa.select(seatings.c.plan).filter_by(tournament_id=tournament_id)
    plan = db.scalar(query.order_by(seatings.c.created_at.desc()).limit(1)) or []
    return {round_: tuple(map(tuple, tables)) for round_, tables in plan}


def by_round(db: sa.Connection, tournament_id: str, round: int | None = None) -> dict[int, Tables]:
    query = _SEATS.filter_by(tournament_id=tournament_id)
    return _tables(db.execute(query if round is None else query.filter_by(round=round)).all())


_IN_ROUNDS: sa.BindParameter[list[int]] = sa.bindparam("rounds", expanding=True)
_PLAYED = sa.select(scores.c.round, scores.c.table_number).where(
    records.given(scores.c.tournament_id), scores.c.seat == 0, scores.c.round.in_(_IN_ROUNDS)
)
_WITHOUT_RESULT = _SEATS.where(
    records.given(seats.c.tournament_id),
    seats.c.round.in_(_IN_ROUNDS),
    sa.tuple_(seats.c.round, seats.c.table_number).not_in(_PLAYED),
)


def without_result(db: sa.Connection, tournament_id: str, rounds: list[int]) -> dict[int, Tables]:
    """Read the seated tables of these rounds that have no result."""
    return _tables(
        db.execute(_WITHOUT_RESULT, {"tournament_id": tournament_id, "rounds": rounds}).all()
    )


def _tables(found: Iterable[tuple[int, int, str]]) -> dict[int, Tables]:
    rounds: defaultdict[int, Tables] = defaultdict(dict)
    for round_, table, player_id in found:
        rounds[round_][table] = (*rounds[round_].get(table, ()), player_id)
    return dict(rounds)


def table_counts(db: sa.Connection, tournament_id: str) -> dict[int, int]:
    """Count the tables of each seated round."""
    return dict(db.execute(_TABLE_COUNTS, {"tournament_id": tournament_id}).all())


def add(
    db: sa.Connection,
    tournament_id: str,
    draw: Draw,
    tables: Tables,
    planned_ahead: Mapping[int, competition.Seating] | None = None,
) -> None:
    plan = list((planned_ahead or {}).items())
    db.execute(
        sa.insert(seatings), {"tournament_id": tournament_id, "plan": plan, **records.values(draw)}
    )
    rearrange(db, tournament_id, draw.round, tables)


def rearrange(db: sa.Connection, tournament_id: str, round_: int, tables: Tables) -> None:
    where = {"tournament_id": tournament_id, "round": round_}
    db.execute(sa.delete(seats).filter_by(**where))
    rows = [
        {**where, "table_number": table, "seat": seat, "player_id": player_id}
        for table, players in tables.items()
        for seat, player_id in enumerate(players)
    ]
    db.execute(sa.insert(seats), rows)


def remove(db: sa.Connection, tournament_id: str, round_: int) -> None:
    db.execute(sa.delete(seatings).filter_by(tournament_id=tournament_id, round=round_))


def pairs_apart(db: sa.Connection, tournament_id: str) -> list[tuple[str, str]]:
    query = sa.select(keep_apart.c.player_id, keep_apart.c.other_id).order_by(*keep_apart.c)
    return [(a, b) for a, b in db.execute(query.filter_by(tournament_id=tournament_id))]


def set_pairs_apart(db: sa.Connection, tournament_id: str, pairs: Iterable[Sequence[str]]) -> None:
    db.execute(sa.delete(keep_apart).filter_by(tournament_id=tournament_id))
    rows = [
        {"tournament_id": tournament_id, "player_id": one, "other_id": other}
        for one, other in {(min(pair), max(pair)) for pair in pairs}
    ]
    if rows:
        db.execute(sa.insert(keep_apart), rows)
