"""Narrowed leaderboards, which are added up from `day_totals` for each request.

One statement makes the board, cuts the page out of it and counts the players above that page, so
only the page leaves the database. Statements are built once for each mix of a scope's parts.
"""

from functools import cache
from typing import Any

import sqlalchemy as sa

from qwixx.competition.ratings import PROVISIONAL_GAMES
from qwixx.database import records
from qwixx.database.tables.leaderboards import day_totals, ratings, series, series_events, totals
from qwixx.database.tables.players import players
from qwixx.database.tables.tournaments import tournaments
from qwixx.leaderboards.model import BoardSlice, StoredRow
from qwixx.leaderboards.queries import PAST_EVERY_KEY
from qwixx.leaderboards.scopes.model import NarrowedBoard, Scope
from qwixx.tournaments.leaderboard_updates.metrics import (
    AVERAGE_BITS,
    AVERAGE_SCORE,
    BEST_SCORE,
    RATING,
    WIN_RATE,
    WINS,
    LeaderboardMetric,
)
from qwixx.tournaments.queries import COUNTS_ON_LEADERBOARDS, SCORES_ARE_PUBLIC

_Number = sa.ColumnElement[Any]
# The names of the parameters that narrow the games: a scope's parts, and `layout`.
_Given = frozenset[str]

SERIES_IS_PUBLIC = series.c.visibility == "public"
_PUBLIC_SERIES = sa.select(series.c.id).where(records.given(series.c.id), SERIES_IS_PUBLIC)
_IN_SERIES = sa.select(series_events.c.tournament_id).where(
    records.given(series_events.c.series_id)
)
_CONDITIONS = {
    "account_id": records.given(tournaments.c.account_id),
    "series_id": tournaments.c.id.in_(_IN_SERIES),
    "tournament_id": records.given(day_totals.c.tournament_id),
    "first_day": day_totals.c.played_on >= sa.bindparam("first_day"),
    "last_day": day_totals.c.played_on <= sa.bindparam("last_day"),
    "layout": records.given(day_totals.c.layout),
}
# The column of `totals` and `day_totals` that each metric rests on.
_FIGURES = {WINS: "wins", WIN_RATE: "wins", AVERAGE_SCORE: "total_score", BEST_SCORE: "best_score"}
_MINIMUM = sa.bindparam("minimum_games", type_=sa.Integer)


def is_public_series(db: sa.Connection, series_id: str) -> bool:
    return db.scalar(_PUBLIC_SERIES, {"id": series_id}) is not None


def is_larger_than(db: sa.Connection, scope: Scope, layout: str | None, rows: int) -> bool:
    """Tell whether a scope has more rows of `day_totals` than this, without reading the rest."""
    given = _given(scope, layout)
    return bool(db.scalar(_row_after_query(frozenset(given)), given | {"rows": rows}))


def below(
    db: sa.Connection, narrowed: NarrowedBoard, start: tuple[int, str] | None, limit: int
) -> BoardSlice:
    """Read the rows after a key and a player's id, or from the top."""
    key, player_id = start or (PAST_EVERY_KEY, "")
    return _slice(db, narrowed, {"key": key, "player_id": player_id, "limit": limit}, around=False)


def around(
    db: sa.Connection, narrowed: NarrowedBoard, player_id: str, ahead: int, limit: int
) -> BoardSlice:
    """Read up to `ahead` rows before a player's and `limit` from theirs on, if they have one."""
    place = {"player_id": player_id, "ahead": ahead, "limit": limit}
    return _slice(db, narrowed, place, around=True)


def _given(scope: Scope, layout: str | None) -> dict[str, object]:
    parts = records.values(scope) | {"layout": layout}
    return {name: value for name, value in parts.items() if value is not None}


def _slice(
    db: sa.Connection, narrowed: NarrowedBoard, place: dict[str, Any], *, around: bool
) -> BoardSlice:
    board, selection = narrowed
    given = _given(selection.scope, board.layout)
    least = {
        "minimum_games": narrowed.minimum_games,
        "rated_games": 0 if selection.with_provisional else PROVISIONAL_GAMES,
    }
    query = _slice_query(board.metric, frozenset(given), around)
    found = db.execute(query, given | least | place).all()
    if not found:
        return BoardSlice([])
    rows = [StoredRow(*row[:-2]) for row in found]
    return BoardSlice(rows, first_rank=found[0].higher + 1, next_rank=found[0].as_high + 1)


@cache
def _row_after_query(given: _Given) -> sa.Executable:
    return _days(given, sa.literal_column("1")).offset(sa.bindparam("rows")).limit(1)


@cache
def _slice_query(metric: LeaderboardMetric, given: _Given, around: bool) -> sa.Executable:
    board = _rated(given) if metric is RATING else _summed(metric, given)
    page = (_rows_around(board) if around else _rows_below(board)).cte("page")
    first = sa.select(sa.func.max(page.c.key)).correlate(None).scalar_subquery()
    higher = sa.func.count().filter(board.c.key > first).label("higher")
    counts = sa.select(higher, sa.func.count().label("as_high")).where(board.c.key >= first)
    counted = counts.cte("counted").prefix_with("MATERIALIZED")
    return (
        sa.select(page, *players.c["name", "public_name"], counted)
        .join_from(page, players, players.c.id == page.c.id)
        .join(counted, sa.true())
        .order_by(page.c.key.desc(), page.c.id.desc())
    )


def _rows_below(board: sa.CTE) -> sa.Select[Any]:
    start = sa.tuple_(sa.bindparam("key", type_=sa.BigInteger), sa.bindparam("player_id"))
    return _downward(board, sa.tuple_(board.c.key, board.c.id) < start)


def _rows_around(board: sa.CTE) -> sa.CompoundSelect[Any]:
    player_id = sa.bindparam("player_id", type_=sa.Text)
    own = sa.select(board.c.key).where(board.c.id == player_id).correlate(None).scalar_subquery()
    here, start = sa.tuple_(board.c.key, board.c.id), sa.tuple_(own, player_id)
    ahead = sa.select(board).where(here > start).order_by(board.c.key, board.c.id)
    halves = (ahead.limit(sa.bindparam("ahead")), _downward(board, here <= start))
    return sa.union_all(*(sa.select(half.subquery()) for half in halves))


def _downward(board: sa.CTE, where: sa.ColumnElement[bool]) -> sa.Select[Any]:
    query = sa.select(board).where(where).order_by(board.c.key.desc(), board.c.id.desc())
    return query.limit(sa.bindparam("limit"))


def _rated(given: _Given) -> sa.CTE:
    """Make a board of the server's ratings, for those who have enough games in the scope."""
    query = sa.select(ratings.c.value.label("key"), ratings.c.player_id.label("id"))
    query = query.add_columns(ratings.c.games).where(ratings.c.games >= sa.bindparam("rated_games"))
    if not given:
        # Left to the planner, a page comes straight from the index.
        return query.where(ratings.c.games >= _MINIMUM).cte("board").prefix_with("NOT MATERIALIZED")
    # In the order of the index, each lookup finds the pages of the one before still at hand.
    regulars = _by_player(given, day_totals.c.player_id).order_by(day_totals.c.player_id)
    return query.where(ratings.c.player_id.in_(regulars)).cte("board")


def _summed(metric: LeaderboardMetric, given: _Given) -> sa.CTE:
    """Make a board of wins or scores: from the scope's days or, without one, from `totals`."""
    if given == {"layout"}:
        query = sa.select(*totals.c["player_id", "games", _FIGURES[metric]])
        query = query.where(records.given(totals.c.layout), totals.c.games >= _MINIMUM)
    else:
        combine = sa.func.max if metric is BEST_SCORE else sa.func.sum
        # One day's scores on a modelled layout fit 32 bits, which PostgreSQL adds up faster.
        of_day = sa.cast(day_totals.c[_FIGURES[metric]], sa.Integer)
        sums = (sa.func.sum(day_totals.c.games), combine(of_day))
        query = _by_player(given, day_totals.c.player_id, *sums)
    player_id, games, figure = query.subquery().c
    key = _key_per_game(sa.cast(figure, sa.BigInteger), games) if metric.per_game else figure
    return sa.select(key.label("key"), player_id.label("id"), games.label("games")).cte("board")


def _key_per_game(total: _Number, games: _Number) -> _Number:
    """Divide into a key with AVERAGE_BITS after the point, in two steps so as not to overflow."""
    one = sa.literal_column(str(1 << AVERAGE_BITS), sa.BigInteger)
    return total // games * one + total % games * one // games


def _by_player(given: _Given, *columns: _Number) -> sa.Select[Any]:
    query = _days(given, *columns).group_by(day_totals.c.player_id)
    return query.having(sa.func.sum(day_totals.c.games) >= _MINIMUM)


def _days(given: _Given, *columns: _Number) -> sa.Select[Any]:
    """Select from the scope's rows of `day_totals`, of which only the public ones ever count."""
    # An excluded tournament stays on its own boards, and on its organizer's.
    is_own = not given.isdisjoint({"account_id", "tournament_id"})
    return (
        sa.select(*columns)
        .join_from(day_totals, tournaments)
        .where(SCORES_ARE_PUBLIC if is_own else COUNTS_ON_LEADERBOARDS)
        .where(*(_CONDITIONS[name] for name in sorted(given)))
    )
