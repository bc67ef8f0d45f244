"""The route that tells what is unfinished, before the organizer takes a step."""

from typing import Any

from qwixx.accounts.model import Caller
from qwixx.database import Connection
from qwixx.rest.routing import Access, Reply, Routes
from qwixx.tournaments import access
from qwixx.tournaments.cuts import service as cuts
from qwixx.tournaments.rounds import service as rounds
from qwixx.tournaments.unfinished import schemas, service
from qwixx.tournaments.unfinished.model import UnfinishedWarning

routes = Routes("Warnings", "What is unfinished before seating, cutting or closing.")


@routes(
    "GET",
    "/v1/tournaments/<id:tournament_id>/warnings",
    access=Access.DIRECTOR,
    query=schemas.UnfinishedQuery,
    replies={200: Reply("The warnings, if any.", schemas.UnfinishedSchema)},
)
def get_warnings(
    db: Connection, caller: Caller, tournament_id: str, query: dict[str, Any]
) -> dict[str, list[UnfinishedWarning]]:
    """Read the warnings that a step would answer with, so as to ask before taking it."""
    tournament = access.read_as_owner(db, caller, tournament_id)
    if query["before"] == "closing":
        return {"warnings": service.before_closing(db, caller, tournament)}
    round_ = rounds.existing(
        tournament, query.get("round") or cuts.usual_last_round(db, tournament)
    )
    find = service.before_seating if query["before"] == "seating" else service.before_cutting
    return {"warnings": find(db, caller, tournament, round_)}
