"""Each player's sums by tournament, day and layout, which narrowed leaderboards add up.

They are kept for every tournament, public or not, and under that tournament's own lock.
"""

from collections.abc import Collection

import sqlalchemy as sa

from qwixx.database import dialects, records
from qwixx.database.tables.leaderboards import day_totals
from qwixx.database.tables.results import scores

_WHOSE = scores.c["tournament_id", "player_id", "played_on", "layout"]
_SUMS = sa.select(
    *_WHOSE,
    sa.func.count(),
    sa.func.count().filter(scores.c.place == 1),
    sa.func.sum(scores.c.total),
    sa.func.max(scores.c.total),
).group_by(*_WHOSE)


def add_game(db: sa.Connection, result_id: str) -> None:
    """Count a result whose scores were just stored."""
    db.execute(_ADD_GAME[db.dialect.name], {"result_id": result_id})


def _add_game(insert: dialects.Insert) -> sa.Executable:
    old, new = day_totals.c, insert.excluded
    summed = {name: old[name] + new[name] for name in ("games", "wins", "total_score")}
    best = sa.case((new.best_score > old.best_score, new.best_score), else_=old.best_score)
    insert = insert.from_select(list(old), _SUMS.where(records.given(scores.c.result_id)))
    return insert.on_conflict_do_update(
        index_elements=day_totals.primary_key, set_={**summed, "best_score": best}
    )


_ADD_GAME = dialects.upserts(day_totals, _add_game)


def recount(
    db: sa.Connection, tournament_id: str, player_ids: Collection[str] | None = None
) -> None:
    """Count a tournament's games afresh: those of these players, or else everyone's."""

    def among(table: sa.Table) -> sa.ColumnElement[bool]:
        whose = sa.true() if player_ids is None else table.c.player_id.in_(player_ids)
        return (table.c.tournament_id == tournament_id) & whose

    db.execute(sa.delete(day_totals).where(among(day_totals)))
    db.execute(sa.insert(day_totals).from_select(list(day_totals.c), _SUMS.where(among(scores))))
