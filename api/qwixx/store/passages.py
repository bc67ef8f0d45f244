"""Every place outside the players' own rows where a name may have been written."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

import orjson
import sqlalchemy as sa

from qwixx.store.players import in_batches
from qwixx.store.tables.access import keys, replays
from qwixx.store.tables.boards import series
from qwixx.store.tables.events import adjustments, audit_entries, entrants, tournaments
from qwixx.store.tables.play import result_versions, results

_TOURNAMENT_ID = re.compile(r"\bt_[0-9a-f]{20}\b")


class Passage(NamedTuple):
    """One row's text by column. `about` has the players whom the row is known to concern."""

    table: sa.Table
    key: dict[str, Any]
    content: dict[str, Any]
    tournament_id: str | None
    about: Collection[str] = ()


def tournaments_near(db: sa.Connection, account_id: str, player_ids: Collection[str]) -> set[str]:
    """An account's tournaments, and any others that these players have been part of."""
    corrected = _mentions(result_versions.c.player_ids, player_ids)
    queries = (
        sa.select(tournaments.c.id).filter_by(account_id=account_id),
        sa.select(results.c.tournament_id).join_from(results, result_versions).where(corrected),
        sa.select(audit_entries.c.tournament_id).where(
            _mentions(audit_entries.c.details, player_ids)
        ),
    )
    return set(filter(None, db.scalars(sa.union(*queries))))


def _mentions(column: sa.Column[Any], ids: Collection[str]) -> sa.ColumnElement[bool]:
    return sa.or_(*(sa.cast(column, sa.Text).contains(each, autoescape=True) for each in ids))


def entered(db: sa.Connection, player_ids: Collection[str]) -> dict[str, set[str]]:
    """By tournament, which of these players are entered."""
    query = sa.select(entrants.c.tournament_id, entrants.c.player_id)
    found = defaultdict(set)
    for some in in_batches(player_ids):
        for tournament_id, player_id in db.execute(query.where(entrants.c.player_id.in_(some))):
            found[tournament_id].add(player_id)
    return found


def every(db: sa.Connection, account_id: str, tournament_ids: Collection[str]) -> Iterator[Passage]:
    yield from _of_results_and_audit(db, tournament_ids)
    for row in _within(db, adjustments, tournament_ids):
        yield _passage(adjustments, row, ["reason"], row["tournament_id"], [row["player_id"]])
    for row in _within(db, keys, tournament_ids):
        yield _passage(keys, row, ["name"], row["tournament_id"])
    for row in _rows(db, sa.select(tournaments).where(tournaments.c.id.in_(tournament_ids))):
        yield _passage(tournaments, row, ["name"], row["id"])
    for row in _rows(db, sa.select(series).filter_by(account_id=account_id)):
        yield _passage(series, row, ["name"], None)
    yield from _of_replays(db, account_id, tournament_ids)


def _of_results_and_audit(db: sa.Connection, tournament_ids: Collection[str]) -> Iterator[Passage]:
    wanted = result_versions.c["result_id", "version", "player_ids", "reason", "ruling"]
    query = sa.select(*wanted, results.c.tournament_id).join_from(result_versions, results)
    at_table: dict[str, set[str]] = {}
    versions = _rows(db, query.where(results.c.tournament_id.in_(tournament_ids)))
    # A correction's reason may be about the player whom it takes off the table.
    for row in versions:
        at_table.setdefault(row["result_id"], set()).update(row["player_ids"])
    for row in versions:
        about = at_table[row["result_id"]]
        yield _passage(result_versions, row, ["reason", "ruling"], row["tournament_id"], about)
    for row in _within(db, audit_entries, tournament_ids):
        about = at_table.get(row["details"].get("result_id"), set())
        yield _passage(audit_entries, row, ["reason", "details"], row["tournament_id"], about)


def _of_replays(
    db: sa.Connection, account_id: str, tournament_ids: Collection[str]
) -> Iterator[Passage]:
    query = sa.select(*replays.primary_key, keys.c.account_id).join_from(replays, keys)
    # An admin's answers may be about anyone's tournament, and only their bodies can tell.
    query = query.add_columns(replays.c.body).where(replays.c.body != "")
    for row in db.execute(query.execution_options(yield_per=500)).mappings():
        named = _TOURNAMENT_ID.search(row["route"] + row["body"])
        tournament_id = named[0] if named else None
        if tournament_id in tournament_ids or row["account_id"] == account_id:
            yield _passage(
                replays, {**row, "body": orjson.loads(row["body"])}, ["body"], tournament_id
            )


def _within(db: sa.Connection, table: sa.Table, tournament_ids: Collection[str]) -> list[Any]:
    return _rows(db, sa.select(table).where(table.c.tournament_id.in_(tournament_ids)))


def _rows(db: sa.Connection, query: sa.Executable) -> list[Any]:
    return list(db.execute(query).mappings())


def _passage(
    table: sa.Table,
    row: Any,
    columns: list[str],
    tournament_id: str | None,
    about: Collection[str] = (),
) -> Passage:
    key = {part.name: row[part.name] for part in table.primary_key}
    return Passage(table, key, {name: row[name] for name in columns}, tournament_id, about)


def rewrite(db: sa.Connection, passage: Passage, content: dict[str, Any]) -> None:
    if passage.table is replays:
        content = {"body": orjson.dumps(content["body"]).decode()}
    db.execute(sa.update(passage.table).filter_by(**passage.key).values(content))
