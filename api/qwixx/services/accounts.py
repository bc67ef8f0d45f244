"""Accounts, and the keys that act for them."""

import datetime as dt
import hashlib
import secrets
from dataclasses import dataclass
from typing import Any
from zoneinfo import ZoneInfo

import sqlalchemy as sa

from qwixx import limits
from qwixx.problems import Forbidden, InvalidRequest, NotFound, Problem, Unauthorized
from qwixx.services import access
from qwixx.services.access import Caller
from qwixx.store import accounts
from qwixx.store.accounts import Account, Key
from qwixx.store.tables.base import now

SCOREKEEPER_KEY_LIFE = dt.timedelta(hours=48)
SIGN_IN_TOKEN_LIFE = dt.timedelta(hours=24)


class NameTaken(Problem):
    """Another account has this name."""

    status, code = 409, "name_taken"


@dataclass(frozen=True, slots=True)
class IssuedKey:
    """The only time that the secret is known."""

    key: Key
    secret: str


def authenticate(db: sa.Connection, secret: str) -> Caller:
    key = accounts.key_with_hash(db, _hash(secret))
    if key is None:
        raise Unauthorized("This key is not known here.")
    if key.revoked_at:
        raise Unauthorized("This key was revoked.")
    if key.expires_at and key.expires_at <= now():
        raise Unauthorized("This key has expired.")
    return Caller(key.role, key.account_id, key.id, key.tournament_id)


def create_account(db: sa.Connection, caller: Caller, name: str, role: str) -> Account:
    account = accounts.add(db, name, role)
    if account is None:
        raise NameTaken(f"There is an account named {name} already.")
    _log_creation(db, caller, account)
    return account


def local_caller(db: sa.Connection, name: str, role: str) -> Caller:
    """Act for an account from the command line, making it if the name is new."""
    if created := accounts.add(db, name, role):
        _log_creation(db, Caller(role, created.id), created)
    account = created or accounts.named(db, name)
    if account is None or account.role != role:
        raise NameTaken(f"There is an account named {name} already, and it is not an {role}'s.")
    return Caller(role, account.id)


def _log_creation(db: sa.Connection, caller: Caller, account: Account) -> None:
    access.log(db, caller, None, "account_created", account_id=account.id, role=account.role)


def account_in_reach(db: sa.Connection, caller: Caller, account_id: str | None) -> Account:
    """The account with this id, or without one the caller's own."""
    if account_id and not caller.acts_for(account_id):
        raise Forbidden("Only an admin may do this for another account.")
    account = accounts.get(db, account_id or caller.account_id or "")
    if account is None:
        raise NotFound(f"There is no account {account_id}.")
    return account


def create_key(
    db: sa.Connection,
    caller: Caller,
    name: str,
    account_id: str | None = None,
    expires_at: dt.datetime | None = None,
) -> IssuedKey:
    account = account_in_reach(db, caller, account_id)
    return _issue(db, caller, account_id=account.id, name=name, expires_at=expires_at)


def create_scorekeeper_key(
    db: sa.Connection,
    caller: Caller,
    tournament_id: str,
    name: str,
    expires_at: dt.datetime | None = None,
) -> IssuedKey:
    tournament = access.to_change(db, caller, tournament_id)
    # Keys are often made days ahead, and then have to last through the tournament's day.
    day = dt.datetime.combine(tournament.date, dt.time(), ZoneInfo(tournament.time_zone))
    latest = now() + dt.timedelta(days=limits.SCOREKEEPER_KEY_DAYS)
    if expires_at is None:
        start = min(max(now(), day), latest - SCOREKEEPER_KEY_LIFE)
        expires_at = start.astimezone(dt.UTC) + SCOREKEEPER_KEY_LIFE
    if expires_at > latest:
        raise InvalidRequest.at(
            "/expires_at", f"Must be within {limits.SCOREKEEPER_KEY_DAYS} days from now."
        )
    reach = {"account_id": tournament.account_id, "tournament_id": tournament.id}
    return _issue(db, caller, name=name, expires_at=expires_at, **reach)


def revoke_key(db: sa.Connection, caller: Caller, key_id: str) -> None:
    key = accounts.get_key(db, key_id)
    if key is None:
        raise NotFound(f"There is no key {key_id}.")
    account_in_reach(db, caller, key.account_id)
    if key.revoked_at is None:
        accounts.revoke_key(db, key.id)
        access.log(db, caller, key.tournament_id, "key_revoked", key_id=key.id)


def create_sign_in_token(db: sa.Connection, caller: Caller) -> str:
    """A secret that can be traded, once, for a key to the caller's account."""
    token = secrets.token_urlsafe(24)
    accounts.add_sign_in_token(
        db,
        secret_hash=_hash(token),
        account_id=caller.account_id,
        expires_at=now() + SIGN_IN_TOKEN_LIFE,
    )
    return token


def sign_in(db: sa.Connection, token: str, name: str) -> IssuedKey:
    account = accounts.get(db, accounts.use_sign_in_token(db, _hash(token)) or "")
    if account is None:
        raise Unauthorized("This sign-in link was used already, or has expired.")
    return create_key(db, Caller(account.role, account.id), name)


def _issue(db: sa.Connection, caller: Caller, **values: Any) -> IssuedKey:
    if values["expires_at"] and values["expires_at"] <= now():
        raise InvalidRequest.at("/expires_at", "Must be in the future.")
    # Or whoever is lent a key for a day could make one that lasts.
    maker = accounts.get_key(db, caller.key_id) if caller.key_id else None
    if maker and maker.expires_at:
        values["expires_at"] = min(maker.expires_at, values["expires_at"] or maker.expires_at)
    secret = f"qwx_{secrets.token_hex(24)}"
    key = accounts.add_key(db, secret_hash=_hash(secret), **values)
    access.log(db, caller, key.tournament_id, "key_created", key_id=key.id, role=key.role)
    return IssuedKey(key, secret)


def _hash(secret: str) -> str:
    # Secrets are long and random, so a slow password hash would add nothing.
    return hashlib.sha256(secret.encode()).hexdigest()
