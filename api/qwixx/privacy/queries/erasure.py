"""What an erasure needs to know: a player's names, where they played, and who resembles them."""

from collections.abc import Collection, Iterable

import sqlalchemy as sa

from qwixx import names
from qwixx.database.tables.accounts import IS_REMOVAL, audit_entries
from qwixx.database.tables.players import former_names, players
from qwixx.database.tables.results import disputes, result_versions, results
from qwixx.database.tables.tournaments import entrants, tournaments
from qwixx.players.queries import IN_USE, with_merged
from qwixx.privacy.model import Aliases


def aliases(db: sa.Connection, player_id: str) -> Aliases:
    query = sa.select(players.c.id, players.c.name, players.c.public_name, former_names.c.name)
    rows = db.execute(query.outerjoin(former_names).where(with_merged(player_id))).all()
    return Aliases(
        ids=frozenset(row[0] for row in rows),
        names=frozenset(name for row in rows for name in row[1:] if name),
    )


def tournaments_owned(db: sa.Connection, account_id: str) -> set[str]:
    return set(db.scalars(sa.select(tournaments.c.id).filter_by(account_id=account_id)))


def tournaments_in_history(
    db: sa.Connection, player_ids: Collection[str], among: Collection[str] | None = None
) -> set[str]:
    """Find the tournaments with a result, a dispute or a removed entry of one of these players.

    Without `among`, it reads every version of every result on the server.

    An archive can say anything in its audit entries, so restored ones do not count. They all come
    before the entry that the server writes when it has restored a tournament.
    """
    later = audit_entries.alias()
    was_restored = sa.exists().where(
        later.c.tournament_id == audit_entries.c.tournament_id,
        later.c.id > audit_entries.c.id,
        later.c.action == "tournament_restored",
    )
    removed = sa.select(audit_entries.c.tournament_id).where(
        IS_REMOVAL,
        holds_any_id(audit_entries.c.details, player_ids),
        ~was_restored,
    )
    at_table = (
        sa.select(results.c.tournament_id).where(
            results.c.id == table.c.result_id, holds_any_id(table.c.player_ids, player_ids)
        )
        for table in (result_versions, disputes)
    )
    searches = [removed, *at_table]
    if among is not None:
        searches = [each.where(each.selected_columns[0].in_(among)) for each in searches]
    return set(db.scalars(sa.union(*searches)))


def tournaments_left(db: sa.Connection, player_ids: Collection[str]) -> set[str]:
    """Find the tournaments that may show one of these players without having them entered.

    Unlike `tournaments_in_history`, it reads only removals and disputes, which are few.
    """
    removed = sa.select(audit_entries.c.tournament_id).where(
        IS_REMOVAL, holds_any_id(audit_entries.c.details, player_ids)
    )
    disputed = sa.select(results.c.tournament_id).where(
        results.c.id == disputes.c.result_id, holds_any_id(disputes.c.player_ids, player_ids)
    )
    return set(db.scalars(sa.union(removed, disputed)))


def holds_any_id(column: sa.ColumnElement[object], ids: Collection[str]) -> sa.ColumnElement[bool]:
    """Select the rows in which this text or JSON column has one of the ids, anywhere."""
    return sa.or_(*(sa.cast(column, sa.Text).contains(each, autoescape=True) for each in ids))


def names_containing(
    db: sa.Connection, account_id: str, spellings: Iterable[str]
) -> dict[str, set[str]]:
    """Find, by player, the names that are or contain one of these.

    It looks only at those whom the account knows: its own players, and its tournaments' entrants.
    """
    known = sa.union(
        sa.select(players.c.id).filter_by(account_id=account_id),
        sa.select(entrants.c.player_id).join(tournaments).filter_by(account_id=account_id),
    )
    wanted = {names.search_key(spelling) for spelling in spellings}
    found: dict[str, set[str]] = {}
    for name, key in (("name", "search_key"), ("public_name", "public_search_key")):
        contains = sa.or_(*(players.c[key].contains(each, autoescape=True) for each in wanted))
        query = sa.select(players.c.id, players.c[name]).where(players.c[name].is_not(None))
        query = query.where(IN_USE, players.c.id.in_(known), contains)
        for player_id, spelling in db.execute(query):
            found.setdefault(player_id, set()).add(spelling)
    return found


def search_keys(db: sa.Connection, account_id: str) -> dict[str, str]:
    """Return the search key of each of an account's players, by id."""
    query = sa.select(players.c.id, players.c.search_key).filter_by(account_id=account_id)
    return dict(db.execute(query.where(IN_USE)).all())


def left_text_elsewhere(db: sa.Connection, player_id: str) -> bool:
    """Tell whether this player's erasure passed over other organizers' tournaments."""
    query = sa.select(audit_entries.c.details).filter_by(tournament_id=None, action="player_erased")
    logged = db.scalar(query.where(holds_any_id(audit_entries.c.details, [player_id])))
    return bool(logged and logged.get("text_may_remain_elsewhere"))
