"""Counts of a board's keys at several resolutions, which make a rank a short sum.

All tournaments share the buckets. So a writer only notes its changes in `key_changes`, and now and
then one that finds the histograms free folds those in. A rank is read from both, and is exact.
"""

from collections import Counter
from collections.abc import Iterable

import sqlalchemy as sa

from qwixx.database import dialects, locks, records
from qwixx.database.tables.leaderboards import histograms, key_changes, ratings, totals
from qwixx.tournaments.leaderboard_updates.metrics import METRICS, LeaderboardMetric
from qwixx.tournaments.leaderboard_updates.model import KeyChange

# Reading a rank goes through up to about this many changes. A table of four makes some ten.
CHANGES_PER_FOLD = 250

_UNFOLDED = sa.select(sa.func.count()).select_from(key_changes)
# A board's name, a key or None, and how many more players have that key.
_Count = tuple[str, int | None, int]


def key_column(metric: LeaderboardMetric) -> sa.Column[int]:
    return (totals if metric.per_layout else ratings).c[metric.key_column]


def store_keys(
    db: sa.Connection, table: sa.Table, rows: records.Rows, changes: Iterable[KeyChange]
) -> None:
    """Write rows of `totals` or `ratings` and keep ranks in step, without waiting for a writer."""
    notes = [
        {"board": board.name, "old_key": before, "new_key": after}
        for board, before, after in changes
        if before != after
    ]
    new = {table: rows, key_changes: notes}
    (earlier,) = records.select_and_insert(db, _UNFOLDED, new, overwrite=table)
    is_due = earlier + len(notes) >= CHANGES_PER_FOLD
    if is_due and locks.hold_if_free(db, locks.AdvisoryLock.HISTOGRAMS, locks.SERVER):
        _fold(db)


def rebuild(db: sa.Connection) -> None:
    """Count the histograms afresh from the players' keys, while other writers go on."""
    locks.hold(db, locks.AdvisoryLock.HISTOGRAMS, locks.SERVER)
    # One statement sees one moment. It leaves out the noted changes, which the fold then adds.
    counts = sa.union_all(
        *map(_count_keys, METRICS.values()),
        sa.select(key_changes.c.board, key_changes.c.old_key, sa.literal(1)),
        sa.select(key_changes.c.board, key_changes.c.new_key, sa.literal(-1)),
    )
    db.execute(sa.delete(histograms))
    _add(db, db.execute(counts).all())
    _fold(db)


def _count_keys(metric: LeaderboardMetric) -> sa.Select[str, int, int]:
    key = key_column(metric)
    if not metric.per_layout:
        return sa.select(sa.literal(metric.id), key, sa.func.count()).group_by(key)
    board = sa.literal(f"{metric.id}/") + totals.c.layout
    return sa.select(board, key, sa.func.count()).group_by(totals.c.layout, key)


def _fold(db: sa.Connection) -> None:
    """Move the noted changes into the histograms. The caller holds their lock."""
    take = sa.delete(key_changes).returning(*key_changes.c["board", "old_key", "new_key"])
    counts: list[_Count] = []
    for board, before, after in db.execute(take):
        counts += [(board, before, -1), (board, after, 1)]
    _add(db, counts)


def _add(db: sa.Connection, counts: Iterable[_Count]) -> None:
    sums: Counter[tuple[str, int, int]] = Counter()
    for board, key, players in counts:
        if key is not None:
            for shift in METRICS[board.partition("/")[0]].histogram_shifts:
                sums[board, shift, key >> shift] += players
    rows = [
        {"board": board, "shift": shift, "bucket": bucket, "players": players}
        for (board, shift, bucket), players in sums.items()
        if players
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
