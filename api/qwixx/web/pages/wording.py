"""How figures, dates and addresses are written. Each is a filter in the templates."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import wraps
from typing import Any
from urllib.parse import urlencode

from flask import request
from jinja2 import pass_context
from jinja2.runtime import Context
from markupsafe import Markup, escape

from qwixx import languages
from qwixx.competition.wording import decimals, figure
from qwixx.languages import day, gettext, moment, number, ordinal, translate
from qwixx.players.model import ERASED_NAME
from qwixx.rules import LAYOUTS
from qwixx.web.pages import language_choice


def signed(value: Fraction | float, places: int | None = None) -> str:
    return ("+" if value > 0 else "") + figure(value, places)


def layout_name(layout: str) -> str:
    return translate(LAYOUTS[layout].name) if layout in LAYOUTS else gettext("Another pad")


def player_name(name: str) -> str:
    """Return a name as it was typed, or translate the one that stands for an erased player."""
    return translate(name) if name == ERASED_NAME else name


def listed(items: Iterable[object]) -> Markup:
    """Join text and markup into a list, as in "Ana, Ben and Cleo"."""
    return Markup(languages.listed(map(escape, items)))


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
    day,
    decimals,
    figure,
    layout_name,
    listed,
    moment,
    number,
    ordinal,
    player_name,
    signed,
    translate,
    with_query,
)
