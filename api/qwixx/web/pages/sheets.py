"""What the templates need to draw a result's sheets."""

from collections.abc import Sequence

from qwixx.accounts.model import PUBLIC
from qwixx.database import Connection
from qwixx.judging.layouts.schemas import LayoutSchema
from qwixx.rules import LAYOUTS
from qwixx.tournaments.model import Tournament
from qwixx.tournaments.results import result_views
from qwixx.tournaments.results.model import Json, ResultVersion


def drawing(layout: str) -> Json | None:
    """What `GET /v1/layouts/{id}` answers, or nothing for a pad that the referee does not know."""
    return LayoutSchema().dump(LAYOUTS[layout]) if layout in LAYOUTS else None


def public_results(
    db: Connection, tournament: Tournament, versions: Sequence[ResultVersion]
) -> list[Json]:
    """Give these results as the API gives them to a caller without a key."""
    return result_views.results(db, PUBLIC, tournament, versions)
