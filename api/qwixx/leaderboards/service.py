"""Reading the leaderboards."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import groupby

from qwixx import competition
from qwixx.accounts.model import PUBLIC
from qwixx.database import Connection
from qwixx.leaderboards import queries
from qwixx.leaderboards.model import Leaderboard, LeaderboardRow, StoredRow
from qwixx.paging import Page, Window
from qwixx.players import display_names
from qwixx.players import queries as player_queries
from qwixx.problems import InvalidRequest, NotFound, Problem
from qwixx.rules import LAYOUTS
from qwixx.tournaments.leaderboard_updates.metrics import (
    AVERAGE_BITS,
    AVERAGE_SCORE,
    METRICS,
    RATING,
)
from qwixx.tournaments.leaderboard_updates.model import Board


class NotRanked(Problem):
    """The player in `around` is not on this leaderboard."""

    status, code = 404, "not_ranked"


def read(
    db: Connection,
    metric_id: str,
    *,
    layout: str = "classic",
    around: str | None = None,
    window: Window | None = None,
) -> Leaderboard:
    """Read one page or, without a window, the whole board. A cursor wins over `around`."""
    board = _board(metric_id, layout)
    window = window or Window(2**31 - 2)
    if around and not window.cursor:
        rows = _around(db, board, around, window.limit)
    else:
        rows = queries.below(db, board, window.after(int, str), window.limit + 1)
    page: Page[StoredRow] = window.page(rows, lambda row: [row.key, row.id])
    ranked = zip(page.items, _ranks(db, board, rows), strict=False)
    items = [_ranked_row(board, row, rank, tied) for row, (rank, tied) in ranked]
    return Leaderboard(board.metric, board.layout, items, page.next)


def _board(metric_id: str, layout: str) -> Board:
    metric = METRICS.get(metric_id)
    if metric is None:
        raise NotFound(f"There is no leaderboard {metric_id}. There are {', '.join(METRICS)}.")
    if not metric.per_layout:
        return Board(metric)
    if metric.compares_scores and layout not in LAYOUTS:
        detail = "Layouts that are not modelled may differ, so only their wins are ranked."
        raise InvalidRequest.at("layout", detail)
    return Board(metric, layout)


def _around(db: Connection, board: Board, player_id: str, limit: int) -> list[StoredRow]:
    """List the rows of a page with this player in the middle, and one more after it."""
    own = queries.row_of(db, board, player_id)
    if own is None and (survivor := player_queries.by_id(db, [player_id]).get(player_id)):
        own = queries.row_of(db, board, survivor.id)
    if own is None:
        raise NotRanked(f"Player {player_id} is not on this leaderboard.")
    ahead = queries.above(db, board, own, (limit - 1) // 2) if limit > 2 else []
    return [*ahead, own, *queries.below(db, board, (own.key, own.id), limit - len(ahead))]


def _ranks(db: Connection, board: Board, rows: Sequence[StoredRow]) -> Iterator[tuple[int, bool]]:
    """Yield each row's rank, and whether it is shared.

    Only the first tie can begin on an earlier page, so only its rank and size are looked up.
    """
    if not rows:
        return
    first = rows[0].key
    rank, following = queries.ranks(db, [(board, first), (board, first - 1)])
    for key, group in groupby(row.key for row in rows):
        listed = len(list(group))
        sharing = following - rank if key == first else listed
        yield from [(rank, sharing > 1)] * listed
        rank += sharing


def _ranked_row(board: Board, row: StoredRow, rank: int, tied: bool) -> LeaderboardRow:
    return LeaderboardRow(
        rank=rank,
        tied=tied,
        player=display_names.within(None, PUBLIC, row),
        value=_average(row) if board.metric is AVERAGE_SCORE else row.key,
        games=row.games,
        provisional=board.metric is RATING and competition.Rating(games=row.games).provisional,
    )


def _average(row: StoredRow) -> Fraction:
    """Recover the exact average from its key.

    The key was rounded down by far less than a point over all the games, so rounding the total
    up undoes that.
    """
    return Fraction(-(-row.key * row.games >> AVERAGE_BITS), row.games)
