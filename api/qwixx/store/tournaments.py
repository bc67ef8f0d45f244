"""Tournaments, and the rounds that depart from their defaults."""

import datetime as dt
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import sqlalchemy as sa

from qwixx import competition
from qwixx.paging import Page, Window
from qwixx.store import dialects, records
from qwixx.store.tables.events import round_overrides, tournaments


@dataclass(frozen=True, slots=True)
class Gate:
    """As much of a tournament as tells who may see it, and whether it has changed."""

    id: str
    account_id: str
    visibility: str
    standings_hidden: bool
    revision: int

    @property
    def scores_are_public(self) -> bool:
        return self.visibility == "public" and not self.standings_hidden


@dataclass(frozen=True, slots=True)
class Tournament(Gate):
    name: str
    date: dt.date
    time_zone: str
    layout: str
    rules: str
    rounds: int | None
    table_size: int
    scoring: str
    place_points: list[list[float]] | None
    tie_breaks: list[str] | None
    entries_closed: bool
    state: str
    demo: bool
    excluded: bool
    created_at: dt.datetime

    @property
    def counts_on_leaderboards(self) -> bool:
        return self.scores_are_public and not self.excluded

    def ranking(self) -> competition.Scoring:
        # From the digits that the organizer wrote: 0.1 as a float is not a tenth.
        own = {len(t): [Fraction(str(points)) for points in t] for t in self.place_points or ()}
        return competition.Scoring(self.scoring, own, self.tie_breaks)


@dataclass(frozen=True, slots=True)
class Override:
    round: int
    layout: str | None = None
    rules: str | None = None


# `scores_are_public` and `counts_on_leaderboards`, for queries.
SCORES_ARE_PUBLIC = (tournaments.c.visibility == "public") & ~tournaments.c.standings_hidden
COUNTS_ON_LEADERBOARDS = SCORES_ARE_PUBLIC & ~tournaments.c.excluded

_ONE = tournaments.c.id == sa.bindparam("tournament_id")
_GET = sa.select(tournaments).where(_ONE)
_GATE = sa.select(*records.columns(tournaments, Gate)).where(_ONE)
_UPDATE = sa.update(tournaments).where(_ONE).returning(tournaments)
_LOCK = _UPDATE.values(revision=tournaments.c.revision + 1)
_OVERRIDES = sa.select(round_overrides).where(records.given(round_overrides.c.tournament_id))


def add(db: sa.Connection, **values: Any) -> Tournament:
    return records.one(db, Tournament, sa.insert(tournaments).values(values).returning(tournaments))


def get(db: sa.Connection, tournament_id: str) -> Tournament | None:
    return records.first(db, Tournament, _GET, tournament_id=tournament_id)


def gate(db: sa.Connection, tournament_id: str) -> Gate | None:
    return records.first(db, Gate, _GATE, tournament_id=tournament_id)


def lock(db: sa.Connection, tournament_id: str) -> Tournament | None:
    """Start a new revision. The row's lock makes a tournament's changes take turns."""
    return records.first(db, Tournament, _LOCK, tournament_id=tournament_id)


def change(db: sa.Connection, tournament_id: str, **values: Any) -> Tournament:
    return records.one(db, Tournament, _UPDATE.values(values), tournament_id=tournament_id)


def page(db: sa.Connection, window: Window, **equal: Any) -> Page[Tournament]:
    """Tournaments whose columns have these values, latest date first."""
    order = (tournaments.c.date, tournaments.c.id)
    query = sa.select(tournaments).filter_by(**equal).order_by(*(part.desc() for part in order))
    if after := window.after(int, str):
        day = dt.date.fromordinal(min(max(after[0], 1), dt.date.max.toordinal()))
        query = query.where(sa.tuple_(*order) < (day, after[1]))
    found = records.every(db, Tournament, query.limit(window.limit + 1))
    return window.page(found, lambda tournament: [tournament.date.toordinal(), tournament.id])


def overrides(db: sa.Connection, tournament_id: str) -> dict[int, Override]:
    found = records.every(db, Override, _OVERRIDES, tournament_id=tournament_id)
    return {override.round: override for override in found}


def set_override(db: sa.Connection, tournament_id: str, override: Override) -> None:
    pad = {"layout": override.layout, "rules": override.rules}
    insert = dialects.upsert(db, round_overrides).values(
        tournament_id=tournament_id, round=override.round, **pad
    )
    db.execute(insert.on_conflict_do_update(index_elements=round_overrides.primary_key, set_=pad))


def remove_overrides(db: sa.Connection, tournament_id: str, first_round: int) -> None:
    delete = sa.delete(round_overrides).filter_by(tournament_id=tournament_id)
    db.execute(delete.where(round_overrides.c.round >= first_round))
