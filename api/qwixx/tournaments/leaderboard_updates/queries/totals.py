"""Each player's running totals by layout, which the boards of wins and scores are read from."""

from collections.abc import Collection, Iterable, Mapping

import sqlalchemy as sa

from qwixx import competition
from qwixx.database.tables.leaderboards import totals
from qwixx.database.tables.players import players
from qwixx.database.tables.results import scores
from qwixx.database.tables.tournaments import tournaments
from qwixx.rules import LAYOUTS
from qwixx.tournaments.leaderboard_updates.metrics import PER_LAYOUT_METRICS
from qwixx.tournaments.leaderboard_updates.model import Board, KeyChange, Totals
from qwixx.tournaments.leaderboard_updates.queries import histograms as histogram_queries
from qwixx.tournaments.queries import COUNTS_ON_LEADERBOARDS

_FIGURES = (*Totals._fields, "average_key", "win_rate_key")
_NO_GAMES = Totals(0, 0, 0, None)
_ByPlayerAndLayout = Mapping[tuple[str, str], Totals]
_OF_PLAYERS = sa.select(totals.c.player_id, totals.c.layout, *totals.c[Totals._fields]).where(
    totals.c.player_id.in_(sa.bindparam("ids", expanding=True))
)
# A player's own row stands for their totals, which may have no row yet. The merged have none.
_LOCK = (
    sa.select(players.c.id)
    .where(players.c.id.in_(sa.bindparam("ids", expanding=True)), players.c.merged_into.is_(None))
    .order_by(players.c.id)
    .with_for_update(key_share=True)
)


def of(db: sa.Connection, player_ids: Collection[str]) -> _ByPlayerAndLayout:
    rows = db.execute(_OF_PLAYERS, {"ids": list(player_ids)})
    return {(player_id, layout): Totals(*figures) for player_id, layout, *figures in rows}


def add_game(db: sa.Connection, layout: str, seats: Collection[competition.Seat]) -> None:
    """Count one more game, in a time that does not grow with its players' careers."""
    player_ids = [seat.player for seat in seats]
    db.execute(_LOCK, {"ids": player_ids})
    before = {whose: sums for whose, sums in of(db, player_ids).items() if whose[1] == layout}
    after = {}
    for player_id, score, place in seats:
        games, wins, total, best = before.get((player_id, layout), _NO_GAMES)
        best = score if best is None else max(best, score)
        after[player_id, layout] = _totals_on(
            layout, games + 1, wins + (place == 1), total + score, best
        )
    _replace(db, before, after)


def recount(db: sa.Connection, player_ids: Collection[str]) -> None:
    """Count these players' games afresh."""
    db.execute(_LOCK, {"ids": list(player_ids)})
    whose = (scores.c.player_id, scores.c.layout)
    wins = sa.func.count().filter(scores.c.place == 1)
    query = (
        sa.select(*whose, sa.func.count(), wins)
        .add_columns(sa.func.sum(scores.c.total), sa.func.max(scores.c.total))
        .join(tournaments, tournaments.c.id == scores.c.tournament_id)
        .where(scores.c.player_id.in_(player_ids), COUNTS_ON_LEADERBOARDS)
        .group_by(*whose)
    )
    after = {
        (player, layout): _totals_on(layout, *sums) for player, layout, *sums in db.execute(query)
    }
    _replace(db, of(db, player_ids), after)


def _totals_on(layout: str, games: int, wins: int, total_score: int, best_score: int) -> Totals:
    return Totals(games, wins, total_score, best_score if layout in LAYOUTS else None)


def _replace(db: sa.Connection, before: _ByPlayerAndLayout, after: _ByPlayerAndLayout) -> None:
    """Write the new totals, delete those that are gone, and update the histograms."""
    for player_id, layout in before.keys() - after.keys():
        db.execute(sa.delete(totals).filter_by(player_id=player_id, layout=layout))
    rows = [
        {"player_id": player_id, "layout": layout} | {name: getattr(new, name) for name in _FIGURES}
        for (player_id, layout), new in after.items()
    ]
    histogram_queries.store_keys(db, totals, rows, _key_changes(before, after))


def _key_changes(before: _ByPlayerAndLayout, after: _ByPlayerAndLayout) -> Iterable[KeyChange]:
    for whose in before.keys() | after.keys():
        old, new = (
            sums[whose].keys_by_metric() if whose in sums else {} for sums in (before, after)
        )
        for metric in PER_LAYOUT_METRICS:
            yield KeyChange(Board(metric, whose[1]), old.get(metric), new.get(metric))
