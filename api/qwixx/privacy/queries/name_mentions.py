"""Every place outside the players' own rows where a name may have been written."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import orjson
import sqlalchemy as sa

from qwixx.database.tables.accounts import accounts, audit_entries, idempotency_records, keys
from qwixx.database.tables.leaderboards import series
from qwixx.database.tables.results import result_versions, results
from qwixx.database.tables.tournaments import adjustments, entrants, tournaments
from qwixx.players.queries import in_batches
from qwixx.privacy.model import ErasureScope
from qwixx.privacy.queries.erasure import holds_any_id

_TOURNAMENT_ID = re.compile(r"\bt_[0-9a-f]{20}\b")
_TOURNAMENT_ROUTE = "/v1/tournaments/"
_TOURNAMENT_ROUTE_LENGTH = len(_TOURNAMENT_ROUTE) + len("t_") + 20


@dataclass(frozen=True, slots=True)
class NameMention:
    """A row whose text may hold a name.

    `key` is its primary key, `content` its text and JSON by column, and `about` the players whom it
    is known to concern.
    """

    table: sa.Table
    key: dict[str, Any]
    content: dict[str, Any]
    tournament_id: str | None
    about: Collection[str] = ()

    @property
    def is_stored_answer(self) -> bool:
        return self.table is idempotency_records


def entered_among(
    db: sa.Connection, scope: ErasureScope, player_ids: Collection[str]
) -> dict[str, set[str]]:
    """Find, by tournament, which of these players are entered."""
    query = sa.select(entrants.c.tournament_id, entrants.c.player_id)
    query = query.where(entrants.c.tournament_id.in_(scope.tournament_ids))
    found = defaultdict(set)
    for some in in_batches(player_ids):
        for tournament_id, player_id in db.execute(query.where(entrants.c.player_id.in_(some))):
            found[tournament_id].add(player_id)
    return found


def every(db: sa.Connection, scope: ErasureScope) -> Iterator[NameMention]:
    """Yield every row in scope that has free text."""
    tournament_ids = scope.tournament_ids
    yield from _of_results_and_audit(db, tournament_ids)
    for row in _rows_in_tournaments(db, adjustments, tournament_ids):
        yield _mention(adjustments, row, ["reason"], row["tournament_id"], [row["player_id"]])
    organizers_keys = sa.select(keys).filter_by(account_id=scope.account_id, tournament_id=None)
    for row in _rows_in_tournaments(db, keys, tournament_ids) + _rows(db, organizers_keys):
        yield _mention(keys, row, ["name"], row["tournament_id"])
    for row in _rows(db, sa.select(tournaments).where(tournaments.c.id.in_(tournament_ids))):
        yield _mention(tournaments, row, ["name"], row["id"])
    for row in _rows(db, sa.select(series).filter_by(account_id=scope.account_id)):
        yield _mention(series, row, ["name"], None)
    yield from _of_stored_answers(db, scope)


def rewrite(db: sa.Connection, mention: NameMention, content: dict[str, Any]) -> None:
    """Store new content in the row that a mention came from."""
    if mention.is_stored_answer:
        content = {"body": orjson.dumps(content["body"]).decode()}
    db.execute(sa.update(mention.table).filter_by(**mention.key).values(content))


def _of_results_and_audit(
    db: sa.Connection, tournament_ids: Collection[str]
) -> Iterator[NameMention]:
    wanted = result_versions.c["result_id", "version", "player_ids", "reason", "ruling"]
    query = sa.select(*wanted, results.c.tournament_id).join_from(result_versions, results)
    at_table: dict[str, set[str]] = {}
    versions = _rows(db, query.where(results.c.tournament_id.in_(tournament_ids)))
    # A correction's reason may be about the player whom it takes off the table.
    for row in versions:
        at_table.setdefault(row["result_id"], set()).update(row["player_ids"])
    for row in versions:
        about = at_table[row["result_id"]]
        yield _mention(result_versions, row, ["reason", "ruling"], row["tournament_id"], about)
    for row in _rows_in_tournaments(db, audit_entries, tournament_ids):
        result_id = row["details"].get("result_id")  # anything at all, in a restored entry
        about = at_table.get(result_id, set()) if isinstance(result_id, str) else set()
        yield _mention(audit_entries, row, ["reason", "details"], row["tournament_id"], about)


def _of_stored_answers(db: sa.Connection, scope: ErasureScope) -> Iterator[NameMention]:
    """Yield the answers kept for retries that may name the player.

    Those are all of the organizer's, and others' about the player or a tournament in scope.
    """
    # A new tournament's id is only in the body, so its organizer's answers are all read.
    organizers = keys.c.account_id.in_(scope.account_ids)
    staff = (accounts.c.role == "admin") | keys.c.tournament_id.in_(scope.tournament_ids)
    on_tournament = sa.func.substr(idempotency_records.c.route, 1, _TOURNAMENT_ROUTE_LENGTH).in_(
        [_TOURNAMENT_ROUTE + tournament_id for tournament_id in scope.tournament_ids]
    )
    on_player = idempotency_records.c.route.startswith("/v1/players/") & holds_any_id(
        idempotency_records.c.body, scope.player_ids
    )
    query = (
        sa.select(*idempotency_records.primary_key, idempotency_records.c.body, keys.c.account_id)
        .add_columns(on_player.label("on_player"))
        .select_from(idempotency_records.join(keys).join(accounts))
        .where(organizers | (staff & (on_tournament | on_player)), idempotency_records.c.body != "")
    )
    for row in db.execute(query.execution_options(yield_per=500)).mappings():
        tournament_id = _tournament_of(row, scope)
        if tournament_id or row["on_player"] or row["account_id"] == scope.account_id:
            yield _mention(
                idempotency_records,
                {**row, "body": orjson.loads(row["body"])},
                ["body"],
                tournament_id,
            )


def _tournament_of(answer: sa.RowMapping, scope: ErasureScope) -> str | None:
    """Find the tournament in scope that a stored answer is about.

    Anyone can type an id into a name, so one in the body counts only if it is the author's own.
    """
    if named := _TOURNAMENT_ID.search(answer["route"]):
        return named[0] if named[0] in scope.owners else None
    named = _TOURNAMENT_ID.search(answer["body"])
    return named[0] if named and scope.owners.get(named[0]) == answer["account_id"] else None


def _rows_in_tournaments(
    db: sa.Connection, table: sa.Table, tournament_ids: Collection[str]
) -> list[sa.RowMapping]:
    return _rows(db, sa.select(table).where(table.c.tournament_id.in_(tournament_ids)))


def _rows(db: sa.Connection, query: sa.Executable) -> list[sa.RowMapping]:
    return list(db.execute(query).mappings())


def _mention(
    table: sa.Table,
    row: Mapping[Any, Any],
    columns: list[str],
    tournament_id: str | None,
    about: Collection[str] = (),
) -> NameMention:
    key = {part.name: row[part.name] for part in table.primary_key}
    return NameMention(table, key, {name: row[name] for name in columns}, tournament_id, about)
