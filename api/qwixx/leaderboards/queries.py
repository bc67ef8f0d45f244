"""Leaderboards: pages straight from an index, and ranks from histograms.

Each player on a board has a whole number as their key, and more is better. A board's histograms
count the keys at several resolutions, so a rank is a short sum however many players there are.
"""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import starmap
from typing import Literal

import sqlalchemy as sa

from qwixx.database.tables.leaderboards import histograms, key_changes
from qwixx.database.tables.players import players
from qwixx.leaderboards.model import StoredRow
from qwixx.tournaments.leaderboard_updates.metrics import LeaderboardMetric
from qwixx.tournaments.leaderboard_updates.model import Board
from qwixx.tournaments.leaderboard_updates.queries.histograms import key_column

PAST_EVERY_KEY = 2**62
_Side = Literal["above", "at", "below"]
_PLAYERS_IN_BUCKETS = sa.select(sa.func.coalesce(sa.func.sum(histograms.c.players), sa.text("0")))


def row_of(db: sa.Connection, board: Board, player_id: str) -> StoredRow | None:
    found = _rows(db, board, "at", 1, (0, player_id))
    return found[0] if found else None


def below(
    db: sa.Connection, board: Board, start: tuple[int, str] | None, limit: int
) -> list[StoredRow]:
    """List the rows after a key and a player's id, or from the top."""
    return _rows(db, board, "below", limit, start or (PAST_EVERY_KEY, ""))


def above(db: sa.Connection, board: Board, row: StoredRow, limit: int) -> list[StoredRow]:
    """List the rows just before this one, best first."""
    return _rows(db, board, "above", limit, (row.key, row.id))[::-1]


def _rows(
    db: sa.Connection, board: Board, side: _Side, limit: int, start: tuple[int, str]
) -> list[StoredRow]:
    values = {"layout": board.layout, "key": start[0], "player_id": start[1], "limit": limit}
    return [StoredRow(*row) for row in db.execute(_rows_query(board.metric, side), values).all()]


@cache
def _rows_query(metric: LeaderboardMetric, side: _Side) -> sa.Executable:
    key = key_column(metric)
    row = key.table.c
    player_id = sa.bindparam("player_id", type_=sa.Text)
    here = sa.tuple_(key, row.player_id)
    start = sa.tuple_(sa.bindparam("key", type_=sa.BigInteger), player_id)
    where = {"at": row.player_id == player_id, "above": here > start, "below": here < start}[side]
    # As subqueries, so that no plan can join the whole board to the players first.
    names = [
        sa.select(name).where(players.c.id == row.player_id).scalar_subquery()
        for name in players.c["name", "public_name"]
    ]
    query = sa.select(key, row.player_id, row.games, *names).where(where, key.is_not(None))
    if metric.per_layout:
        query = query.where(row.layout == sa.bindparam("layout"))
    order = (key, row.player_id) if side == "above" else (key.desc(), row.player_id.desc())
    return query.order_by(*order).limit(sa.bindparam("limit"))


def ranks(db: sa.Connection, keys: Sequence[tuple[Board, int]]) -> list[int]:
    """Find the rank of each key on its board: one more than the players above it."""
    if not keys:
        return []
    values: dict[str, object] = {}
    for index, (board, key) in enumerate(keys):
        values |= {f"board{index}": board.name, f"key{index}": key}
        for span, (start, end) in enumerate(_spans_above(board.metric, key)):
            values |= {f"start{index}_{span}": start, f"end{index}_{span}": end}
    query = _players_above_query(tuple(board.metric for board, _ in keys))
    return [1 + above for above in db.execute(query, values).one()]


def _spans_above(metric: LeaderboardMetric, key: int) -> Iterator[tuple[int, int]]:
    """Yield runs of buckets that cover all higher keys. Each ends where the coarser starts."""
    end = PAST_EVERY_KEY
    for shift in metric.histogram_shifts:
        start = (key >> shift) + 1
        yield start, end >> shift
        end = start << shift


@lru_cache(maxsize=64)
def _players_above_query(metrics: tuple[LeaderboardMetric, ...]) -> sa.Executable:
    return sa.select(*starmap(_players_above, enumerate(metrics)))


def _players_above(index: int, metric: LeaderboardMetric) -> sa.ColumnElement[int]:
    """Count the players above a key: by the histograms, and the changes that those lack so far."""
    board = sa.bindparam(f"board{index}", type_=sa.Text)
    key = sa.bindparam(f"key{index}", type_=sa.BigInteger)
    risen, fallen = (
        sa.func.count().filter(key_changes.c.board == board, changed > key)
        for changed in key_changes.c["new_key", "old_key"]
    )
    above = risen - fallen
    for span, shift in enumerate(metric.histogram_shifts):
        above += _PLAYERS_IN_BUCKETS.where(
            histograms.c.board == board,
            histograms.c.shift == sa.literal_column(str(shift)),
            histograms.c.bucket >= sa.bindparam(f"start{index}_{span}"),
            histograms.c.bucket < sa.bindparam(f"end{index}_{span}"),
        ).scalar_subquery()
    return above
