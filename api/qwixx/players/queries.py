"""Players: adding, finding, renaming and erasing them."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import Any

import sqlalchemy as sa

from qwixx import names
from qwixx.database import dialects, locks, records
from qwixx.database.tables.base import now
from qwixx.database.tables.players import former_names, player_grants, players
from qwixx.database.tables.tournaments import entrants, tournaments
from qwixx.paging import Page, Window
from qwixx.players.grants.queries import IS_SUSPENDED
from qwixx.players.model import ERASED_NAME, Player, name_for_public

_IDS_AT_ONCE = 5000
# A search key must fit in a cursor, however far the name's letters expand.
_LONGEST_SORT_KEY = 150

# Neither merged into another nor erased.
IN_USE = players.c.merged_into.is_(None) & players.c.erased_at.is_(None)
_IS_PUBLIC = sa.exists().where(
    entrants.c.player_id == players.c.id,
    entrants.c.tournament_id == tournaments.c.id,
    tournaments.c.visibility == "public",
    ~tournaments.c.discarded,
)


_GRANTED_TO_ACCOUNT = sa.exists().where(
    player_grants.c.player_id == players.c.id,
    records.given(player_grants.c.account_id),
    ~IS_SUSPENDED,
)


class _IdSet(sa.TypeDecorator[frozenset[str]]):
    """Ids that a query has joined with spaces."""

    impl = sa.Text
    cache_ok = True

    def process_result_value(self, value: str | None, _: sa.Dialect) -> frozenset[str]:
        return frozenset((value or "").split())


def _columns(table: sa.FromClause) -> list[sa.ColumnElement[Any]]:
    """Select what fills a `Player`, in the order of its fields."""
    accounts = sa.select(sa.func.aggregate_strings(player_grants.c.account_id, " "))
    granted_to = accounts.where(
        player_grants.c.player_id == table.c.id, ~IS_SUSPENDED
    ).scalar_subquery()
    stored = table.c["id", "account_id", "name", "public_name", "shared", "erased_at"]
    return [*stored, sa.type_coerce(granted_to, _IdSet).label("granted_to")]


def add(db: sa.Connection, account_id: str, name: str, public_name: str | None = None) -> Player:
    player = Player.new(account_id, name, public_name)
    add_all(db, [player])
    return player


def add_all(db: sa.Connection, new: Iterable[Player]) -> None:
    """Store players who have their ids already."""
    rows = [
        {"id": each.id, "account_id": each.account_id, **_name_columns(each.name, each.public_name)}
        for each in new
    ]
    records.insert_all(db, players, rows)


_SURVIVOR = players.alias("survivor")
_ENTERED_BY_ACCOUNT = sa.exists().where(
    entrants.c.player_id == sa.func.coalesce(players.c.merged_into, players.c.id),
    entrants.c.tournament_id == tournaments.c.id,
    records.given(tournaments.c.account_id),
)
_KNOWN_AS = players.c.match_key.in_(sa.bindparam("keys", expanding=True)) & (
    records.given(players.c.account_id) | _ENTERED_BY_ACCOUNT | _GRANTED_TO_ACCOUNT
)
_NAMED = (
    sa.select(players.c.match_key, *_columns(players))
    .where(_KNOWN_AS, IN_USE)
    .order_by(*players.c["created_at", "id"])
)
_MERGED_AWAY = (
    sa.select(players.c.match_key, players.c.merged_into).where(_KNOWN_AS).distinct().subquery()
)
_ONCE_NAMED = (
    sa.select(_MERGED_AWAY.c.match_key, *_columns(_SURVIVOR))
    .join(_SURVIVOR, _SURVIVOR.c.id == _MERGED_AWAY.c.merged_into)
    .order_by(*_SURVIVOR.c["created_at", "id"])
)
_BY_ID = (
    sa.select(players.c.id, *_columns(_SURVIVOR))
    .join(_SURVIVOR, _SURVIVOR.c.id == sa.func.coalesce(players.c.merged_into, players.c.id))
    .where(players.c.id.in_(sa.bindparam("ids", expanding=True)))
)


def named(db: sa.Connection, account_id: str, name: str) -> list[Player]:
    """Find the players whom an organizer means by this name, oldest first.

    They are the organizer's own, and any others whom the organizer has entered or been granted.
    Failing those, a spelling that was merged away leads to its survivor. A match that is missed
    makes a new player, who would show a child's full name to the public.
    """
    return all_named(db, account_id, [name]).get(names.match_key(name), [])


def all_named(
    db: sa.Connection, account_id: str, spellings: Iterable[str]
) -> dict[str, list[Player]]:
    """Do what `named` does for many names. The answer has the match keys that lead to anybody."""
    keys = set(map(names.match_key, spellings))
    found: dict[str, list[Player]] = {}
    for query in (_NAMED, _ONCE_NAMED):
        for some in in_batches(keys - found.keys()):
            for key, *player in db.execute(query, {"account_id": account_id, "keys": some}):
                found.setdefault(key, []).append(Player(*player))
    return found


def by_id(db: sa.Connection, ids: Collection[str]) -> dict[str, Player]:
    """Look up players, keyed by the id asked for. A merged id leads to the survivor."""
    return {asked: Player(*player) for asked, *player in db.execute(_BY_ID, {"ids": list(ids)})}


_IF_PUBLIC = sa.select(players.c.id).where(records.given(players.c.id), _IS_PUBLIC)


def is_public(db: sa.Connection, player_id: str) -> bool:
    """Tell whether the player is entered in a public tournament."""
    return bool(db.scalar(_IF_PUBLIC, {"id": player_id}))


def search_public(db: sa.Connection, text: str, window: Window) -> Page[Player]:
    """Search the players of public tournaments, by the name that the public sees."""
    return _search(db, _IS_PUBLIC, [players.c.public_search_key], text, window)


def search_own(
    db: sa.Connection, account_id: str | None, text: str, window: Window
) -> Page[Player]:
    """Search the players whom an account may enter or, without an account, all players."""
    granted = sa.select(player_grants.c.player_id).filter_by(account_id=account_id)
    granted = granted.where(~IS_SUSPENDED)
    open_to = (players.c.account_id == account_id) | players.c.shared | players.c.id.in_(granted)
    among = open_to if account_id else sa.true()
    return _search(db, among, [players.c.search_key, players.c.public_search_key], text, window)


def _search(
    db: sa.Connection,
    among: sa.ColumnElement[bool],
    keys: list[sa.ColumnElement[str]],
    text: str,
    window: Window,
) -> Page[Player]:
    """List those who have every word in one of `keys`, by the name that the public sees."""
    order = (players.c.public_search_key, players.c.id)
    query = sa.select(order[0], *_columns(players)).where(IN_USE, among)
    for word in names.search_key(text).split():
        query = query.where(sa.or_(*(key.contains(word, autoescape=True) for key in keys)))
    if after := window.after(str, str):
        query = query.where(sa.tuple_(*order) > after)
    rows = db.execute(query.order_by(*order).limit(window.limit + 1)).all()
    page = window.page(rows, lambda row: list(row[:2]))
    return Page([Player(*row[1:]) for row in page.items], page.next)


def tournaments_of(db: sa.Connection, player_ids: Collection[str]) -> set[str]:
    """Find the tournaments in which any of these players is entered."""
    query = sa.select(entrants.c.tournament_id).where(entrants.c.player_id.in_(player_ids))
    return set(db.scalars(query))


def change(db: sa.Connection, before: Player, after: Player) -> None:
    """Store the player's names and sharing, and note any name that they no longer have."""
    values = _name_columns(after.name, after.public_name) | {"shared": after.shared}
    db.execute(sa.update(players).filter_by(id=before.id).values(values))
    add_former_names(db, after, [before.name, before.public_name])


def add_former_names(db: sa.Connection, player: Player, spellings: Iterable[str | None]) -> None:
    """Remember these spellings, except those that are the player's names now."""
    if former := set(spellings) - {player.name, player.public_name, None}:
        rows = [{"player_id": player.id, "name": name} for name in former]
        db.execute(dialects.upsert(db, former_names).on_conflict_do_nothing(), rows)


def with_merged(player_id: str) -> sa.ColumnElement[bool]:
    """Select a player and all who were merged into them."""
    return (players.c.id == player_id) | (players.c.merged_into == player_id)


def mark_merged(db: sa.Connection, merged_id: str, survivor_id: str) -> None:
    """Point a player, and all who were merged into them before, at the survivor."""
    db.execute(sa.update(players).where(with_merged(merged_id)).values(merged_into=survivor_id))


def erase(db: sa.Connection, ids: Collection[str]) -> None:
    """Replace these players' names by the placeholder, and forget their former ones."""
    blank = _name_columns("", None) | {"name": ERASED_NAME, "shared": False, "erased_at": now()}
    db.execute(sa.update(players).where(players.c.id.in_(ids)).values(blank))
    db.execute(sa.delete(former_names).where(former_names.c.player_id.in_(ids)))


def every_id(db: sa.Connection) -> list[str]:
    return list(db.scalars(sa.select(players.c.id)))


def in_batches(ids: Iterable[str]) -> list[list[str]]:
    """Split ids into lists that are short enough for one statement."""
    ordered = sorted(ids)
    return [ordered[start : start + _IDS_AT_ONCE] for start in range(0, len(ordered), _IDS_AT_ONCE)]


def former_names_of(db: sa.Connection, player_ids: Collection[str]) -> defaultdict[str, set[str]]:
    """Collect each player's former names, and all names of those merged into them."""
    query = sa.select(*players.c["id", "merged_into", "name", "public_name"], former_names.c.name)
    query = query.outerjoin(former_names).where(players.c.erased_at.is_(None))
    found: defaultdict[str, set[str]] = defaultdict(set)
    for some in in_batches(player_ids):
        among = players.c.id.in_(some) | players.c.merged_into.in_(some)
        for id_, merged_into, *current, former in db.execute(query.where(among)):
            spellings = [former, *current] if merged_into else [former]
            found[merged_into or id_].update(filter(None, spellings))
    return found


def lock_players(db: sa.Connection, account_id: str) -> None:
    """Keep others, until the commit, from adding to or changing the players that an account knows.

    Those are its own, and any others whom it has entered.
    """
    locks.hold(db, locks.AdvisoryLock.ROSTER, account_id)


def by_id_to_enter(db: sa.Connection, account_id: str, ids: Collection[str]) -> dict[str, Player]:
    """Look up players like `by_id`, and keep those whom the account may enter from changing."""
    lock_players(db, account_id)
    held: set[str] = set()
    while True:
        found = by_id(db, ids)
        others = (p for p in found.values() if p.account_id != account_id)
        guests = {p.id for p in others if p.open_to(account_id)}
        if guests <= held:
            return found
        # Read again afterwards: the lock's last holder may have merged or erased them.
        hold_to_enter(db, guests - held)
        held |= guests


def hold_to_enter(db: sa.Connection, player_ids: Iterable[str]) -> None:
    """Keep other accounts' players from being changed, merged or erased until the commit."""
    for player_id in player_ids:
        locks.hold(db, locks.AdvisoryLock.PLAYER, player_id, shared=True)


def accounts_knowing(db: sa.Connection, player_ids: Collection[str]) -> set[str]:
    """Find the accounts for which `named` can lead to one of these players."""
    owners = sa.select(players.c.account_id).where(sa.or_(*map(with_merged, player_ids)))
    hosts = sa.select(tournaments.c.account_id).join_from(entrants, tournaments)
    hosts = hosts.where(entrants.c.player_id.in_(player_ids))
    granted = sa.select(player_grants.c.account_id).where(player_grants.c.player_id.in_(player_ids))
    return set(db.scalars(sa.union(owners, hosts, granted)))


def accounts_owning(db: sa.Connection, player_ids: Iterable[str]) -> set[str]:
    query = sa.select(players.c.account_id).distinct()
    batches = in_batches(player_ids)
    return {each for some in batches for each in db.scalars(query.where(players.c.id.in_(some)))}


def _name_columns(name: str, public_name: str | None) -> dict[str, str | None]:
    """Spell out a player's names, and the keys by which they are matched, searched and sorted."""
    public_key = names.search_key(name_for_public(name, public_name))
    return {
        "name": name,
        "public_name": public_name,
        "match_key": names.match_key(name),
        "search_key": names.search_key(name),
        "public_search_key": public_key[:_LONGEST_SORT_KEY],
    }
