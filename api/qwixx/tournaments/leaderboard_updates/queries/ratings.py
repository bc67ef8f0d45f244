"""Ratings: each player's steps from tournament to tournament, and where they stand now."""

import datetime as dt
from collections import defaultdict
from collections.abc import Collection, Mapping

import sqlalchemy as sa

from qwixx.competition import Rating
from qwixx.database.tables.leaderboards import rating_steps as steps
from qwixx.database.tables.leaderboards import ratings
from qwixx.database.tables.tournaments import tournaments
from qwixx.tournaments.leaderboard_updates.model import RATING_BOARD, KeyChange
from qwixx.tournaments.leaderboard_updates.queries import histograms as histogram_queries
from qwixx.tournaments.queries import COUNTS_ON_LEADERBOARDS

# The order in which tournaments are rated. No part of it can change while one is closed.
ORDER = (tournaments.c.date, tournaments.c.created_at, tournaments.c.id)


def tournaments_since(db: sa.Connection, since: dt.date) -> dict[str, bool]:
    """List the tournaments from this day on, in order, with whether each is to be rated."""
    rated = (tournaments.c.state == "closed") & COUNTS_ON_LEADERBOARDS
    query = sa.select(tournaments.c.id, rated).where(tournaments.c.date >= since)
    return dict(db.execute(query.order_by(*ORDER)).all())


def players_rated(db: sa.Connection, since: dt.date) -> defaultdict[str, set[str]]:
    """Find who has a rating step in each tournament from this day on."""
    query = sa.select(steps.c.tournament_id, steps.c.player_id).join(tournaments)
    rated = defaultdict(set)
    for tournament_id, player_id in db.execute(query.where(tournaments.c.date >= since)):
        rated[tournament_id].add(player_id)
    return rated


def latest(db: sa.Connection, player_ids: Collection[str]) -> dict[str, Rating]:
    """Return each player's rating at their last step."""
    own = steps.alias()
    last = sa.select(sa.func.max(own.c.games)).where(own.c.player_id == steps.c.player_id)
    query = sa.select(steps.c.player_id, *steps.c[Rating._fields]).where(
        steps.c.player_id.in_(player_ids), steps.c.games == last.scalar_subquery()
    )
    return {player_id: Rating(*rating) for player_id, *rating in db.execute(query)}


def add_steps(db: sa.Connection, tournament_id: str, after: Mapping[str, Rating]) -> None:
    rows = [
        {"tournament_id": tournament_id, "player_id": player_id, **rating._asdict()}
        for player_id, rating in after.items()
    ]
    if rows:
        db.execute(sa.insert(steps), rows)


def remove_steps(db: sa.Connection, tournament_id: str) -> None:
    db.execute(sa.delete(steps).filter_by(tournament_id=tournament_id))


def publish(db: sa.Connection, player_ids: Collection[str], current: Mapping[str, Rating]) -> None:
    """Put these players on the board as `current` has them, and take the rest of them off it."""
    delete = sa.delete(ratings).where(ratings.c.player_id.in_(player_ids))
    before = dict(db.execute(delete.returning(ratings.c.player_id, ratings.c.value)).all())
    after = {
        player_id: current[player_id].value for player_id in player_ids if player_id in current
    }
    if after:
        rows = [{"player_id": p, "value": after[p], "games": current[p].games} for p in after]
        db.execute(sa.insert(ratings), rows)
    histogram_queries.update(
        db, (KeyChange(RATING_BOARD, before.get(p), after.get(p)) for p in player_ids)
    )


def clear(db: sa.Connection) -> set[str]:
    """Delete every step, and return the players who are still on the board."""
    db.execute(sa.delete(steps))
    return set(db.scalars(sa.select(ratings.c.player_id)))
