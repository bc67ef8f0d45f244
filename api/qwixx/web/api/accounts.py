"""Routes for accounts and keys."""

from typing import Any

import sqlalchemy as sa

from qwixx.paging import Page
from qwixx.problems import NotFound
from qwixx.schemas import accounts as schemas
from qwixx.schemas.pages import PageQuery, page_of
from qwixx.services import access, accounts
from qwixx.services.access import Caller
from qwixx.store import accounts as stored
from qwixx.web.routing import Access, Reply, Routes

routes = Routes("Accounts", "Accounts, and the keys that act for them.", position=90)

_ISSUED = {201: Reply("The key, with its secret.", schemas.IssuedKeySchema)}
_KEYS = {200: Reply("Keys, newest first, without their secrets.", page_of(schemas.KeySchema))}


@routes(
    "GET",
    "/v1/me",
    access=Access.SCOREKEEPER,
    replies={200: Reply("The key and its account.", schemas.IdentitySchema)},
)
def get_me(db: sa.Connection, caller: Caller) -> dict[str, Any]:
    """Tell whose key this is."""
    account = accounts.account_in_reach(db, caller, None)
    return {"account": account, "key": stored.get_key(db, caller.key_id or "")}


@routes(
    "POST",
    "/v1/accounts",
    access=Access.ADMIN,
    body=schemas.NewAccountSchema,
    example={"name": "Aarhus Dice Club"},
    replies={201: Reply("The account. It has no key yet.", schemas.AccountSchema)},
    problems=[accounts.NameTaken],
    replayable=True,
)
def create_account(db: sa.Connection, caller: Caller, body: dict[str, Any]) -> stored.Account:
    """Create an account."""
    return accounts.create_account(db, caller, **body)


@routes(
    "GET",
    "/v1/accounts",
    access=Access.ADMIN,
    query=PageQuery,
    replies={200: Reply("Accounts, by name.", page_of(schemas.AccountSchema))},
)
def list_accounts(db: sa.Connection, query: dict[str, Any]) -> Page[stored.Account]:
    """List the accounts."""
    return stored.page(db, query["window"])


@routes(
    "POST",
    "/v1/keys",
    access=Access.ORGANIZER,
    body=schemas.NewKeySchema,
    example={"name": "Club laptop"},
    replies=_ISSUED,
    problems=[NotFound],
)
def create_key(db: sa.Connection, caller: Caller, body: dict[str, Any]) -> accounts.IssuedKey:
    """Create a key for an account."""
    return accounts.create_key(db, caller, **body)


@routes(
    "GET",
    "/v1/keys",
    access=Access.ORGANIZER,
    query=schemas.KeyQuery,
    replies=_KEYS,
    problems=[NotFound],
)
def list_keys(db: sa.Connection, caller: Caller, query: dict[str, Any]) -> Any:
    """List an account's keys."""
    account = accounts.account_in_reach(db, caller, query.get("account_id"))
    return query["window"].slice(stored.keys_of(db, account.id, None))


@routes(
    "DELETE",
    "/v1/keys/<id:key_id>",
    access=Access.ORGANIZER,
    replies={204: Reply("The key no longer works.")},
)
def revoke_key(db: sa.Connection, caller: Caller, key_id: str) -> None:
    """Revoke a key, an account's or a scorekeeper's."""
    accounts.revoke_key(db, caller, key_id)


@routes(
    "POST",
    "/v1/tournaments/<id:tournament_id>/keys",
    access=Access.ORGANIZER,
    body=schemas.NewScorekeeperKeySchema,
    example={"name": "Front desk"},
    replies=_ISSUED,
    problems=[access.TournamentClosed],
)
def create_scorekeeper_key(
    db: sa.Connection, caller: Caller, tournament_id: str, body: dict[str, Any]
) -> accounts.IssuedKey:
    """Create a scorekeeper's key.

    It enters results in this tournament until it expires, and can change nothing else.
    """
    return accounts.create_scorekeeper_key(db, caller, tournament_id, **body)


@routes(
    "GET",
    "/v1/tournaments/<id:tournament_id>/keys",
    access=Access.ORGANIZER,
    query=PageQuery,
    replies=_KEYS,
)
def list_scorekeeper_keys(
    db: sa.Connection, caller: Caller, tournament_id: str, query: dict[str, Any]
) -> Any:
    """List a tournament's scorekeeper keys."""
    tournament = access.to_inspect(db, caller, tournament_id)
    return query["window"].slice(stored.keys_of(db, tournament.account_id, tournament.id))


@routes(
    "POST",
    "/v1/sign-ins",
    access=Access.PUBLIC,
    body=schemas.SignInSchema,
    example={"token": "pQ4x0vLkZ8mT2bW7nR5cY1hJ6dF3sA9e"},
    replies=_ISSUED,
)
def sign_in(db: sa.Connection, body: dict[str, Any]) -> accounts.IssuedKey:
    """Trade a one-time sign-in link for a key.

    `qwixx serve` prints such a link on its first start.
    """
    return accounts.sign_in(db, **body)
