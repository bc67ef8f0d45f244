"""Counts of a board's keys at several resolutions, which make a rank a short sum."""

from collections import Counter
from collections.abc import Iterable

import sqlalchemy as sa

from qwixx.database import dialects, records
from qwixx.database.tables.leaderboards import histograms, ratings, totals
from qwixx.tournaments.leaderboard_updates.metrics import LeaderboardMetric
from qwixx.tournaments.leaderboard_updates.model import KeyChange


def key_column(metric: LeaderboardMetric) -> sa.Column[int]:
    return (totals if metric.per_layout else ratings).c[metric.key_column]


def update(db: sa.Connection, key_changes: Iterable[KeyChange]) -> None:
    """Keep the histograms in step with these changes. The caller holds the boards' lock."""
    changes: Counter[tuple[str, int, int]] = Counter()
    for board, before, after in key_changes:
        for key, change in ((before, -1), (after, 1)):
            if key is not None:
                for shift in board.metric.histogram_shifts:
                    changes[board.name, shift, key >> shift] += change
    rows = [
        {"board": board, "shift": shift, "bucket": bucket, "players": change}
        for (board, shift, bucket), change in changes.items()
        if change
    ]
    if not rows:
        return
    buckets = db.execute(_ADD_UP[db.dialect.name], rows).mappings().all()
    if emptied := [dict(bucket) for bucket in buckets if not bucket["players"]]:
        db.execute(_DELETE_BUCKET, emptied)


def _add_up(insert: dialects.Insert) -> sa.Executable:
    summed = {"players": histograms.c.players + insert.excluded.players}
    insert = insert.on_conflict_do_update(index_elements=histograms.primary_key, set_=summed)
    return insert.returning(histograms)


_ADD_UP = dialects.upserts(histograms, _add_up)
_DELETE_BUCKET = sa.delete(histograms).where(records.given(*histograms.primary_key))


def clear_boards(db: sa.Connection, metrics: Iterable[LeaderboardMetric]) -> None:
    """Delete these metrics' histograms, and all rows of the tables that hold their keys."""
    for metric in metrics:
        db.execute(sa.delete(key_column(metric).table))
        db.execute(sa.delete(histograms).where(histograms.c.board.startswith(metric.id)))
