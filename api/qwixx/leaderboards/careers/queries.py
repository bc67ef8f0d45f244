"""One player's events, games and ratings, from the tournaments that a reader may see."""

import datetime as dt
from collections import defaultdict
from collections.abc import Collection
from itertools import pairwise
from typing import Any

import sqlalchemy as sa

from qwixx import competition
from qwixx.accounts.model import Caller
from qwixx.database import records
from qwixx.database.tables.leaderboards import finishes, rating_steps
from qwixx.database.tables.results import scores
from qwixx.database.tables.tournaments import entrants, tournaments
from qwixx.leaderboards.careers.model import Outcomes, PlayerEvent, PlayerSheet, RatingStep
from qwixx.paging import Page, Window
from qwixx.tournaments.queries import COUNTS_ON_LEADERBOARDS, scores_seen_by

_Condition = sa.ColumnElement[bool]

_TOURNAMENT = (
    tournaments.c.id.label("tournament_id"),
    tournaments.c.name.label("tournament_name"),
    tournaments.c.date,
)
_SHEETS = (
    sa.select(*_TOURNAMENT, *scores.c["result_id", "round", "seat", "layout", "place", "played_on"])
    .add_columns(scores.c.table_number.label("table"), scores.c.total.label("score"))
    .add_columns((tournaments.c.format == "ladder").label("in_ladder"))
    .join_from(scores, tournaments, tournaments.c.id == scores.c.tournament_id)
)
_EVENT_ORDER = (tournaments.c.date, tournaments.c.id)
_GAME_ORDER = (scores.c.played_on, tournaments.c.id, scores.c.round)


def events(db: sa.Connection, player_id: str, reader: Caller, window: Window) -> Page[PlayerEvent]:
    def own(table: sa.Table) -> _Condition:
        return (table.c.tournament_id == tournaments.c.id) & (table.c.player_id == player_id)

    everyone = entrants.alias()
    counts = {
        "entrants": everyone.c.tournament_id == tournaments.c.id,
        "games": own(scores),
        "wins": own(scores) & (scores.c.place == 1),
    }
    other = finishes.alias()
    tied = sa.exists().where(
        other.c.tournament_id == tournaments.c.id,
        other.c.rank == finishes.c.rank,
        other.c.player_id != player_id,
    )
    query = (
        sa.select(*_TOURNAMENT, tournaments.c.state, finishes.c.rank, entrants.c.disqualified)
        .add_columns(tied.label("tied"))
        .add_columns(*(sa.select(sa.func.count()).where(counts[n]).label(n) for n in counts))
        .join_from(tournaments, entrants, own(entrants))
        .outerjoin(finishes, own(finishes))
        .where(scores_seen_by(reader))
    )
    query = _latest_first(query, _EVENT_ORDER, window.after(int, str), window)
    found = records.every(db, PlayerEvent, query)
    return window.page(found, lambda event: [event.date.toordinal(), event.tournament_id])


def sheets(db: sa.Connection, player_id: str, reader: Caller, window: Window) -> Page[PlayerSheet]:
    query = _SHEETS.where(scores.c.player_id == player_id, scores_seen_by(reader))
    query = _latest_first(query, _GAME_ORDER, window.after(int, str, int), window)
    found = records.every(db, PlayerSheet, query)
    return window.page(
        found, lambda game: [game.played_on.toordinal(), game.tournament_id, game.round]
    )


def _latest_first(
    query: sa.Select[Any], order: tuple[Any, ...], after: tuple[Any, ...] | None, window: Window
) -> sa.Select[Any]:
    if after:
        day = dt.date.fromordinal(min(max(after[0], 1), dt.date.max.toordinal()))
        query = query.where(sa.tuple_(*order) < sa.tuple_(day, *after[1:]))
    return query.order_by(*(part.desc() for part in order)).limit(window.limit + 1)


_BEST_SHEET = (
    _SHEETS.where(scores.c.player_id == sa.bindparam("player_id"), COUNTS_ON_LEADERBOARDS)
    .where(scores.c.layout == sa.bindparam("layout"))
    .order_by(scores.c.total.desc(), *_GAME_ORDER)
    .limit(1)
)


def best_sheet(db: sa.Connection, player_id: str, layout: str) -> PlayerSheet | None:
    """Find the game behind the player's best score on the leaderboard; of equal ones, the first."""
    row = db.execute(_BEST_SHEET, {"player_id": player_id, "layout": layout}).mappings().first()
    return PlayerSheet(**row) if row else None


def seats_by_result(
    db: sa.Connection, result_ids: Collection[str]
) -> dict[str, list[competition.Seat]]:
    query = sa.select(*scores.c["result_id", "player_id", "total", "place"])
    query = query.where(scores.c.result_id.in_(result_ids)).order_by(scores.c.seat)
    seats = defaultdict(list)
    for result_id, *seat in db.execute(query):
        seats[result_id].append(competition.Seat(*seat))
    return seats


def ratings(db: sa.Connection, player_id: str, window: Window) -> Page[RatingStep]:
    """List the player's rating after each rated tournament or ladder's game, latest first."""
    same_game = (scores.c[n] == rating_steps.c[n] for n in ("tournament_id", "round", "player_id"))
    day = sa.select(scores.c.played_on).where(*same_game).label("played_on")
    query = sa.select(*_TOURNAMENT, day, *rating_steps.c[competition.Rating._fields])
    query = query.join_from(rating_steps, tournaments).where(rating_steps.c.player_id == player_id)
    if after := window.after(int):
        query = query.where(rating_steps.c.games < sa.literal(after[0], sa.BigInteger))
    query = query.order_by(rating_steps.c.games.desc()).limit(window.limit + 1)
    rows = db.execute(query).all()
    # The row beyond the page gives the last step its change. Without one, it was the first ever.
    history = [
        *(competition.Rating(row.mu, row.sigma, row.games) for row in rows),
        competition.Rating(),
    ]
    found = [
        RatingStep(
            row.tournament_id,
            row.tournament_name,
            row.date,
            played_on=row.played_on or row.date,
            value=rating.value,
            change=rating.value - before.value,
            games=rating.games,
            provisional=rating.provisional,
        )
        for row, (rating, before) in zip(rows, pairwise(history), strict=True)
    ]
    return window.page(found, lambda step: [step.games])


def outcomes_against(db: sa.Connection, player_id: str, other_id: str, reader: Caller) -> Outcomes:
    other = scores.alias()
    own, theirs = scores.c.place, other.c.place
    outcomes = [
        sa.func.count().filter(each) for each in (own < theirs, own > theirs, own == theirs)
    ]
    query = (
        sa.select(sa.func.count(), *outcomes)
        .join_from(scores, other, other.c.result_id == scores.c.result_id)
        .join(tournaments, tournaments.c.id == scores.c.tournament_id)
        .where(
            scores.c.player_id == player_id, other.c.player_id == other_id, scores_seen_by(reader)
        )
    )
    return Outcomes._make(db.execute(query).one())
