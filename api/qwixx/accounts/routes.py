"""Routes for accounts and keys."""

from typing import Any

from qwixx.accounts import queries, schemas, service
from qwixx.accounts.model import Account, Caller, IssuedKey, IssuedSignInToken, Key, KeyAndAccount
from qwixx.database import Connection
from qwixx.paging import Page, Window
from qwixx.problems import NotFound
from qwixx.rest.routing import Access, Reply, Routes
from qwixx.rest.schemas.pagination import PageQuery, page_of

routes = Routes("Accounts", "Accounts, and the keys that act for them.")

ISSUED_KEY = {201: Reply("The key, with its secret.", schemas.IssuedKeySchema)}
KEY_LIST = {200: Reply("Keys, newest first, without their secrets.", page_of(schemas.KeySchema))}


@routes(
    "GET",
    "/v1/me",
    access=Access.SCOREKEEPER,
    replies={200: Reply("The key and its account.", schemas.IdentitySchema)},
)
def get_me(db: Connection, caller: Caller) -> KeyAndAccount:
    """Tell whose key this is."""
    return service.identify(db, caller)


@routes(
    "POST",
    "/v1/accounts",
    access=Access.ADMIN,
    body=schemas.NewAccountSchema,
    example={"name": "Aarhus Dice Club"},
    replies={201: Reply("The account. It has no key yet.", schemas.AccountSchema)},
    problems=[service.NameTaken],
    replayable=True,
)
def create_account(db: Connection, caller: Caller, body: dict[str, Any]) -> Account:
    """Create an account."""
    return service.create_account(db, caller, **body)


@routes(
    "GET",
    "/v1/accounts",
    access=Access.ADMIN,
    query=PageQuery,
    replies={200: Reply("Accounts, by name.", page_of(schemas.AccountSchema))},
)
def list_accounts(db: Connection, query: dict[str, Any]) -> Page[Account]:
    """List the accounts."""
    return queries.page(db, query["window"])


@routes(
    "POST",
    "/v1/keys",
    access=Access.ORGANIZER,
    body=schemas.NewKeySchema,
    example={"name": "Club laptop"},
    replies=ISSUED_KEY,
    problems=[NotFound],
)
def create_key(db: Connection, caller: Caller, body: dict[str, Any]) -> IssuedKey:
    """Create a key for an account."""
    return service.create_key(db, caller, **body)


@routes(
    "GET",
    "/v1/keys",
    access=Access.ORGANIZER,
    query=schemas.KeyQuery,
    replies=KEY_LIST,
    problems=[NotFound],
)
def list_keys(db: Connection, caller: Caller, query: dict[str, Any]) -> Page[Key]:
    """List an account's keys."""
    account = service.managed_account(db, caller, query.get("account_id"))
    window: Window = query["window"]
    return window.slice(queries.keys_of(db, account.id, None))


@routes(
    "DELETE",
    "/v1/keys/<id:key_id>",
    access=Access.DIRECTOR,
    replies={204: Reply("The key no longer works.")},
)
def revoke_key(db: Connection, caller: Caller, key_id: str) -> None:
    """Revoke a key.

    A director can revoke only the keys of their tournament.
    """
    service.revoke_key(db, caller, key_id)


@routes(
    "POST",
    "/v1/sign-in-links",
    access=Access.ORGANIZER,
    body=schemas.NewSignInLinkSchema,
    example={"name": "Maria"},
    replies={201: Reply("The link's secret.", schemas.SignInLinkSchema)},
)
def create_sign_in_link(db: Connection, caller: Caller, body: dict[str, Any]) -> IssuedSignInToken:
    """Create a link that signs one person in to your account.

    It works once, within 24 hours. A key that expires cannot make one.
    """
    return service.create_sign_in_token(db, caller, body["name"])


@routes(
    "POST",
    "/v1/sign-ins",
    access=Access.PUBLIC,
    body=schemas.SignInSchema,
    example={"token": "pQ4x0vLkZ8mT2bW7nR5cY1hJ6dF3sA9e"},
    replies=ISSUED_KEY,
)
def sign_in(db: Connection, body: dict[str, Any]) -> IssuedKey:
    """Trade a one-time sign-in link for a key.

    `qwixx serve` prints such a link on its first start.
    """
    return service.sign_in(db, **body)
