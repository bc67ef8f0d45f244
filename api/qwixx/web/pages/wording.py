"""How figures, dates and addresses are written. Each is a filter in the templates."""

from collections.abc import Callable
from fractions import Fraction
from functools import wraps
from typing import Any
from urllib.parse import urlencode

from flask import request
from jinja2 import pass_context
from jinja2.runtime import Context

from qwixx.competition.wording import decimals, figure
from qwixx.languages import day, gettext, listed, moment, number, ordinal, translate
from qwixx.rules import LAYOUTS, RULE_SETS
from qwixx.rules.wording import counted
from qwixx.web.pages import language_choice


def signed(value: Fraction | float, places: int | None = None) -> str:
    return ("+" if value > 0 else "") + figure(value, places)


def layout_name(layout: str) -> str:
    return translate(LAYOUTS[layout].name) if layout in LAYOUTS else gettext("Another pad")


def rules_name(rules: str) -> str:
    return f"{RULE_SETS[rules].name} rules"


def with_query(path: str, **parameters: object) -> str:
    """Return an address. Another view of this same page keeps its `?lang=`."""
    if path == request.path:
        parameters[language_choice.PARAMETER] = request.args.get(language_choice.PARAMETER)
    given = {name: value for name, value in parameters.items() if value is not None}
    return f"{path}?{urlencode(given)}" if given else path


def at_cursor(cursor: str | None) -> str:
    """Return this page's address, at another place in its list."""
    kept = {name: value for name, value in request.args.items() if name not in ("cursor", "around")}
    query = urlencode(kept | ({"cursor": cursor} if cursor else {}))
    return f"{request.path}?{query}" if query else request.path


def at_each_use(filter_: Callable[..., object]) -> Callable[..., object]:
    """Keep Jinja from computing `1000|figure` just once, in its first reader's language."""

    @pass_context
    @wraps(filter_)
    def apply(_: Context, /, *arguments: Any, **options: Any) -> object:
        return filter_(*arguments, **options)

    return apply


FILTERS = (
    at_cursor,
    counted,
    day,
    decimals,
    figure,
    layout_name,
    listed,
    moment,
    number,
    ordinal,
    rules_name,
    signed,
    translate,
    with_query,
)
