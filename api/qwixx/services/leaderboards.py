"""Reading the leaderboards, and keeping them and all else that is derived up to date."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import asdict, dataclass
from fractions import Fraction
from itertools import groupby
from typing import Any

import sqlalchemy as sa

from qwixx import competition
from qwixx.paging import Page, Window
from qwixx.problems import InvalidRequest, NotFound, Problem
from qwixx.rules import LAYOUTS
from qwixx.schemas.fields import rounded
from qwixx.schemas.leaderboards import METRICS
from qwixx.services import display_names, ratings, standings
from qwixx.services.access import PUBLIC
from qwixx.store import boards, entrants, finishes, players, scores, totals
from qwixx.store.boards import Board, Row
from qwixx.store.results import Version
from qwixx.store.tournaments import Tournament


class NotRanked(Problem):
    """The player in `around` is not on this leaderboard."""

    status, code = 404, "not_ranked"


@dataclass(frozen=True, slots=True)
class Leaderboard:
    """As LeaderboardSchema dumps it. The items are in their wire form, with public names."""

    metric: str
    layout: str | None
    minimum_games: int
    items: list[dict[str, Any]]
    next: str | None


def read(
    db: sa.Connection,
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
        rows = boards.below(db, board, window.after(int, str), window.limit + 1)
    page: Page[Row] = window.page(rows, lambda row: [row.key, row.id])
    ranked = zip(page.items, _ranks(db, board, rows), strict=False)
    items = [_item(board, row, *standing) for row, standing in ranked]
    minimum = totals.GAMES_FOR_AVERAGE if metric == "average-score" else 1
    return Leaderboard(metric, board.layout, minimum, items, page.next)


def _board(metric: str, layout: str) -> Board:
    if metric not in METRICS:
        raise NotFound(f"There is no leaderboard {metric}. There are {', '.join(METRICS)}.")
    if metric == "rating":
        return boards.RATING
    if metric != "wins" and layout not in LAYOUTS:
        detail = "Pads that are not modelled may all differ, so only their wins are ranked."
        raise InvalidRequest.of_parameter("layout", detail)
    return Board(metric, layout)


def _around(db: sa.Connection, board: Board, player_id: str, limit: int) -> list[Row]:
    own = boards.row_of(db, board, player_id)
    if own is None and (survivor := players.by_id(db, [player_id]).get(player_id)):
        own = boards.row_of(db, board, survivor.id)
    if own is None:
        raise NotRanked(f"Player {player_id} is not on this leaderboard.")
    ahead = boards.above(db, board, own, (limit - 1) // 2) if limit > 2 else []
    return [*ahead, own, *boards.below(db, board, own[:2], limit - len(ahead))]


def _ranks(db: sa.Connection, board: Board, rows: Sequence[Row]) -> Iterator[tuple[int, bool]]:
    """Each row's rank, and whether it is shared. Only the first tie may begin on another page."""
    if not rows:
        return
    first = rows[0].key
    rank, following = boards.ranks(db, [(board, first), (board, first - 1)])
    for key, group in groupby(row.key for row in rows):
        listed = len(list(group))
        level = following - rank if key == first else listed
        yield from [(rank, level > 1)] * listed
        rank += level


def _item(board: Board, row: Row, rank: int, tied: bool) -> dict[str, Any]:
    value: float | None = row.key
    if board.metric == "average-score":
        # The key was rounded down by far less than a point over all the games.
        total = -(-row.key * row.games >> boards.AVERAGE_BITS)
        value = rounded(Fraction(total, row.games))
    return {
        "rank": rank,
        "tied": tied,
        "player": asdict(display_names.within(None, PUBLIC, row)),
        "value": value,
        "games": row.games,
        "provisional": board == boards.RATING and competition.Rating(games=row.games).provisional,
    }


def admit(db: sa.Connection, tournament: Tournament) -> None:
    """Bring all that is derived up to date for a tournament whose rows were just inserted.

    Call it last: other tournaments' posts wait from here until the commit.
    """
    record_finishes(db, tournament)
    if ratings.is_rated(tournament):
        ratings.follow(db, [tournament])
    recount(db, tournament, scores.players_in(db, tournament.id))


def follow(db: sa.Connection, before: Tournament, after: Tournament) -> None:
    """The same for a tournament that may have been closed, reopened, hidden or excluded."""
    if before.state != after.state:
        record_finishes(db, after)
    if ratings.is_rated(before) != ratings.is_rated(after):
        ratings.follow(db, [after])
    if before.counts_on_leaderboards != after.counts_on_leaderboards:
        totals.recount(db, scores.players_in(db, after.id))


def count(db: sa.Connection, tournament: Tournament, result: Version) -> None:
    """For a result that was just posted."""
    if tournament.counts_on_leaderboards:
        totals.add_game(db, result.layout, scores.seats_of(result))


def recount(db: sa.Connection, tournament: Tournament, player_ids: Collection[str]) -> None:
    """For players whose results in the tournament have changed."""
    if tournament.counts_on_leaderboards:
        totals.recount(db, player_ids)


def record_finishes(db: sa.Connection, tournament: Tournament) -> None:
    ranks = {}
    if tournament.state == "closed":
        event = standings.event(db, tournament, entrants.every(db, tournament.id))
        ranks = {row.player: row.rank for row in competition.standings(event) if row.results}
    finishes.replace(db, tournament.id, ranks)
