"""A leaderboard as the pages show it: without provisional ratings, where there are others."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from qwixx.database import Connection
from qwixx.leaderboards import service as leaderboards
from qwixx.leaderboards.model import Leaderboard
from qwixx.leaderboards.scopes.model import EVERYONE, Selection
from qwixx.paging import Window
from qwixx.tournaments.leaderboard_updates.metrics import RATING


class ShownBoard(NamedTuple):
    board: Leaderboard
    hides_provisional: bool


def read(
    db: Connection,
    metric_id: str,
    window: Window,
    *,
    layout: str = "classic",
    selection: Selection = EVERYONE,
    around: str | None = None,
    as_asked: bool = False,
) -> ShownBoard:
    """Read a board. A reader who looks for a player, or has chosen `as_asked`, gets just that."""
    page = partial(leaderboards.read, db, metric_id, layout=layout, around=around, window=window)
    is_rating = metric_id == RATING.id
    if is_rating and not (as_asked or around):
        established = page(selection=replace(selection, with_provisional=False))
        if established.items:
            return ShownBoard(established, hides_provisional=True)
    return ShownBoard(page(selection=selection), is_rating and not selection.with_provisional)
