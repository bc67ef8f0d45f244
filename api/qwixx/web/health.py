"""Routes for load balancers and monitors."""

from qwixx.database import Connection, migrate
from qwixx.rest.routing import Access, Reply, Routes
from qwixx.rest.schemas import fields
from qwixx.rest.schemas.base import AnswerSchema

routes = Routes("Health", "For load balancers and monitors.")


class HealthSchema(AnswerSchema):
    status = fields.Choice("Any other state is a problem, with status 503.", ["ok"])


@routes(
    "GET",
    "/healthz",
    access=Access.ANYONE,
    replies={200: Reply("The server runs, and can judge.", HealthSchema)},
)
def get_health() -> dict[str, str]:
    """Tell whether the server is alive."""
    return {"status": "ok"}


@routes(
    "GET",
    "/readyz",
    access=Access.PUBLIC,
    replies={200: Reply("Results can be stored and read.", HealthSchema)},
)
def get_readiness(db: Connection) -> dict[str, str]:
    """Tell whether the database answers, and has this release's schema."""
    migrate.require_current(db)
    return {"status": "ok"}
