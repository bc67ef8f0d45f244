"""The route for an organizer's public side."""

from qwixx.database import Connection
from qwixx.leaderboards.organizers import schemas, service
from qwixx.leaderboards.organizers.model import Organizer
from qwixx.rest.routing import Access, Reply, Routes

routes = Routes("Leaderboards")


@routes(
    "GET",
    "/v1/organizers/<id:account_id>",
    access=Access.PUBLIC,
    replies={200: Reply("The organizer.", schemas.OrganizerSchema)},
)
def get_organizer(db: Connection, account_id: str) -> Organizer:
    """Read an organizer who has a public tournament or series.

    Their tournaments and leaderboards are found with `account_id`.
    """
    return service.read(db, account_id)
