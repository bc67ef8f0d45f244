"""Leaderboards: pages straight from an index, and ranks from histograms.

Each player on a board has a whole number as their key, and more is better. A board's histograms
count the keys at several resolutions, so a rank is a short sum however many players there are.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import islice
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
_CHANGES = sa.select(*key_changes.c["board", "old_key", "new_key"]).where(
    key_changes.c.board.in_(sa.bindparam("boards", expanding=True))
)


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
    spans = [list(_spans_above(board, key)) for board, key in keys]
    every = [span for own in spans for span in own]
    values = {
        f"{name}{index}": value
        for index, span in enumerate(every)
        for name, value in zip(("board", "shift", "start", "end"), span, strict=True)
    }
    sums = iter(db.execute(_sums_query(len(every)), values).one() if every else ())
    changes = db.execute(_CHANGES, {"boards": [board.name for board, _ in keys]}).all()
    return [
        1 + sum(islice(sums, len(own))) + _risen_above(changes, board, key)
        for own, (board, key) in zip(spans, keys, strict=True)
    ]


def _risen_above(
    changes: Iterable[tuple[str, int | None, int | None]], board: Board, key: int
) -> int:
    """Count how many more players are above a key than the histograms say."""
    name = board.name
    return sum(
        (new is not None and new > key) - (old is not None and old > key)
        for changed, old, new in changes
        if changed == name
    )


def _spans_above(board: Board, key: int) -> Iterator[tuple[str, int, int, int]]:
    """Yield runs of buckets that cover all higher keys. Each ends where the coarser starts."""
    end = PAST_EVERY_KEY
    for shift in board.metric.histogram_shifts:
        start = (key >> shift) + 1
        yield board.name, shift, start, end >> shift
        end = start << shift


@cache
def _sums_query(spans: int) -> sa.Executable:
    players_in = sa.select(sa.func.coalesce(sa.func.sum(histograms.c.players), sa.text("0")))
    return sa.select(
        *(
            players_in.where(
                histograms.c.board == sa.bindparam(f"board{index}"),
                histograms.c.shift == sa.bindparam(f"shift{index}"),
                histograms.c.bucket >= sa.bindparam(f"start{index}"),
                histograms.c.bucket < sa.bindparam(f"end{index}"),
            ).scalar_subquery()
            for index in range(spans)
        )
    )
