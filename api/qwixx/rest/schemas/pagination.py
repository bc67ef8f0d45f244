"""The query and the answer of every list."""

from functools import cache
from typing import Any

from marshmallow import post_load

from qwixx import limits
from qwixx.paging import Window
from qwixx.rest.schemas import fields
from qwixx.rest.schemas.base import AnswerSchema, QuerySchema


class PageQuery(QuerySchema):
    """Loads `limit` and `cursor` as one `window`."""

    limit = fields.QueryInteger(
        "The most items on the page.", 100, within=(1, limits.PAGE_SIZE), load_default=100
    )
    cursor = fields.Text("The `next` of the page before.")

    @post_load
    def _window(self, query: dict[str, Any], **_: Any) -> dict[str, Any]:
        window = Window(query.pop("limit"), query.pop("cursor", None))
        return {**query, "window": window}


class PageSchema(AnswerSchema):
    next = fields.Text("The cursor of the next page, or null on the last.", allow_none=True)


@cache
def page_of(item: type[AnswerSchema]) -> type[AnswerSchema]:
    name = item.__name__.removesuffix("Schema") + "PageSchema"
    return type(name, (PageSchema,), {"items": fields.List(fields.Nested(item))})
