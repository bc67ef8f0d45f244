"""Accounts, keys and sign-in tokens."""

import datetime as dt
from collections.abc import Collection

import sqlalchemy as sa

from qwixx import names
from qwixx.accounts.model import Account, Key, SignInToken
from qwixx.database import dialects, records
from qwixx.database.tables.accounts import accounts, keys, sign_in_tokens
from qwixx.database.tables.base import now
from qwixx.paging import Page, Window

_ROLE = sa.case(
    (keys.c.tournament_id.is_(None), accounts.c.role),
    (keys.c.director, "director"),
    else_="scorekeeper",
)
_KEYS = sa.select(keys, _ROLE.label("role")).join_from(keys, accounts)
_KEY_WITH_HASH = _KEYS.where(records.given(keys.c.secret_hash))


def add(db: sa.Connection, name: str, role: str) -> Account | None:
    """Add an account, or return None if the name is taken."""
    insert = dialects.upsert(db, accounts).on_conflict_do_nothing().returning(accounts)
    values = {"name": name, "match_key": names.match_key(name), "role": role}
    return records.first(db, Account, insert.values(values))


def get(db: sa.Connection, account_id: str) -> Account | None:
    return records.first(db, Account, sa.select(accounts).where(accounts.c.id == account_id))


def named(db: sa.Connection, name: str) -> Account | None:
    query = sa.select(accounts).where(accounts.c.match_key == names.match_key(name))
    return records.first(db, Account, query)


def names_of(db: sa.Connection, account_ids: Collection[str]) -> dict[str, str]:
    query = sa.select(accounts.c.id, accounts.c.name).where(accounts.c.id.in_(account_ids))
    return {row.id: row.name for row in db.execute(query)}


def lock(db: sa.Connection, account_id: str) -> None:
    """Lock the account's row until the commit. Rows that refer to it can still be added."""
    query = sa.select(accounts.c.id).where(accounts.c.id == account_id)
    db.execute(query.with_for_update(key_share=True))


def page(db: sa.Connection, window: Window) -> Page[Account]:
    query = sa.select(accounts).order_by(accounts.c.match_key).limit(window.limit + 1)
    if after := window.after(str):
        query = query.where(accounts.c.match_key > after[0])
    found = records.every(db, Account, query)
    return window.page(found, lambda account: [names.match_key(account.name)])


def add_key(
    db: sa.Connection,
    *,
    account_id: str,
    name: str,
    secret_hash: str,
    tournament_id: str | None = None,
    director: bool = False,
    expires_at: dt.datetime | None = None,
    revoked_at: dt.datetime | None = None,
) -> Key:
    insert = sa.insert(keys).values(
        account_id=account_id,
        name=name,
        secret_hash=secret_hash,
        tournament_id=tournament_id,
        director=director,
        expires_at=expires_at,
        revoked_at=revoked_at,
    )
    key_id = db.scalar(insert.returning(keys.c.id))
    return records.one(db, Key, _KEYS.where(keys.c.id == key_id))


def get_key(db: sa.Connection, key_id: str) -> Key | None:
    return records.first(db, Key, _KEYS.where(keys.c.id == key_id))


def key_with_hash(db: sa.Connection, secret_hash: str) -> Key | None:
    return records.first(db, Key, _KEY_WITH_HASH, secret_hash=secret_hash)


def keys_of(db: sa.Connection, account_id: str, tournament_id: str | None) -> list[Key]:
    """List an account's own keys or, given a tournament, its staff's. Newest first."""
    query = _KEYS.where(keys.c.account_id == account_id, keys.c.tournament_id == tournament_id)
    return records.every(db, Key, query.order_by(keys.c.created_at.desc(), keys.c.id))


_REVOKED = sa.select(sa.func.count(keys.c.revoked_at)).where(
    records.given(keys.c.account_id, keys.c.tournament_id)
)


def count_revoked(db: sa.Connection, account_id: str, tournament_id: str) -> int:
    """Count a tournament's revoked keys."""
    where = {"account_id": account_id, "tournament_id": tournament_id}
    return db.execute(_REVOKED, where).scalar_one()


def every_key(db: sa.Connection) -> list[Key]:
    return records.every(db, Key, _KEYS.order_by(accounts.c.match_key, keys.c.created_at))


def has_keys(db: sa.Connection) -> bool:
    return db.scalar(sa.select(keys.c.id).limit(1)) is not None


def revoke_key(db: sa.Connection, key_id: str) -> None:
    db.execute(sa.update(keys).where(keys.c.id == key_id).values(revoked_at=now()))


def add_sign_in_token(
    db: sa.Connection, account_id: str, name: str | None, secret_hash: str, expires_at: dt.datetime
) -> None:
    """Store a token, and delete those that have expired."""
    db.execute(sa.delete(sign_in_tokens).where(sign_in_tokens.c.expires_at <= now()))
    token = {"account_id": account_id, "secret_hash": secret_hash, "expires_at": expires_at}
    db.execute(sa.insert(sign_in_tokens), token | {"name": name})


def use_sign_in_token(db: sa.Connection, secret_hash: str) -> SignInToken | None:
    """Delete a token, so that it works only once, and return it."""
    token = sign_in_tokens.c
    delete = sa.delete(sign_in_tokens).where(token.secret_hash == secret_hash)
    unexpired = delete.where(token.expires_at > now())
    return records.first(db, SignInToken, unexpired.returning(sign_in_tokens))
