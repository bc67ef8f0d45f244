"""Results and their versions. A version is never changed, except to note its confirmation."""

import datetime as dt
from collections.abc import Collection, Mapping, Sequence
from dataclasses import fields, replace
from typing import Any

import sqlalchemy as sa

from qwixx.accounts.audit import queries as audit_queries
from qwixx.accounts.audit.model import Authored, NewAuditEntry
from qwixx.database import records
from qwixx.database.tables.accounts import accounts, audit_entries, keys
from qwixx.database.tables.base import now
from qwixx.database.tables.results import result_versions, results, scores
from qwixx.paging import Page, Window
from qwixx.tournaments.model import Tournament
from qwixx.tournaments.results import stored_json
from qwixx.tournaments.results.model import NewResult, NewVersion, ResultContent, ResultVersion
from qwixx.tournaments.results.queries import scores as score_queries

_VERSIONS = (
    audit_queries.with_author(result_versions)
    .add_columns(results.c.tournament_id)
    .join(results, results.c.id == result_versions.c.result_id)
)
_LATEST = _VERSIONS.where(results.c.version == result_versions.c.version)
_AUTHOR = sa.select(
    accounts.c.name, sa.select(keys.c.name).filter_by(id=sa.bindparam("key_id")).scalar_subquery()
).filter_by(id=sa.bindparam("account_id"))
# Spelled like the partial index, which SQLite uses only then.
CURRENT = sa.text("NOT results.void")
_AT_TABLE = _LATEST.where(
    records.given(*results.c["tournament_id", "round", "table_number"]), CURRENT
)
_TABLE_ORDER = (results.c.round, results.c.table_number, results.c.id)


def add_all(db: sa.Connection, tournament: Tournament, new: Sequence[NewResult]) -> None:
    """Store results with all their versions, and the scores of those that are not void.

    Versions go in together, because an earlier one may be at a table that another has by now.
    """
    for table, rows in _rows_by_table(tournament, new).items():
        records.insert_all(db, table, rows)


def add(
    db: sa.Connection, tournament: Tournament, new: NewResult, log_entry: NewAuditEntry
) -> ResultVersion:
    """Store a posted result with its scores and its entry in the log, and return its version."""
    (first,) = new.history
    log = {audit_entries: audit_queries.rows_of(tournament.id, [log_entry])}
    by = _insert_as(db, first, _rows_by_table(tournament, [new]) | log)
    return _version(tournament.id, new.id, 1, first, by)


def supersede(db: sa.Connection, latest: ResultVersion, new: NewVersion) -> ResultVersion:
    """Add a result's next version."""
    number = latest.version + 1
    db.execute(sa.update(results).filter_by(id=latest.result_id).values(_head(number, new)))
    by = _insert_as(db, new, {result_versions: [_row(latest.result_id, number, new)]})
    return _version(latest.tournament_id, latest.result_id, number, new, by)


def _rows_by_table(
    tournament: Tournament, new: Sequence[NewResult]
) -> dict[sa.Table, records.Rows]:
    counted = {each.id: each.history[-1].content for each in new if not each.history[-1].void}
    return {
        results: [
            {"id": each.id, "tournament_id": tournament.id, "source": each.source}
            | _head(len(each.history), each.history[-1])
            for each in new
        ],
        result_versions: [
            _row(each.id, *numbered) for each in new for numbered in enumerate(each.history, 1)
        ],
        scores: score_queries.rows_of(tournament, counted),
    }


def _insert_as(
    db: sa.Connection, new: NewVersion, rows: Mapping[sa.Table, records.Rows]
) -> Authored:
    """Insert a version's rows, and look up the names of its author on the way."""
    account_id, key_id = new.author.account_id, new.author.key_id
    account, key = records.select_and_insert(
        db, _AUTHOR, rows, account_id=account_id, key_id=key_id
    )
    return Authored(account_id or "", account, key_id, key, new.created_at)


def _version(
    tournament_id: str, result_id: str, number: int, new: NewVersion, by: Authored
) -> ResultVersion:
    return ResultVersion(
        **{field.name: getattr(new.content, field.name) for field in fields(ResultContent)},
        result_id=result_id,
        tournament_id=tournament_id,
        version=number,
        void=new.void,
        reason=new.reason,
        confirmed_at=new.confirmed_at,
        by=by,
    )


def _head(number: int, latest: NewVersion) -> dict[str, object]:
    """List what the row in `results` repeats of its latest version, for the unique index."""
    return {
        "version": number,
        "void": latest.void,
        "round": latest.content.round,
        "table_number": latest.content.table_number,
    }


def _row(result_id: str, number: int, new: NewVersion) -> dict[str, object]:
    content = new.content
    return {
        **_head(number, new),
        **stored_json.dump_evidence(content.evidence),
        "result_id": result_id,
        "layout": content.layout,
        "rules": content.rules,
        "player_ids": content.player_ids,
        "ruling": content.ruling,
        "played_at": content.played_at,
        "verdict": stored_json.dump_verdict(content.verdict),
        "reason": new.reason,
        "confirmed_at": new.confirmed_at,
        "account_id": new.author.account_id,
        "key_id": new.author.key_id,
        "created_at": new.created_at,
    }


def _read(
    db: sa.Connection, query: sa.Executable, parameters: Mapping[str, object] | None = None
) -> list[ResultVersion]:
    return [
        ResultVersion(
            round=row.round,
            table_number=row.table_number,
            layout=row.layout,
            rules=row.rules,
            player_ids=row.player_ids,
            evidence=stored_json.load_evidence(row.sheets, row.game, row.ended_early),
            verdict=stored_json.load_verdict(row.verdict),
            ruling=row.ruling,
            played_at=row.played_at,
            result_id=row.result_id,
            tournament_id=row.tournament_id,
            version=row.version,
            void=row.void,
            reason=row.reason,
            confirmed_at=row.confirmed_at,
            by=Authored(row.account_id, row.account_name, row.key_id, row.key_name, row.created_at),
        )
        for row in db.execute(query, parameters)
    ]


def confirm(db: sa.Connection, latest: ResultVersion) -> ResultVersion:
    confirmed = replace(latest, confirmed_at=now())
    update = sa.update(result_versions).values(confirmed_at=confirmed.confirmed_at)
    db.execute(update.filter_by(result_id=latest.result_id, version=latest.version))
    return confirmed


def latest(db: sa.Connection, tournament_id: str, result_id: str) -> ResultVersion | None:
    query = _LATEST.where(results.c.tournament_id == tournament_id, results.c.id == result_id)
    return next(iter(_read(db, query)), None)


def versions(db: sa.Connection, result_id: str) -> list[ResultVersion]:
    query = _VERSIONS.where(results.c.id == result_id).order_by(result_versions.c.version)
    return _read(db, query)


def every_version(db: sa.Connection, tournament_id: str) -> list[ResultVersion]:
    """Read a tournament's whole history: each result's versions together, oldest first."""
    query = _VERSIONS.where(results.c.tournament_id == tournament_id)
    return _read(db, query.order_by(*_TABLE_ORDER, result_versions.c.version))


def sources(db: sa.Connection, tournament_id: str) -> dict[str, str]:
    """Read what another program calls each result that came from one, void or not, by its id."""
    query = sa.select(results.c.id, results.c.source).filter_by(tournament_id=tournament_id)
    return dict(db.execute(query.where(results.c.source.is_not(None))).all())


def last_round(db: sa.Connection, tournament_id: str) -> int:
    """Find the last round that has a result, void or not, or 0."""
    query = sa.select(sa.func.max(results.c.round)).filter_by(tournament_id=tournament_id)
    return db.scalar(query) or 0


def _select(
    tournament_id: str, void: bool, round_: int | None, table: int | None
) -> sa.Select[Any]:
    query = _LATEST.where(results.c.tournament_id == tournament_id)
    query = query.where(results.c.void if void else CURRENT)
    if round_ is not None:
        query = query.where(results.c.round == round_)
    if table is not None:
        query = query.where(results.c.table_number == table)
    return query.order_by(*_TABLE_ORDER)


def current(
    db: sa.Connection, tournament_id: str, round_: int | None = None
) -> list[ResultVersion]:
    return _read(db, _select(tournament_id, False, round_, None))


def in_rounds(
    db: sa.Connection, tournament_id: str, rounds: Collection[int]
) -> list[ResultVersion]:
    """Read the latest version of each result in these rounds, void or not."""
    within = (results.c.tournament_id == tournament_id, results.c.round.in_(rounds))
    return _read(db, _LATEST.where(*within))


def played_within(
    db: sa.Connection, tournament_id: str, start: dt.datetime, end: dt.datetime
) -> list[ResultVersion]:
    """Read the latest version of each of a ladder's games from this time, void or not."""
    within = result_versions.c.played_at.between(start, end)
    return _read(db, _LATEST.where(results.c.tournament_id == tournament_id, within))


def latest_of(db: sa.Connection, result_ids: Collection[str]) -> list[ResultVersion]:
    return _read(db, _LATEST.where(results.c.id.in_(result_ids)))


def at_table(
    db: sa.Connection, tournament_id: str, round_: int, table: int
) -> ResultVersion | None:
    where = {"tournament_id": tournament_id, "round": round_, "table_number": table}
    return next(iter(_read(db, _AT_TABLE, where)), None)


def page(
    db: sa.Connection,
    tournament_id: str,
    window: Window,
    *,
    void: bool = False,
    round_: int | None = None,
    table: int | None = None,
    newest_first: bool = False,
) -> Page[ResultVersion]:
    query = _select(tournament_id, void, round_, table).limit(window.limit + 1)
    if newest_first:
        query = query.order_by(None).order_by(*(part.desc() for part in _TABLE_ORDER))
    if after := window.after(int, int, str):
        place = sa.tuple_(*_TABLE_ORDER)
        query = query.where(place < after if newest_first else place > after)
    found = _read(db, query)
    return window.page(found, lambda result: [result.round, result.table_number, result.result_id])
