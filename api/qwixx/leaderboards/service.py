"""Reading the leaderboards."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import groupby

from qwixx import competition
from qwixx.accounts.model import PUBLIC
from qwixx.database import Connection
from qwixx.languages import gettext
from qwixx.leaderboards import queries
from qwixx.leaderboards.model import BoardSlice, Leaderboard, LeaderboardRow, StoredRow
from qwixx.leaderboards.scopes import queries as scope_queries
from qwixx.leaderboards.scopes import service as scopes
from qwixx.leaderboards.scopes.model import EVERYONE, NarrowedBoard, Selection
from qwixx.paging import Page, Window
from qwixx.players import display_names
from qwixx.players import queries as player_queries
from qwixx.problems import InvalidRequest, NotFound, Problem
from qwixx.rules import LAYOUTS
from qwixx.tournaments.leaderboard_updates.metrics import (
    AVERAGE_BITS,
    METRICS,
    RATING,
    LeaderboardMetric,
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
    selection: Selection = EVERYONE,
    around: str | None = None,
    window: Window | None = None,
) -> Leaderboard:
    """Read one page or, without a window, the whole board. A cursor wins over `around`."""
    board = _board(metric_id, layout)
    narrowed = NarrowedBoard(board, selection)
    window = window or Window(2**31 - 2)
    start = window.after(int, str)
    middle = _survivor_of(db, around) if around and not start else None
    if narrowed.is_stored:
        found = _stored_slice(db, board, start, middle, window.limit)
    else:
        found = _narrowed_slice(db, narrowed, start, middle, window.limit)
    if middle and not found.rows:
        raise NotRanked(gettext("Player %(id)s is not on this leaderboard.", id=around))
    page: Page[StoredRow] = window.page(found.rows, lambda row: [row.key, row.id])
    ranked = zip(page.items, _ranks(found), strict=False)
    items = [_ranked_row(board, row, rank, tied) for row, (rank, tied) in ranked]
    return Leaderboard(board.metric, board.layout, narrowed.minimum_games, items, page.next)


def metric_named(metric_id: str) -> LeaderboardMetric:
    if metric_id not in METRICS:
        raise NotFound(
            gettext(
                "There is no leaderboard %(id)s. There are %(ids)s.",
                id=metric_id,
                ids=", ".join(METRICS),
            )
        )
    return METRICS[metric_id]


def _board(metric_id: str, layout: str) -> Board:
    metric = metric_named(metric_id)
    if not metric.per_layout:
        return Board(metric)
    if metric.compares_scores and layout not in LAYOUTS:
        detail = gettext("Layouts that are not modelled may differ, so only their wins are ranked.")
        raise InvalidRequest.at("layout", detail)
    return Board(metric, layout)


def _survivor_of(db: Connection, player_id: str) -> str:
    """Follow the id of a player who was merged into another."""
    player = player_queries.by_id(db, [player_id]).get(player_id)
    return player.id if player else player_id


def _stored_slice(
    db: Connection, board: Board, start: tuple[int, str] | None, middle: str | None, limit: int
) -> BoardSlice:
    """Read a page and one row more: after `start`, or with the player `middle` in its middle."""
    if not middle:
        rows = queries.below(db, board, start, limit + 1)
    elif own := queries.row_of(db, board, middle):
        ahead = queries.above(db, board, own, (limit - 1) // 2) if limit > 2 else []
        rows = [*ahead, own, *queries.below(db, board, (own.key, own.id), limit - len(ahead))]
    else:
        rows = []
    keys = [rows[0].key, rows[0].key - 1] if rows else []
    return BoardSlice(rows, *queries.ranks(db, [(board, key) for key in keys]))


def _narrowed_slice(
    db: Connection,
    narrowed: NarrowedBoard,
    start: tuple[int, str] | None,
    middle: str | None,
    limit: int,
) -> BoardSlice:
    """Read the same of a board that has to be added up first."""
    scopes.prepare(db, narrowed.selection.scope, narrowed.board.layout)
    if middle:
        return scope_queries.around(db, narrowed, middle, (limit - 1) // 2, limit + 1)
    return scope_queries.below(db, narrowed, start, limit + 1)


def _ranks(found: BoardSlice) -> Iterator[tuple[int, bool]]:
    """Yield each row's rank, and whether it is shared.

    Only the first tie can begin on an earlier page, so only its rank and size are looked up.
    """
    rank = found.first_rank
    for key, group in groupby(row.key for row in found.rows):
        listed = len(list(group))
        sharing = found.next_rank - rank if key == found.rows[0].key else listed
        yield from [(rank, sharing > 1)] * listed
        rank += sharing


def _ranked_row(board: Board, row: StoredRow, rank: int, tied: bool) -> LeaderboardRow:
    return LeaderboardRow(
        rank=rank,
        tied=tied,
        player=display_names.within(None, PUBLIC, row),
        value=_average(row) if board.metric.per_game else row.key,
        games=row.games,
        provisional=board.metric is RATING and competition.Rating(games=row.games).provisional,
    )


def _average(row: StoredRow) -> Fraction:
    """Recover the exact average from its key.

    The key was rounded by far less than half a point over all the games, so the nearest whole
    number is the total.
    """
    half = 1 << (AVERAGE_BITS - 1)
    return Fraction((row.key * row.games + half) >> AVERAGE_BITS, row.games)
