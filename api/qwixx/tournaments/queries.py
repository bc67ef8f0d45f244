"""Reading and writing tournaments."""

import datetime as dt
from collections.abc import Collection, Iterator
from itertools import islice
from typing import Any

import sqlalchemy as sa

from qwixx import names
from qwixx.accounts.model import Caller
from qwixx.database import records
from qwixx.database.tables.leaderboards import day_totals
from qwixx.database.tables.tournaments import tournaments
from qwixx.paging import Page, Window
from qwixx.tournaments.model import (
    RestoredFrom,
    Tournament,
    TournamentSearch,
    TournamentSettings,
    TournamentVisibility,
)

NOT_DISCARDED = ~tournaments.c.discarded
# `is_public`, `scores_are_public` and `counts_on_leaderboards`, for queries.
IS_PUBLIC = (tournaments.c.visibility == "public") & NOT_DISCARDED
SCORES_ARE_PUBLIC = IS_PUBLIC & ~tournaments.c.standings_hidden
COUNTS_ON_LEADERBOARDS = SCORES_ARE_PUBLIC & ~tournaments.c.excluded

_ONE = tournaments.c.id == sa.bindparam("tournament_id")
_GET = sa.select(tournaments).where(_ONE)
_VISIBILITY = sa.select(*records.columns(tournaments, TournamentVisibility)).where(_ONE)
_LOCK = (
    sa.update(tournaments)
    .where(_ONE)
    .returning(tournaments)
    .values(revision=tournaments.c.revision + 1)
)


def scores_seen_by(reader: Caller) -> sa.ColumnElement[bool]:
    """Select the tournaments that this reader sees in a player's career."""
    if reader.role == "admin":
        return NOT_DISCARDED
    own = reader.account_id if reader.role == "organizer" else None
    return SCORES_ARE_PUBLIC | ((tournaments.c.account_id == own) & NOT_DISCARDED)


def add(
    db: sa.Connection,
    account_id: str,
    settings: TournamentSettings,
    *,
    demo: bool = False,
    restored: RestoredFrom | None = None,
) -> Tournament:
    values = records.values(settings, TournamentSettings) | {"account_id": account_id, "demo": demo}
    if restored:
        values |= records.values(restored)
    return records.one(db, Tournament, sa.insert(tournaments).values(values).returning(tournaments))


def save(db: sa.Connection, tournament: Tournament) -> None:
    """Store a changed tournament, which the caller has locked."""
    update = sa.update(tournaments).filter_by(id=tournament.id)
    settings = records.values(tournament, TournamentSettings)
    db.execute(update.values(**settings, state=tournament.state, excluded=tournament.excluded))


def set_discarded(db: sa.Connection, tournament_id: str, discarded: bool) -> None:
    db.execute(sa.update(tournaments).filter_by(id=tournament_id).values(discarded=discarded))


def demo(db: sa.Connection) -> Tournament | None:
    query = sa.select(tournaments).filter_by(demo=True).where(NOT_DISCARDED)
    return records.first(db, Tournament, query.order_by(tournaments.c.created_at).limit(1))


def get(db: sa.Connection, tournament_id: str) -> Tournament | None:
    return records.first(db, Tournament, _GET, tournament_id=tournament_id)


def visibility(db: sa.Connection, tournament_id: str) -> TournamentVisibility | None:
    return records.first(db, TournamentVisibility, _VISIBILITY, tournament_id=tournament_id)


def lock(db: sa.Connection, tournament_id: str) -> Tournament | None:
    """Start a new revision. The row's lock makes a tournament's changes take turns."""
    return records.first(db, Tournament, _LOCK, tournament_id=tournament_id)


def hold(db: sa.Connection, tournament_id: str) -> None:
    """Keep a tournament from changing, without raising its revision."""
    query = sa.select(tournaments.c.id).filter_by(id=tournament_id)
    db.execute(query.with_for_update(key_share=True))


def busy(db: sa.Connection, tournament_ids: Collection[str]) -> set[str]:
    """Return those of these tournaments that another writer has locked, and hold all the rest."""
    query = sa.select(tournaments.c.id).where(tournaments.c.id.in_(tournament_ids))
    existing = set(db.scalars(query))
    return existing - set(db.scalars(query.with_for_update(key_share=True, skip_locked=True)))


def every_id(db: sa.Connection) -> list[str]:
    return list(db.scalars(sa.select(tournaments.c.id)))


def page(
    db: sa.Connection,
    window: Window,
    search: TournamentSearch,
    *,
    public: bool = False,
    account_id: str | None = None,
    tournament_id: str | None = None,
    discarded: bool = False,
) -> Page[Tournament]:
    """List tournaments, latest date first. Each argument that is given narrows the list."""
    wanted = (
        (tournaments.c.account_id, account_id),
        (tournaments.c.id, tournament_id),
        (tournaments.c.account_id, search.account_id),
        (tournaments.c.state, search.state),
    )
    order = (tournaments.c.date, tournaments.c.id)
    query = sa.select(tournaments).order_by(*(part.desc() for part in order))
    query = query.filter_by(discarded=discarded)
    query = query.where(*(column == value for column, value in wanted if value))
    if public:
        query = query.where(IS_PUBLIC)
    if search.year:
        query = query.where(is_in_year(search.year))
    if after := window.after(int, str):
        day = dt.date.fromordinal(min(max(after[0], 1), dt.date.max.toordinal()))
        query = query.where(sa.tuple_(*order) < (day, after[1]))
    if search.words:
        named = islice(_named(db, query, search.words), window.limit + 1)
        query = query.where(tournaments.c.id.in_(list(named)))
    found = records.every(db, Tournament, query.limit(window.limit + 1))
    return window.page(found, lambda tournament: [tournament.date.toordinal(), tournament.id])


def is_in_year(year: int) -> sa.ColumnElement[bool]:
    days = (dt.date(year, 1, 1), dt.date(year, 12, 31))
    played = sa.select(day_totals.c.tournament_id).where(day_totals.c.played_on.between(*days))
    return tournaments.c.date.between(*days) | tournaments.c.id.in_(played)


def _named(db: sa.Connection, query: sa.Select[Any], text: str) -> Iterator[str]:
    """Yield the ids of those in `query` whose names have every word of `text`.

    Names are compared here, because the two databases do not agree on case and accents.
    """
    words = names.search_key(text).split()
    for tournament_id, name in db.execute(
        query.with_only_columns(*tournaments.c["id", "name"])
    ).all():
        key = names.search_key(name)
        if all(word in key for word in words):
            yield tournament_id
