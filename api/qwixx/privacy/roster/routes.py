"""Routes for an organizer's roster and their account's log."""

from typing import Any

from qwixx.accounts.model import Caller
from qwixx.database import Connection
from qwixx.paging import Page
from qwixx.privacy.roster import schemas, service
from qwixx.privacy.roster.model import AccountLogEntry, RosterRow
from qwixx.rest.routing import Access, Reply, Routes
from qwixx.rest.schemas.pagination import PageQuery, page_of

routes = Routes("Players")


@routes(
    "GET",
    "/v1/roster",
    access=Access.ORGANIZER,
    query=schemas.RosterQuery,
    replies={200: Reply("Players, by name.", page_of(schemas.RosterRowSchema))},
)
def list_roster(db: Connection, caller: Caller, query: dict[str, Any]) -> Page[RosterRow]:
    """List the players whom you may enter, with their last events and games."""
    text, name = query.get("q", ""), query.get("name")
    return service.page(db, caller, query["window"], text=text, name=name)


@routes(
    "GET",
    "/v1/me/audit",
    access=Access.ORGANIZER,
    query=PageQuery,
    replies={200: Reply("Changes, newest first.", page_of(schemas.AccountLogEntrySchema))},
)
def list_own_audit(db: Connection, caller: Caller, query: dict[str, Any]) -> Page[AccountLogEntry]:
    """Read the audit log of your account and your players.

    It has the changes outside any tournament that you made, and those that an admin made to your
    account, keys or players.
    """
    return service.account_log(db, caller, query["window"])
