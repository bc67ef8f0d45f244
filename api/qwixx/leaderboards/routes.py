"""The route for leaderboards."""

from typing import Any

from qwixx.database import Connection
from qwixx.leaderboards import schemas, service
from qwixx.leaderboards.model import Leaderboard
from qwixx.leaderboards.scopes.service import SCOPE_PROBLEMS
from qwixx.rest.routing import Access, Reply, Routes

routes = Routes("Leaderboards", "Who leads: on the whole server, or in a club, a season or a year.")


@routes(
    "GET",
    "/v1/leaderboards/<metric>",
    access=Access.PUBLIC,
    query=schemas.LeaderboardQuery,
    path_example={"metric": "rating"},
    replies={200: Reply("The leaderboard, best first.", schemas.LeaderboardSchema)},
    problems=[service.NotRanked, *SCOPE_PROBLEMS],
)
def get_leaderboard(db: Connection, metric: str, query: dict[str, Any]) -> Leaderboard:
    """Read a leaderboard.

    `wins`, `win-rate`, `average-score` and `best-score` cover one layout and follow every result at
    once. The layout `other` has only the first two. `rating` rests on places alone, so it spans all
    layouts whatever `layout` says, and it changes when a tournament closes.

    The parameters that narrow a board can be mixed. For `rating` they choose who is listed, and the
    value stays the server-wide one. A board is the same for every reader, so a private tournament
    or series is not found, even with its organizer's key.
    """
    return service.read(db, metric, **query)
