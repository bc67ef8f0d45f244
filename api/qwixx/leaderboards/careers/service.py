"""Finding players, and what their pages show.

Totals, ranks and ratings are the same for every reader. Events, games and records also cover the
reader's own tournaments whose scores are not public.
"""

from dataclasses import asdict
from fractions import Fraction
from typing import Any

from qwixx import competition
from qwixx.accounts.model import Caller
from qwixx.database import Connection
from qwixx.leaderboards import queries as leaderboard_queries
from qwixx.leaderboards.careers import queries
from qwixx.leaderboards.careers.model import PlayerEvent, PlayerGame
from qwixx.leaderboards.model import BoardRow
from qwixx.paging import Page, Window
from qwixx.players import display_names
from qwixx.players import queries as player_queries
from qwixx.players import service as players
from qwixx.players.model import Player
from qwixx.problems import InvalidRequest
from qwixx.tournaments.leaderboard_updates.model import RATING, Board
from qwixx.tournaments.leaderboard_updates.queries import totals as total_queries

Json = dict[str, Any]


def read(db: Connection, caller: Caller, player_id: str) -> Json:
    """As ProfileSchema dumps it."""
    player = players.find(db, caller, player_id)
    played = {layout: sums for (_, layout), sums in total_queries.of(db, [player.id]).items()}
    rated = leaderboard_queries.row_of(db, RATING, player.id)
    keys = {
        Board(metric, layout): key
        for layout, sums in played.items()
        for metric, key in sums.keys().items()
        if key is not None
    } | ({RATING: rated.key} if rated else {})
    ranks = dict(zip(keys, leaderboard_queries.ranks(db, list(keys.items())), strict=True))
    layouts = sorted(played, key=lambda layout: (-played[layout].games, layout))
    return asdict(players.view(caller, player)) | {
        "rating": rated and _rating(rated, ranks[RATING]),
        "layouts": [_on_layout(db, player, layout, played[layout], ranks) for layout in layouts],
    }


def _rating(row: BoardRow, rank: int) -> Json:
    provisional = competition.Rating(games=row.games).provisional
    return {"value": row.key, "rank": rank, "games": row.games, "provisional": provisional}


def _on_layout(
    db: Connection,
    player: Player,
    layout: str,
    sums: total_queries.Totals,
    ranks: dict[Board, int],
) -> Json:
    comparable = sums.best_score is not None
    return {
        **sums._asdict(),
        **{
            f"{m.replace('-', '_')}_rank": ranks.get(Board(m, layout))
            for m in total_queries.METRICS
        },
        "layout": layout,
        "average_score": Fraction(sums.total_score, sums.games) if comparable else None,
        "best_sheet": queries.best_game(db, player.id, layout) if comparable else None,
    }


def events(db: Connection, caller: Caller, player_id: str, window: Window) -> Page[PlayerEvent]:
    return queries.events(
        db, players.find(db, caller, player_id).id, queries.seen_by(caller), window
    )


def games(db: Connection, caller: Caller, player_id: str, window: Window) -> Page[Json]:
    """As PlayerGameSchema dumps them, latest first."""
    player = players.find(db, caller, player_id)
    page = queries.games(db, player.id, queries.seen_by(caller), window)
    tables = queries.tables(db, [game.result_id for game in page.items])
    known = player_queries.by_id(db, {seat.player for seats in tables.values() for seat in seats})

    def item(game: PlayerGame) -> Json:
        opponents = [
            seat._asdict() | {"player": display_names.of(caller, known[seat.player])}
            for seat in tables[game.result_id]
            if seat.player != player.id
        ]
        return asdict(game) | {"tournament": game.tournament, "opponents": opponents}

    return Page([item(game) for game in page.items], page.next)


def ratings(db: Connection, caller: Caller, player_id: str, window: Window) -> Page[Json]:
    """As RatingStepSchema dumps them, latest first."""
    page, steps = queries.steps(db, players.find(db, caller, player_id).id, window)
    earlier = [*(step.rating for step in steps[1:]), competition.Rating()]
    items = [
        {
            "tournament": step.tournament,
            "value": step.rating.value,
            "change": step.rating.value - before.value,
            "games": step.games,
            "provisional": step.rating.provisional,
        }
        for step, before in zip(page.items, earlier, strict=False)
    ]
    return Page(items, page.next)


def record(db: Connection, caller: Caller, player_id: str, other_id: str) -> Json:
    """As HeadToHeadSchema dumps it."""
    player, other = players.find(db, caller, player_id), players.find(db, caller, other_id)
    if player.id == other.id:
        raise InvalidRequest.at("other_id", "Must be another player.")
    counts = queries.record(db, player.id, other.id, queries.seen_by(caller))
    return counts._asdict() | {
        "player": display_names.of(caller, player),
        "other": display_names.of(caller, other),
    }
