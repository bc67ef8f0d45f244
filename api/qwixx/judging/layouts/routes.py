"""Routes that describe the layouts and the rule sets."""

from typing import Any

from qwixx.judging.layouts.schemas import LayoutSchema, RuleSetSchema
from qwixx.languages import gettext
from qwixx.problems import NotFound
from qwixx.rest.routing import Access, Reply, Routes
from qwixx.rest.schemas.pagination import PageQuery, page_of
from qwixx.rules import LAYOUTS, RULE_SETS, Layout

routes = Routes("Layouts", "The layouts and rule sets that the referee knows.")


@routes(
    "GET",
    "/v1/layouts",
    access=Access.ANYONE,
    query=PageQuery,
    replies={200: Reply("The layouts, the default first.", page_of(LayoutSchema))},
)
def list_layouts(query: dict[str, Any]) -> Any:
    """List the layouts."""
    return query["window"].slice(list(LAYOUTS.values()))


@routes(
    "GET",
    "/v1/layouts/<layout_id>",
    access=Access.ANYONE,
    path_example={"layout_id": "classic"},
    replies={200: Reply("The layout.", LayoutSchema)},
)
def get_layout(layout_id: str) -> Layout:
    """Describe a layout.

    The answer is enough to draw a sheet of any layout, and to score its rows.
    """
    if layout_id not in LAYOUTS:
        known = ", ".join(LAYOUTS)
        raise NotFound(gettext("There is no such layout. The layouts are: %(ids)s.", ids=known))
    return LAYOUTS[layout_id]


@routes(
    "GET",
    "/v1/rules",
    access=Access.ANYONE,
    query=PageQuery,
    replies={200: Reply("The rule sets, the default first.", page_of(RuleSetSchema))},
)
def list_rule_sets(query: dict[str, Any]) -> Any:
    """List the rule sets."""
    return query["window"].slice(list(RULE_SETS.values()))
