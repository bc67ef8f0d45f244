"""What the templates need to draw a result's sheets."""

from collections.abc import Sequence
from typing import Any

from qwixx.accounts.model import PUBLIC
from qwixx.database import Connection
from qwixx.judging.layouts.schemas import LayoutSchema
from qwixx.rules import LAYOUTS
from qwixx.tournaments.model import Tournament
from qwixx.tournaments.results import result_views
from qwixx.tournaments.results.model import ResultVersion
from qwixx.tournaments.results.schemas import ResultSchema


def drawing(layout: str) -> dict[str, Any] | None:
    """Describe a layout as the API does, unless it is one that the referee does not know."""
    return LayoutSchema().dump(LAYOUTS[layout]) if layout in LAYOUTS else None


def public_results(
    db: Connection, tournament: Tournament, versions: Sequence[ResultVersion]
) -> list[dict[str, Any]]:
    """Give these results as the API gives them to a caller without a key."""
    views = result_views.results(db, PUBLIC, tournament, versions)
    return list(ResultSchema().dump(views, many=True))
