"""Routes that discard and recover a tournament."""

from typing import Any

from qwixx.accounts.audit.schemas import ReasonQuery
from qwixx.accounts.model import Caller
from qwixx.database import Connection
from qwixx.rest.routing import Access, Reply, Routes
from qwixx.tournaments.discarding import service
from qwixx.tournaments.model import Tournament
from qwixx.tournaments.schemas import TournamentSchema

routes = Routes("Tournaments")

_ONE = "/v1/tournaments/<id:tournament_id>"
_TOURNAMENT = {200: Reply("The tournament.", TournamentSchema)}


@routes("DELETE", _ONE, access=Access.ORGANIZER, query=ReasonQuery, replies=_TOURNAMENT)
def discard_tournament(
    db: Connection, caller: Caller, tournament_id: str, query: dict[str, Any]
) -> Tournament:
    """Discard a tournament.

    It leaves every list, leaderboard, rating, series and player's page, and takes no changes. Only
    its organizer and admins can still read it, and recover it.
    """
    return service.discard(db, caller, tournament_id, query["reason"])


@routes("POST", f"{_ONE}/recover", access=Access.ORGANIZER, replies=_TOURNAMENT)
def recover_tournament(db: Connection, caller: Caller, tournament_id: str) -> Tournament:
    """Recover a discarded tournament.

    It comes back whole: with its results, its keys and its place in any series.
    """
    return service.recover(db, caller, tournament_id)
