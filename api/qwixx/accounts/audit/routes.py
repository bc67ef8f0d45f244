"""The route for the log of changes that belong to no tournament."""

from typing import Any

from qwixx.accounts.audit import queries
from qwixx.accounts.audit.model import AuditEntry
from qwixx.accounts.audit.schemas import AuditEntrySchema
from qwixx.database import Connection
from qwixx.paging import Page
from qwixx.rest.routing import Access, Reply, Routes
from qwixx.rest.schemas.pagination import PageQuery, page_of

routes = Routes("Tournaments")

AUDIT_LOG = {200: Reply("Changes, newest first.", page_of(AuditEntrySchema))}


@routes("GET", "/v1/audit", access=Access.ADMIN, query=PageQuery, replies=AUDIT_LOG)
def list_audit(db: Connection, query: dict[str, Any]) -> Page[AuditEntry]:
    """Read the audit log of changes outside any tournament, as to accounts, keys and players."""
    return queries.page(db, None, query["window"])
