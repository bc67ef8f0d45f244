"""Reading the leaderboards."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from fractions import Fraction
from itertools import groupby
from typing import Any

from qwixx import competition
from qwixx.accounts.model import PUBLIC
from qwixx.database import Connection
from qwixx.leaderboards import queries
from qwixx.leaderboards.model import METRICS, BoardRow, Leaderboard
from qwixx.paging import Page, Window
from qwixx.players import display_names
from qwixx.players import queries as player_queries
from qwixx.problems import InvalidRequest, NotFound, Problem
from qwixx.rest.schemas.fields import rounded
from qwixx.rules import LAYOUTS
from qwixx.tournaments.leaderboard_updates.model import AVERAGE_BITS, RATING, Board
from qwixx.tournaments.leaderboard_updates.queries import totals as total_queries


class NotRanked(Problem):
    """The player in `around` is not on this leaderboard."""

    status, code = 404, "not_ranked"


def read(
    db: Connection,
    metric: str,
    *,
    layout: str = "classic",
    around: str | None = None,
    window: Window | None = None,
) -> Leaderboard:
    """One page or, without a window, the whole board. A cursor counts before `around`."""
    board = _board(metric, layout)
    window = window or Window(2**31 - 2)
    if around and not window.cursor:
        rows = _around(db, board, around, window.limit)
    else:
        rows = queries.below(db, board, window.after(int, str), window.limit + 1)
    page: Page[BoardRow] = window.page(rows, lambda row: [row.key, row.id])
    ranked = zip(page.items, _ranks(db, board, rows), strict=False)
    items = [_item(board, row, *standing) for row, standing in ranked]
    minimum = total_queries.GAMES_FOR_AVERAGE if metric == "average-score" else 1
    return Leaderboard(metric, board.layout, minimum, items, page.next)


def _board(metric: str, layout: str) -> Board:
    if metric not in METRICS:
        raise NotFound(f"There is no leaderboard {metric}. There are {', '.join(METRICS)}.")
    if metric == "rating":
        return RATING
    if metric != "wins" and layout not in LAYOUTS:
        detail = "Pads that are not modelled may all differ, so only their wins are ranked."
        raise InvalidRequest.at("layout", detail)
    return Board(metric, layout)


def _around(db: Connection, board: Board, player_id: str, limit: int) -> list[BoardRow]:
    own = queries.row_of(db, board, player_id)
    if own is None and (survivor := player_queries.by_id(db, [player_id]).get(player_id)):
        own = queries.row_of(db, board, survivor.id)
    if own is None:
        raise NotRanked(f"Player {player_id} is not on this leaderboard.")
    ahead = queries.above(db, board, own, (limit - 1) // 2) if limit > 2 else []
    return [*ahead, own, *queries.below(db, board, own[:2], limit - len(ahead))]


def _ranks(db: Connection, board: Board, rows: Sequence[BoardRow]) -> Iterator[tuple[int, bool]]:
    """Each row's rank, and whether it is shared. Only the first tie may begin on another page."""
    if not rows:
        return
    first = rows[0].key
    rank, following = queries.ranks(db, [(board, first), (board, first - 1)])
    for key, group in groupby(row.key for row in rows):
        listed = len(list(group))
        level = following - rank if key == first else listed
        yield from [(rank, level > 1)] * listed
        rank += level


def _item(board: Board, row: BoardRow, rank: int, tied: bool) -> dict[str, Any]:
    value: float | None = row.key
    if board.metric == "average-score":
        # The key was rounded down by far less than a point over all the games.
        total = -(-row.key * row.games >> AVERAGE_BITS)
        value = rounded(Fraction(total, row.games))
    return {
        "rank": rank,
        "tied": tied,
        "player": asdict(display_names.within(None, PUBLIC, row)),
        "value": value,
        "games": row.games,
        "provisional": board == RATING and competition.Rating(games=row.games).provisional,
    }
