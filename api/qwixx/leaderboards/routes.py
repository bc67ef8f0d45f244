"""The route for leaderboards."""

from typing import Any

from qwixx.database import Connection
from qwixx.leaderboards import schemas, service
from qwixx.leaderboards.model import Leaderboard
from qwixx.rest.routing import Access, Reply, Routes

routes = Routes("Leaderboards", "Who leads across all public tournaments.")


@routes(
    "GET",
    "/v1/leaderboards/<metric>",
    access=Access.PUBLIC,
    query=schemas.LeaderboardQuery,
    path_example={"metric": "rating"},
    replies={200: Reply("The leaderboard, best first.", schemas.LeaderboardSchema)},
    problems=[service.NotRanked],
)
def get_leaderboard(db: Connection, metric: str, query: dict[str, Any]) -> Leaderboard:
    """Read a leaderboard.

    `wins`, `average-score` and `best-score` cover one layout and follow every result at once. The
    layout `other` has only `wins`. `rating` rests on places alone, so it spans all layouts whatever
    `layout` says, and it changes when a tournament closes.
    """
    return service.read(db, metric, **query)
