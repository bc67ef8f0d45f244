"""Routes for seating."""

from typing import Any

from qwixx.accounts.model import Caller
from qwixx.database import Connection
from qwixx.database.connections import Database
from qwixx.rest.routing import Access, Answer, Reply, Routes
from qwixx.tournaments import access
from qwixx.tournaments.rounds import service as rounds
from qwixx.tournaments.seating import planning, queries, schemas, service
from qwixx.tournaments.seating.model import SeatingRequest, SeatingView

routes = Routes("Seating", "Who sits where. A casual event can do without.")

_SEATING = "/v1/tournaments/<id:tournament_id>/rounds/<int:round>/seating"
_KEEP_APART = "/v1/tournaments/<id:tournament_id>/keep-apart"
_SEATED = {200: Reply("The seating.", schemas.SeatingSchema)}
_PAIRS = {200: Reply("The pairs.", schemas.KeepApartSchema)}
_REFUSALS = [access.TournamentClosed, rounds.RoundHasResults]
_TWO = ["p_7f2a9c04e1b85d36a0c4", "p_c3e6081b5a97f4d2e810"]


def _propose(
    database: Database, caller: Caller, tournament_id: str, round: int, body: SeatingRequest
) -> service.Proposal:
    return service.propose(database.reading, caller, tournament_id, round, body)


@routes(
    "POST",
    _SEATING,
    access=Access.DIRECTOR,
    body=schemas.NewSeatingSchema,
    example={"method": "avoid-repeats"},
    replies={201: Reply("The seating.", schemas.SeatingSchema, ["Location"])},
    problems=[*_REFUSALS, service.AlreadySeated, planning.TooFewPlayers],
    prepare=_propose,
    lengthy=True,
    replayable=True,
    costly=True,
)
def seat_round(
    db: Connection, caller: Caller, tournament_id: str, round: int, prepared: service.Proposal
) -> Answer:
    """Seat a round.

    It need not wait for earlier results: players who are seated together count as having met.
    From then on, the round takes only results with its tables' players.
    """
    seating = service.seat(db, caller, tournament_id, prepared)
    address = f"/v1/tournaments/{tournament_id}/rounds/{round}/seating"
    return Answer(seating, headers={"Location": address})


@routes("GET", _SEATING, access=Access.PUBLIC, replies=_SEATED)
def get_seating(db: Connection, caller: Caller, tournament_id: str, round: int) -> SeatingView:
    """Read a round's seating."""
    return service.read(db, caller, access.read(db, caller, tournament_id), round)


@routes(
    "DELETE",
    _SEATING,
    access=Access.DIRECTOR,
    replies={204: Reply("The round is no longer seated.")},
    problems=_REFUSALS,
)
def unseat_round(db: Connection, caller: Caller, tournament_id: str, round: int) -> None:
    """Remove the seating of a round that has no results."""
    service.unseat(db, caller, tournament_id, round)


@routes(
    "POST",
    f"{_SEATING}/swaps",
    access=Access.DIRECTOR,
    body=schemas.SwapSchema,
    example={"player_ids": _TWO},
    replies=_SEATED,
    problems=_REFUSALS,
    replayable=True,
)
def swap_players(
    db: Connection, caller: Caller, tournament_id: str, round: int, body: dict[str, Any]
) -> SeatingView:
    """Swap two players' seats."""
    tournament = service.swap(db, caller, tournament_id, round, body["player_ids"])
    return service.read(db, caller, tournament, round)


@routes("GET", _KEEP_APART, access=Access.DIRECTOR, replies=_PAIRS)
def get_keep_apart(
    db: Connection, caller: Caller, tournament_id: str
) -> dict[str, list[tuple[str, str]]]:
    """Read the pairs to keep apart."""
    return {"pairs": queries.pairs_apart(db, access.read_as_owner(db, caller, tournament_id).id)}


@routes(
    "PUT",
    _KEEP_APART,
    access=Access.DIRECTOR,
    body=schemas.NewKeepApartSchema,
    example={"pairs": [_TWO]},
    replies=_PAIRS,
    problems=[access.TournamentClosed],
)
def set_keep_apart(
    db: Connection, caller: Caller, tournament_id: str, body: dict[str, Any]
) -> dict[str, list[tuple[str, str]]]:
    """Set the pairs that the default seating keeps apart."""
    service.keep_apart(db, caller, tournament_id, body["pairs"])
    return {"pairs": queries.pairs_apart(db, tournament_id)}
