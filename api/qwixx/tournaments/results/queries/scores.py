"""The scores of current results, which are all that standings and leaderboards read."""

from collections.abc import Collection
from itertools import groupby

import sqlalchemy as sa

from qwixx import competition
from qwixx.database import records
from qwixx.database.tables.results import scores
from qwixx.tournaments.results.model import ResultContent, ResultVersion


def seats_of(result: ResultContent) -> list[competition.Seat]:
    seats = zip(result.player_ids, result.verdict.scores, result.verdict.places, strict=True)
    return [competition.Seat(player_id, score.total, place) for player_id, score, place in seats]


def add(db: sa.Connection, result: ResultVersion) -> None:
    shared = ("result_id", "tournament_id", "round", "table_number", "layout")
    table = {name: getattr(result, name) for name in shared}
    rows = [
        {**table, "seat": seat, "player_id": player_id, "total": total, "place": place}
        for seat, (player_id, total, place) in enumerate(seats_of(result))
    ]
    db.execute(sa.insert(scores), rows)


def remove(db: sa.Connection, result_id: str) -> list[str]:
    """Take a result's scores out, and return their players."""
    delete = sa.delete(scores).where(scores.c.result_id == result_id)
    return list(db.scalars(delete.returning(scores.c.player_id)))


def games(db: sa.Connection, tournament_id: str) -> list[competition.Result]:
    """Read the current results, by round and table."""
    table = (scores.c.round, scores.c.table_number)
    query = sa.select(*table, scores.c.player_id, scores.c.total, scores.c.place)
    query = query.where(scores.c.tournament_id == tournament_id).order_by(*table, scores.c.seat)
    return [
        competition.Result(round_, number, [competition.Seat(*row[2:]) for row in rows])
        for (round_, number), rows in groupby(db.execute(query).all(), lambda row: row[:2])
    ]


def players_in(db: sa.Connection, tournament_id: str) -> set[str]:
    return set(db.scalars(sa.select(scores.c.player_id).filter_by(tournament_id=tournament_id)))


_TABLES_OF = sa.select(scores.c.player_id, scores.c.table_number).where(
    records.given(scores.c.tournament_id, scores.c.round),
    scores.c.player_id.in_(sa.bindparam("ids", expanding=True)),
)


def tables_of(
    db: sa.Connection, tournament_id: str, round_: int, player_ids: Collection[str]
) -> dict[str, int]:
    """Find the table at which each of these players has a result in the round, if any."""
    where = {"tournament_id": tournament_id, "round": round_, "ids": list(player_ids)}
    return dict(db.execute(_TABLES_OF, where).all())


def tables_in(db: sa.Connection, tournament_id: str) -> dict[int, int]:
    """Count the current results of each round that has any."""
    query = sa.select(scores.c.round, sa.func.count()).group_by(scores.c.round)
    return dict(db.execute(query.filter_by(tournament_id=tournament_id, seat=0)).all())


def sheet_count(db: sa.Connection, tournament_id: str) -> int:
    query = sa.select(sa.func.count()).where(scores.c.tournament_id == tournament_id)
    return db.execute(query).scalar_one()
