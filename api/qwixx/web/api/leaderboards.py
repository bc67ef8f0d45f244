"""The route for leaderboards."""

from typing import Any

import sqlalchemy as sa

from qwixx.schemas import leaderboards as schemas
from qwixx.services import leaderboards
from qwixx.web.routing import Access, Reply, Routes

routes = Routes("Leaderboards", "Who leads across all public tournaments.", position=75)


@routes(
    "GET",
    "/v1/leaderboards/<metric>",
    access=Access.PUBLIC,
    query=schemas.LeaderboardQuery,
    path_example={"metric": "rating"},
    replies={200: Reply("The leaderboard, best first.", schemas.LeaderboardSchema)},
    problems=[leaderboards.NotRanked],
)
def get_leaderboard(
    db: sa.Connection, metric: str, query: dict[str, Any]
) -> leaderboards.Leaderboard:
    """Read a leaderboard.

    `wins`, `average-score` and `best-score` cover one layout and follow every result at once. The
    layout `other` has only `wins`. `rating` rests on places alone, so it spans all layouts whatever
    `layout` says, and it changes when a tournament closes.
    """
    return leaderboards.read(db, metric, **query)
