"""Ratings: each player's steps from period to period, and where they stand now."""

import datetime as dt
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping

import sqlalchemy as sa

from qwixx import competition
from qwixx.competition import Rating
from qwixx.database import records
from qwixx.database.tables.base import UtcTimestamp
from qwixx.database.tables.leaderboards import rating_steps as steps
from qwixx.database.tables.leaderboards import ratings
from qwixx.database.tables.players import players
from qwixx.database.tables.results import scores
from qwixx.database.tables.tournaments import entrants, tournaments
from qwixx.players.queries import in_batches
from qwixx.tournaments.leaderboard_updates.model import (
    RATING_BOARD,
    KeyChange,
    RatedGames,
    RatingPeriod,
)
from qwixx.tournaments.leaderboard_updates.queries import histograms as histogram_queries
from qwixx.tournaments.model import Tournament
from qwixx.tournaments.queries import COUNTS_ON_LEADERBOARDS

# The order in which tournaments are rated. No part of it can change while one is closed.
ORDER = (tournaments.c.date, tournaments.c.created_at, tournaments.c.id)
_DAY = sa.bindparam("day", type_=sa.Date)
_MOMENT = sa.bindparam("moment", type_=UtcTimestamp)
_IDS: sa.BindParameter[list[str]] = sa.bindparam("ids", expanding=True)
_PLAYED = scores.c["played_on", "played_at"]

_IS_LADDER = tournaments.c.format == "ladder"
_RATED = sa.select(tournaments.c.id).where(
    COUNTS_ON_LEADERBOARDS, _IS_LADDER | (tournaments.c.state == "closed")
)
_RATED_SINCE = (
    _RATED.distinct()
    .join(entrants, entrants.c.tournament_id == tournaments.c.id)
    .where(entrants.c.player_id.in_(_IDS), _IS_LADDER | (tournaments.c.date >= _DAY))
)
_FIELDS = (
    sa.select(*ORDER, scores.c.player_id)
    .distinct()
    .join_from(tournaments, scores, scores.c.tournament_id == tournaments.c.id)
    .where(tournaments.c.id.in_(_IDS), ~_IS_LADDER)
)
_LADDER_GAMES_SINCE = (
    sa.select(*_PLAYED, *scores.c["tournament_id", "round", "player_id", "total", "place"])
    .where(scores.c.tournament_id.in_(_IDS), scores.c.played_at.is_not(None))
    .where(sa.tuple_(*_PLAYED) >= sa.tuple_(_DAY, _MOMENT))
)


def rated_tournaments(db: sa.Connection) -> set[str]:
    return set(db.scalars(_RATED))


def tournaments_since(db: sa.Connection, day: dt.date, player_ids: Iterable[str]) -> set[str]:
    """Find these players' rated tournaments that may have games of this day or a later one."""
    found: set[str] = set()
    for some in in_batches(player_ids):
        found.update(db.scalars(_RATED_SINCE, {"day": day, "ids": some}))
    return found


def periods_since(
    db: sa.Connection, since: RatingPeriod, tournament_ids: Iterable[str]
) -> dict[RatingPeriod, RatedGames]:
    """Read what these tournaments have to be rated from this period on, in order."""
    start = {"day": since.day, "moment": since.moment}
    fields, tables = defaultdict(list), defaultdict(list)
    for some in in_batches(tournament_ids):
        for row in db.execute(_FIELDS, {"ids": some}):
            fields[RatingPeriod(*row[:3])].append(row.player_id)
        for row in db.execute(_LADDER_GAMES_SINCE, start | {"ids": some}):
            tables[RatingPeriod(*row[:4])].append(competition.Seat._make(row[4:]))
    found = {period: RatedGames(player_ids) for period, player_ids in fields.items()}
    for period, seats in tables.items():
        game = competition.Result(period.round, 1, seats)
        found[period] = RatedGames([seat.player for seat in seats], game)
    return {period: found[period] for period in sorted(found) if period >= since}


def first_period(db: sa.Connection, tournament: Tournament) -> RatingPeriod | None:
    """Find where a tournament's part in the ratings begins. A ladder without games has none."""
    if not tournament.is_ladder:
        return RatingPeriod(tournament.date, tournament.created_at, tournament.id)
    query = sa.select(*_PLAYED).filter_by(tournament_id=tournament.id)
    query = query.where(scores.c.played_at.is_not(None)).order_by(*_PLAYED)
    first = db.execute(query.limit(1)).first()
    return RatingPeriod(first.played_on, first.played_at, tournament.id) if first else None


def players_rated(db: sa.Connection, tournament_ids: Collection[str]) -> set[str]:
    """Find who has a rating step in any of these tournaments."""
    query = sa.select(steps.c.player_id).where(steps.c.tournament_id.in_(tournament_ids))
    return set(db.scalars(query.distinct()))


_OWN = steps.alias()
_MOST_GAMES = sa.select(sa.func.max(_OWN.c.games)).where(_OWN.c.player_id == players.c.id)


# From the players, so that it takes two look-ups each, however long their careers are.
_LATEST = sa.select(steps.c.player_id, *steps.c[Rating._fields]).where(
    sa.tuple_(steps.c.player_id, steps.c.games).in_(
        sa.select(players.c.id, _MOST_GAMES.scalar_subquery()).where(players.c.id.in_(_IDS))
    )
)


def latest(db: sa.Connection, player_ids: Collection[str]) -> dict[str, Rating]:
    """Return each player's rating at their last step."""
    rows = db.execute(_LATEST, {"ids": list(player_ids)})
    return {player_id: Rating(*rating) for player_id, *rating in rows}


def add_steps(db: sa.Connection, new: Iterable[tuple[RatingPeriod, str, Rating]]) -> None:
    """Store what each player's rating is after a period."""
    rows = [
        {
            "tournament_id": period.tournament_id,
            "round": period.round,
            "player_id": player_id,
            **rating._asdict(),
        }
        for period, player_id, rating in new
    ]
    records.insert_all(db, steps, rows)


_REMOVE = sa.delete(steps).where(records.given(steps.c.tournament_id, steps.c.round))


def remove_steps(db: sa.Connection, periods: Iterable[RatingPeriod]) -> None:
    if rows := [{"tournament_id": each.tournament_id, "round": each.round} for each in periods]:
        db.execute(_REMOVE, rows)


def remove_tournaments(db: sa.Connection, tournament_ids: Collection[str]) -> None:
    db.execute(sa.delete(steps).where(steps.c.tournament_id.in_(tournament_ids)))


def publish(db: sa.Connection, player_ids: Collection[str], current: Mapping[str, Rating]) -> None:
    """Put these players on the board as `current` has them, and take the rest of them off it."""
    delete = sa.delete(ratings).where(ratings.c.player_id.in_(player_ids))
    before = dict(db.execute(delete.returning(ratings.c.player_id, ratings.c.value)).all())
    after = {
        player_id: current[player_id].value for player_id in player_ids if player_id in current
    }
    rows = [{"player_id": p, "value": after[p], "games": current[p].games} for p in after]
    changes = (KeyChange(RATING_BOARD, before.get(p), after.get(p)) for p in player_ids)
    histogram_queries.store_keys(db, ratings, rows, changes)


def clear(db: sa.Connection) -> set[str]:
    """Delete every step, and return the players who are still on the board."""
    db.execute(sa.delete(steps))
    return set(db.scalars(sa.select(ratings.c.player_id)))
