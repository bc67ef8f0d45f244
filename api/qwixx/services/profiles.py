"""Finding players, and what their pages show.

Totals, ranks and ratings are the same for every reader. Events, games and records also cover the
reader's own tournaments whose scores are not public.
"""

from dataclasses import asdict
from fractions import Fraction
from typing import Any

import sqlalchemy as sa

from qwixx import competition
from qwixx.paging import Page, Window
from qwixx.problems import InvalidRequest, NotFound, Unauthorized
from qwixx.services import display_names
from qwixx.services.access import Caller
from qwixx.store import boards, careers, players, totals
from qwixx.store.boards import Board
from qwixx.store.players import Player

Json = dict[str, Any]


def find(db: sa.Connection, caller: Caller, player_id: str) -> Player:
    """The player, if this reader may know of them. A merged id leads to the survivor."""
    player = players.by_id(db, [player_id]).get(player_id)
    if player is None or not (
        display_names.may_enter(caller, player) or players.is_public(db, player.id)
    ):
        raise NotFound(f"There is no player {player_id}.")
    return player


def search(
    db: sa.Connection, caller: Caller, window: Window, q: str = "", *, mine: bool = False
) -> Page[Json]:
    """Players as PlayerSchema dumps them: the public ones, or those the caller can enter."""
    if not mine:
        page = players.search_public(db, q, window)
    elif caller.role in ("organizer", "admin"):
        page = players.search_own(
            db, None if caller.role == "admin" else caller.account_id, q, window
        )
    else:
        raise Unauthorized("Listing your own players needs an organizer's key.")
    return Page([described(caller, player) for player in page.items], page.next)


def described(caller: Caller, player: Player) -> Json:
    """As PlayerSchema dumps it."""
    known = display_names.may_enter(caller, player)
    return {
        **asdict(display_names.of(caller, player)),
        "erased": player.erased_at is not None,
        **{
            n: getattr(player, n) if known else None
            for n in ("public_name", "account_id", "shared")
        },
    }


def read(db: sa.Connection, caller: Caller, player_id: str) -> Json:
    """As ProfileSchema dumps it."""
    player = find(db, caller, player_id)
    played = {layout: sums for (_, layout), sums in totals.of(db, [player.id]).items()}
    rated = boards.row_of(db, boards.RATING, player.id)
    keys = {
        Board(metric, layout): key
        for layout, sums in played.items()
        for metric, key in sums.keys().items()
        if key is not None
    } | ({boards.RATING: rated.key} if rated else {})
    ranks = dict(zip(keys, boards.ranks(db, list(keys.items())), strict=True))
    layouts = sorted(played, key=lambda layout: (-played[layout].games, layout))
    return described(caller, player) | {
        "rating": rated and _rating(rated, ranks[boards.RATING]),
        "layouts": [_on_layout(db, player, layout, played[layout], ranks) for layout in layouts],
    }


def _rating(row: boards.Row, rank: int) -> Json:
    provisional = competition.Rating(games=row.games).provisional
    return {"value": row.key, "rank": rank, "games": row.games, "provisional": provisional}


def _on_layout(
    db: sa.Connection, player: Player, layout: str, sums: totals.Totals, ranks: dict[Board, int]
) -> Json:
    comparable = sums.best_score is not None
    return {
        **sums._asdict(),
        **{f"{m.replace('-', '_')}_rank": ranks.get(Board(m, layout)) for m in totals.METRICS},
        "layout": layout,
        "average_score": Fraction(sums.total_score, sums.games) if comparable else None,
        "best_sheet": careers.best_game(db, player.id, layout) if comparable else None,
    }


def events(
    db: sa.Connection, caller: Caller, player_id: str, window: Window
) -> Page[careers.Event]:
    return careers.events(db, find(db, caller, player_id).id, _seen_by(caller), window)


def games(db: sa.Connection, caller: Caller, player_id: str, window: Window) -> Page[Json]:
    """As PlayerGameSchema dumps them, latest first."""
    player = find(db, caller, player_id)
    page = careers.games(db, player.id, _seen_by(caller), window)
    tables = careers.tables(db, [game.result_id for game in page.items])
    known = players.by_id(db, {seat.player for seats in tables.values() for seat in seats})

    def item(game: careers.Game) -> Json:
        opponents = [
            seat._asdict() | {"player": display_names.of(caller, known[seat.player])}
            for seat in tables[game.result_id]
            if seat.player != player.id
        ]
        return asdict(game) | {"tournament": game.tournament, "opponents": opponents}

    return Page([item(game) for game in page.items], page.next)


def ratings(db: sa.Connection, caller: Caller, player_id: str, window: Window) -> Page[Json]:
    """As RatingStepSchema dumps them, latest first."""
    page, steps = careers.steps(db, find(db, caller, player_id).id, window)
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


def record(db: sa.Connection, caller: Caller, player_id: str, other_id: str) -> Json:
    """As HeadToHeadSchema dumps it."""
    player, other = find(db, caller, player_id), find(db, caller, other_id)
    if player.id == other.id:
        raise InvalidRequest.of_parameter("other_id", "Must be another player.")
    counts = careers.record(db, player.id, other.id, _seen_by(caller))
    return counts._asdict() | {
        "player": display_names.of(caller, player),
        "other": display_names.of(caller, other),
    }


def _seen_by(caller: Caller) -> careers.Condition:
    if caller.role == "admin":
        return sa.true()
    return careers.public_or_of(caller.account_id if caller.role == "organizer" else None)
