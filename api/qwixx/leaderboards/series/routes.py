"""Routes for series."""

from typing import Any

from qwixx.accounts.model import Caller
from qwixx.database import Connection
from qwixx.leaderboards.series import schemas, service
from qwixx.leaderboards.series.model import SeriesRow, SeriesSettings, SeriesView
from qwixx.paging import Page
from qwixx.patches import Patch
from qwixx.problems import LimitReached
from qwixx.rest.routing import Access, Answer, Reply, Routes
from qwixx.rest.schemas.pagination import PageQuery, page_of

routes = Routes("Series", "Seasons of tournaments, with points by final rank.")

_ONE = "/v1/series/<id:series_id>"
_SERIES = {200: Reply("The series.", schemas.SeriesSchema)}


@routes(
    "POST",
    "/v1/series",
    access=Access.ORGANIZER,
    body=schemas.NewSeriesSchema,
    example={"name": "Winter League", "points": [10, 6, 4, 2, 1], "best": 5},
    replies={201: Reply("The series.", schemas.SeriesSchema, ["Location"])},
    replayable=True,
)
def create_series(db: Connection, caller: Caller, body: dict[str, Any]) -> Answer:
    """Create a series."""
    created = service.create(db, caller, SeriesSettings(**body))
    return Answer(created, headers={"Location": f"/v1/series/{created.id}"})


@routes(
    "GET",
    "/v1/series",
    access=Access.PUBLIC,
    query=schemas.SeriesQuery,
    replies={200: Reply("Series, newest first.", page_of(schemas.SeriesSchema))},
)
def list_series(db: Connection, caller: Caller, query: dict[str, Any]) -> Page[SeriesView]:
    """List the public series, or your own."""
    return service.page(db, caller, **query)


@routes("GET", _ONE, access=Access.PUBLIC, replies=_SERIES)
def get_series(db: Connection, caller: Caller, series_id: str) -> SeriesView:
    """Read a series."""
    return service.read(db, caller, series_id)


@routes(
    "PATCH",
    _ONE,
    access=Access.ORGANIZER,
    body=schemas.SeriesChangeSchema,
    example={"best": 4},
    replies=_SERIES,
    problems=[LimitReached],
)
def change_series(
    db: Connection, caller: Caller, series_id: str, body: dict[str, Any]
) -> SeriesView:
    """Change a series' settings or its tournaments."""
    return service.change(db, caller, series_id, Patch(body))


@routes("DELETE", _ONE, access=Access.ORGANIZER, replies={204: Reply("The series is gone.")})
def delete_series(db: Connection, caller: Caller, series_id: str) -> None:
    """Delete a series.

    It cannot be undone. Its tournaments stay, and so do the qualifiers who are entered in a final.
    """
    service.delete(db, caller, series_id)


@routes(
    "GET",
    f"{_ONE}/standings",
    access=Access.PUBLIC,
    query=PageQuery,
    replies={200: Reply("The standings, best first.", page_of(schemas.SeriesStandingSchema))},
)
def get_series_standings(
    db: Connection, caller: Caller, series_id: str, query: dict[str, Any]
) -> Page[SeriesRow]:
    """Read a series' standings.

    Only closed tournaments count and, except for its organizer and theirs, only those with public
    scores.
    """
    return service.standings(db, caller, series_id, query["window"])
