"""Accounts, and the keys that act for them."""

import datetime as dt
import hashlib
import secrets

from qwixx.accounts import queries
from qwixx.accounts.audit import service as audit
from qwixx.accounts.model import (
    PUBLIC,
    Account,
    Caller,
    IssuedKey,
    IssuedSignInToken,
    KeyAndAccount,
)
from qwixx.database import Connection
from qwixx.database.tables.base import now
from qwixx.languages import gettext
from qwixx.problems import Forbidden, InvalidRequest, NotFound, Problem, Unauthorized

SIGN_IN_TOKEN_LIFE = dt.timedelta(hours=24)


class NameTaken(Problem):
    """Another account has this name."""

    status, code = 409, "name_taken"


def authenticate(db: Connection, secret: str | None) -> Caller:
    """Find the caller that a key stands for. Without a key, that is the public."""
    if secret is None:
        return PUBLIC
    key = queries.key_with_hash(db, hash_of(secret))
    if key is None:
        raise Unauthorized(gettext("This key is not known here."))
    if key.revoked_at:
        raise Unauthorized(gettext("This key was revoked."))
    if key.expires_at and key.expires_at <= now():
        raise Unauthorized(gettext("This key has expired."))
    return Caller(key.role, key.account_id, key.id, key.tournament_id)


def create_account(db: Connection, caller: Caller, name: str, role: str) -> Account:
    account = queries.add(db, name, role)
    if account is None:
        raise NameTaken(gettext("There is an account named %(name)s already.", name=name))
    _record_creation(db, caller, account)
    return account


def local_caller(db: Connection, name: str, role: str) -> Caller:
    """Act for an account from the command line, making it if the name is new."""
    if created := queries.add(db, name, role):
        _record_creation(db, Caller(role, created.id), created)
    account = created or queries.named(db, name)
    if account is None or account.role != role:
        raise NameTaken(f"There is an account named {name} already, and it is not an {role}'s.")
    return Caller(role, account.id)


def identify(db: Connection, caller: Caller) -> KeyAndAccount:
    key = queries.get_key(db, caller.key_id) if caller.key_id else None
    return KeyAndAccount(managed_account(db, caller, None), key)


def managed_account(db: Connection, caller: Caller, account_id: str | None) -> Account:
    """Find an account that the caller acts for: the one with this id, or else their own."""
    if account_id and not caller.acts_for(account_id):
        raise Forbidden(gettext("Only an admin may do this for another account."))
    account = queries.get(db, account_id or caller.account_id or "")
    if account is None:
        raise NotFound(gettext("There is no account %(id)s.", id=account_id))
    return account


def create_key(
    db: Connection,
    caller: Caller,
    name: str,
    account_id: str | None = None,
    expires_at: dt.datetime | None = None,
) -> IssuedKey:
    account = managed_account(db, caller, account_id)
    return issue_key(db, caller, account_id=account.id, name=name, expires_at=expires_at)


def issue_key(
    db: Connection,
    caller: Caller,
    *,
    account_id: str,
    name: str,
    expires_at: dt.datetime | None,
    tournament_id: str | None = None,
    director: bool = False,
) -> IssuedKey:
    """Make a key for an account or, given one of its tournaments, for a scorekeeper or director.

    It expires no later than the caller's own key. Otherwise, someone who is lent a key for a day
    could make one that lasts.
    """
    if expires_at and expires_at <= now():
        raise InvalidRequest.at("expires_at", gettext("Must be in the future."))
    maker = queries.get_key(db, caller.key_id) if caller.key_id else None
    if maker and maker.expires_at:
        expires_at = min(maker.expires_at, expires_at or maker.expires_at)
    secret = f"qwx_{secrets.token_hex(24)}"
    key = queries.add_key(
        db,
        account_id=account_id,
        name=name,
        secret_hash=hash_of(secret),
        tournament_id=tournament_id,
        director=director,
        expires_at=expires_at,
    )
    audit.record(db, caller, key.tournament_id, "key_created", key_id=key.id, role=key.role)
    return IssuedKey(key, secret)


def revoke_key(db: Connection, caller: Caller, key_id: str) -> None:
    key = queries.get_key(db, key_id)
    if key is None:
        raise NotFound(gettext("There is no key %(id)s.", id=key_id))
    if (caller.role, caller.tournament_id) != ("director", key.tournament_id):
        managed_account(db, caller, key.account_id)
    if key.revoked_at is None:
        queries.revoke_key(db, key.id)
        audit.record(db, caller, key.tournament_id, "key_revoked", key_id=key.id)


def create_sign_in_token(
    db: Connection, caller: Caller, name: str | None = None
) -> IssuedSignInToken:
    """Make a secret that can be traded, once, for a lasting key to the caller's account.

    `name` is the person whom it is for, and becomes the key's name.
    """
    own = identify(db, caller)
    if own.key and own.key.expires_at:
        raise Forbidden(
            gettext("A key that expires cannot make a sign-in link, whose key would last.")
        )
    issued = IssuedSignInToken(secrets.token_urlsafe(24), now() + SIGN_IN_TOKEN_LIFE)
    queries.add_sign_in_token(db, own.account.id, name, hash_of(issued.secret), issued.expires_at)
    audit.record(db, caller, None, "sign_in_link_created")
    return issued


def sign_in(db: Connection, token: str, name: str) -> IssuedKey:
    """Trade a sign-in token for a new key, which has this name unless the link gave one."""
    used = queries.use_sign_in_token(db, hash_of(token))
    account = queries.get(db, used.account_id) if used else None
    if used is None or account is None:
        raise Unauthorized(gettext("This sign-in link was used already, or has expired."))
    return create_key(db, Caller(account.role, account.id), used.name or name)


def _record_creation(db: Connection, caller: Caller, account: Account) -> None:
    audit.record(db, caller, None, "account_created", account_id=account.id, role=account.role)


def hash_of(secret: str) -> str:
    """Hash a secret for storing. Secrets are long and random, so a slow hash would add nothing."""
    return hashlib.sha256(secret.encode()).hexdigest()
