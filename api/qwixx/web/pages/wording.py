"""How figures, dates and addresses are written. Each is a filter in the templates."""

import datetime as dt
from fractions import Fraction
from urllib.parse import urlencode

from flask import request
from jinja2 import pass_context
from jinja2.runtime import Context

from qwixx.competition.wording import decimals, figure
from qwixx.rules import LAYOUTS, RULE_SETS
from qwixx.rules.wording import counted, listed


def signed(value: Fraction | float, places: int | None = None) -> str:
    return ("+" if value > 0 else "") + figure(value, places)


def ordinal(place: int) -> str:
    last = 0 if 10 < place % 100 < 14 else place % 10
    return f"{place}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(last, 'th') }"


def day(date: dt.date) -> str:
    return f"{date.day} {date:%B %Y}"


def layout_name(layout: str) -> str:
    return LAYOUTS[layout].name if layout in LAYOUTS else "Another pad"


def rules_name(rules: str) -> str:
    return f"{RULE_SETS[rules].name} rules"


def with_query(path: str, **parameters: object) -> str:
    given = {name: value for name, value in parameters.items() if value is not None}
    return f"{path}?{urlencode(given)}" if given else path


@pass_context
def at_cursor(_: Context, cursor: str | None) -> str:
    """Return this page's address, at another place in its list.

    Without `pass_context`, Jinja would compute `none|at_cursor` once, as it compiles a template.
    """
    kept = {name: value for name, value in request.args.items() if name not in ("cursor", "around")}
    query = urlencode(kept | ({"cursor": cursor} if cursor else {}))
    return f"{request.path}?{query}" if query else request.path


FILTERS = (
    at_cursor,
    counted,
    day,
    decimals,
    figure,
    layout_name,
    listed,
    ordinal,
    rules_name,
    signed,
    with_query,
)
