"""The options of downloads."""

import datetime as dt
from typing import Any

from marshmallow import post_load

from qwixx import limits
from qwixx.leaderboards.schemas import DaysQuery
from qwixx.rest.schemas import fields
from qwixx.rest.schemas.base import QuerySchema
from qwixx.tournaments.standings.schemas import category_field

_ROUNDS = (1, limits.ROUNDS)


class CsvQuery(QuerySchema):
    delimiter = fields.Choice(
        "`semicolon` also writes decimal commas, as a German, Dutch or Danish Excel expects.",
        ("comma", "semicolon"),
    )


def with_delimiter(query: type[QuerySchema] | None) -> type[QuerySchema]:
    """Add CSV's own option to those of a download, if it has any."""
    return type(f"Csv{query.__name__}", (CsvQuery, query), {}) if query else CsvQuery


class StandingsFileQuery(QuerySchema):
    category = category_field()
    after_round = fields.QueryInteger("As they stood after this round.", within=_ROUNDS)


class RoundFileQuery(QuerySchema):
    round = fields.QueryInteger("For this round alone.", within=_ROUNDS)


class ResultsFileQuery(DaysQuery, RoundFileQuery):
    @post_load
    def _span(self, query: dict[str, Any], **_: Any) -> dict[str, Any]:
        days = (query.get("first_day", dt.date.min), query.get("last_day", dt.date.max))
        return {"round_": query.get("round"), "days": days}
