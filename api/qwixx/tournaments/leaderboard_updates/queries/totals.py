"""Each player's running totals by layout, which the boards of wins and scores are read from."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

import sqlalchemy as sa

from qwixx import competition
from qwixx.database import dialects, locks
from qwixx.database.tables.leaderboards import totals
from qwixx.database.tables.results import scores
from qwixx.database.tables.tournaments import tournaments
from qwixx.rules import LAYOUTS
from qwixx.tournaments.leaderboard_updates.model import AVERAGE_BITS, Board, KeyChange
from qwixx.tournaments.leaderboard_updates.queries import histograms as histogram_queries
from qwixx.tournaments.queries import COUNTS_ON_LEADERBOARDS

METRICS = ("wins", "average-score", "best-score")
# Changing it takes a migration that refills the totals.
GAMES_FOR_AVERAGE = 5


class Totals(NamedTuple):
    games: int
    wins: int
    total_score: int
    # None on layouts that are not modelled: they may all differ, so their scores do not compare.
    best_score: int | None

    @property
    def average_key(self) -> int | None:
        if self.best_score is None or self.games < GAMES_FOR_AVERAGE:
            return None
        return (self.total_score << AVERAGE_BITS) // self.games

    def keys(self) -> dict[str, int | None]:
        return dict(zip(METRICS, (self.wins, self.average_key, self.best_score), strict=True))


_NO_GAMES = Totals(0, 0, 0, None)
# By player and layout.
_Book = Mapping[tuple[str, str], Totals]
_OF_PLAYERS = sa.select(totals.c.player_id, totals.c.layout, *totals.c[Totals._fields]).where(
    totals.c.player_id.in_(sa.bindparam("ids", expanding=True))
)


def of(db: sa.Connection, player_ids: Collection[str]) -> _Book:
    rows = db.execute(_OF_PLAYERS, {"ids": list(player_ids)})
    return {(player_id, layout): Totals(*figures) for player_id, layout, *figures in rows}


def add_game(db: sa.Connection, layout: str, seats: Collection[competition.Seat]) -> None:
    """Count one more game, in a time that does not grow with its players' careers."""
    locks.hold(db, locks.AdvisoryLock.TOTALS)
    before = of(db, [seat.player for seat in seats])
    after = dict(before)
    for player_id, score, place in seats:
        games, wins, total, best = before.get((player_id, layout), _NO_GAMES)
        best = score if best is None else max(best, score)
        after[player_id, layout] = _on(layout, games + 1, wins + (place == 1), total + score, best)
    _replace(db, before, after)


def recount(db: sa.Connection, player_ids: Collection[str]) -> None:
    """Count these players' games afresh."""
    locks.hold(db, locks.AdvisoryLock.TOTALS)
    whose = (scores.c.player_id, scores.c.layout)
    wins = sa.func.count().filter(scores.c.place == 1)
    query = (
        sa.select(*whose, sa.func.count(), wins)
        .add_columns(sa.func.sum(scores.c.total), sa.func.max(scores.c.total))
        .join(tournaments, tournaments.c.id == scores.c.tournament_id)
        .where(scores.c.player_id.in_(player_ids), COUNTS_ON_LEADERBOARDS)
        .group_by(*whose)
    )
    after = {(player, layout): _on(layout, *sums) for player, layout, *sums in db.execute(query)}
    _replace(db, of(db, player_ids), after)


def _on(layout: str, games: int, wins: int, total_score: int, best_score: int) -> Totals:
    return Totals(games, wins, total_score, best_score if layout in LAYOUTS else None)


def _replace(db: sa.Connection, before: _Book, after: _Book) -> None:
    for player_id, layout in before.keys() - after.keys():
        db.execute(sa.delete(totals).filter_by(player_id=player_id, layout=layout))
    rows = [
        {"player_id": player_id, "layout": layout, "average_key": new.average_key, **new._asdict()}
        for (player_id, layout), new in after.items()
        if new != before.get((player_id, layout))
    ]
    if rows:
        db.execute(_OVERWRITE[db.dialect.name], rows)
    histogram_queries.update(db, _moves(before, after))


def _overwrite(insert: dialects.Insert) -> sa.Executable:
    figures = {name: insert.excluded[name] for name in (*Totals._fields, "average_key")}
    return insert.on_conflict_do_update(index_elements=totals.primary_key, set_=figures)


_OVERWRITE = dialects.upserts(totals, _overwrite)


def _moves(before: _Book, after: _Book) -> Iterable[KeyChange]:
    for whose in before.keys() | after.keys():
        old, new = (book[whose].keys() if whose in book else {} for book in (before, after))
        for metric in METRICS:
            yield KeyChange(Board(metric, whose[1]), old.get(metric), new.get(metric))
