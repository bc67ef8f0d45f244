"""One player's career: their profile, tournaments, games, ratings and records against others.

Totals, ranks and ratings are the same for every reader. Events, games and records also cover the
reader's own tournaments whose scores are not public.
"""

from collections.abc import Mapping
from dataclasses import asdict
from fractions import Fraction

from qwixx import competition
from qwixx.accounts.model import Caller
from qwixx.database import Connection
from qwixx.languages import gettext
from qwixx.leaderboards import queries as leaderboard_queries
from qwixx.leaderboards.careers import queries
from qwixx.leaderboards.careers.model import (
    HeadToHead,
    LayoutTotals,
    Opponent,
    PlayerEvent,
    PlayerGame,
    PlayerSheet,
    Profile,
    RankedRating,
    RatingStep,
)
from qwixx.leaderboards.model import StoredRow
from qwixx.paging import Page, Window
from qwixx.players import display_names
from qwixx.players import queries as player_queries
from qwixx.players import service as players
from qwixx.problems import InvalidRequest
from qwixx.tournaments.leaderboard_updates.metrics import AVERAGE_SCORE, BEST_SCORE, WIN_RATE, WINS
from qwixx.tournaments.leaderboard_updates.model import RATING_BOARD, Board, Totals
from qwixx.tournaments.leaderboard_updates.queries import totals as total_queries


def profile(db: Connection, caller: Caller, player_id: str) -> Profile:
    """Read a player with their rating and totals, and their rank on every board."""
    player = players.find(db, caller, player_id)
    played = {layout: sums for (_, layout), sums in total_queries.of(db, [player.id]).items()}
    rated = leaderboard_queries.row_of(db, RATING_BOARD, player.id)
    keys = {
        Board(metric, layout): key
        for layout, sums in played.items()
        for metric, key in sums.keys_by_metric().items()
        if key is not None
    } | ({RATING_BOARD: rated.key} if rated else {})
    ranks = dict(zip(keys, leaderboard_queries.ranks(db, list(keys.items())), strict=True))
    layouts = sorted(played, key=lambda layout: (-played[layout].games, layout))
    return Profile(
        players.view(caller, player),
        _ranked_rating(rated, ranks[RATING_BOARD]) if rated else None,
        [_layout_totals(db, player.id, layout, played[layout], ranks) for layout in layouts],
    )


def events(db: Connection, caller: Caller, player_id: str, window: Window) -> Page[PlayerEvent]:
    """List the tournaments that a player is entered in, latest first."""
    return queries.events(db, players.find(db, caller, player_id).id, caller, window)


def games(db: Connection, caller: Caller, player_id: str, window: Window) -> Page[PlayerGame]:
    """List a player's games with their opponents, latest first."""
    player = players.find(db, caller, player_id)
    page = queries.sheets(db, player.id, caller, window)
    tables = queries.seats_by_result(db, [sheet.result_id for sheet in page.items])
    known = player_queries.by_id(db, {seat.player for seats in tables.values() for seat in seats})

    def with_opponents(sheet: PlayerSheet) -> PlayerGame:
        opponents = [
            Opponent(display_names.of(caller, known[seat.player]), seat.score, seat.place)
            for seat in tables[sheet.result_id]
            if seat.player != player.id
        ]
        return PlayerGame(**asdict(sheet), opponents=opponents)

    return Page([with_opponents(sheet) for sheet in page.items], page.next)


def ratings(db: Connection, caller: Caller, player_id: str, window: Window) -> Page[RatingStep]:
    """List a player's rating after each rated tournament or ladder's game, latest first."""
    return queries.ratings(db, players.find(db, caller, player_id).id, window)


def head_to_head(db: Connection, caller: Caller, player_id: str, other_id: str) -> HeadToHead:
    """Count the games in which a player placed ahead of another, behind them, or level."""
    player, other = players.find(db, caller, player_id), players.find(db, caller, other_id)
    if player.id == other.id:
        raise InvalidRequest.at("other_id", gettext("Must be another player."))
    outcomes = queries.outcomes_against(db, player.id, other.id, caller)
    return HeadToHead(display_names.of(caller, player), display_names.of(caller, other), *outcomes)


def _ranked_rating(row: StoredRow, rank: int) -> RankedRating:
    return RankedRating(row.key, rank, row.games, competition.Rating(games=row.games).provisional)


def _layout_totals(
    db: Connection, player_id: str, layout: str, sums: Totals, ranks: Mapping[Board, int]
) -> LayoutTotals:
    comparable = sums.best_score is not None
    return LayoutTotals(
        layout=layout,
        games=sums.games,
        wins=sums.wins,
        wins_rank=ranks[Board(WINS, layout)],
        win_rate=Fraction(sums.wins, sums.games),
        win_rate_rank=ranks.get(Board(WIN_RATE, layout)),
        average_score=Fraction(sums.total_score, sums.games) if comparable else None,
        average_score_rank=ranks.get(Board(AVERAGE_SCORE, layout)),
        best_score=sums.best_score,
        best_score_rank=ranks.get(Board(BEST_SCORE, layout)),
        best_sheet=queries.best_sheet(db, player_id, layout) if comparable else None,
    )
