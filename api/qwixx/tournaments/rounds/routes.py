"""Routes for a tournament's rounds."""

from typing import Any

from qwixx.accounts.model import Caller
from qwixx.database import Connection
from qwixx.paging import Page, Window
from qwixx.patches import Patch
from qwixx.rest.routing import Access, Reply, Routes
from qwixx.rest.schemas.pagination import PageQuery, page_of
from qwixx.tournaments import access
from qwixx.tournaments.rounds import progress, schemas, service
from qwixx.tournaments.rounds.model import Round, RoundProgress

routes = Routes("Rounds", "What each round is played on, and how far it has got.")

_ALL = "/v1/tournaments/<id:tournament_id>/rounds"
_ONE = f"{_ALL}/<int:round>"
_ROUND = {200: Reply("The round.", schemas.RoundSchema)}


@routes(
    "GET",
    _ALL,
    access=Access.PUBLIC,
    query=PageQuery,
    replies={200: Reply("The rounds, in order.", page_of(schemas.RoundSchema))},
)
def list_rounds(
    db: Connection, caller: Caller, tournament_id: str, query: dict[str, Any]
) -> Page[Round]:
    """List the rounds.

    An open-ended tournament lists those in use, and the next one.
    """
    window: Window = query["window"]
    rounds = progress.RoundsSoFar(db, access.read(db, caller, tournament_id))
    page = window.slice(rounds.numbers)
    return Page([rounds.describe(number) for number in page.items], page.next)


@routes("GET", _ONE, access=Access.PUBLIC, replies=_ROUND)
def get_round(db: Connection, caller: Caller, tournament_id: str, round: int) -> Round:
    """Read a round."""
    return progress.RoundsSoFar(db, access.read(db, caller, tournament_id)).describe(round)


@routes(
    "PATCH",
    _ONE,
    access=Access.DIRECTOR,
    body=schemas.RoundChangeSchema,
    example={"layout": "big-points"},
    replies=_ROUND,
    problems=[access.TournamentClosed, service.RoundHasResults],
)
def change_round(
    db: Connection, caller: Caller, tournament_id: str, round: int, body: dict[str, Any]
) -> Round:
    """Play a round on another layout or under other rules."""
    tournament = service.change(db, caller, tournament_id, round, Patch(body))
    return progress.RoundsSoFar(db, tournament).describe(round)


@routes(
    "GET",
    f"{_ONE}/progress",
    access=Access.SCOREKEEPER,
    replies={200: Reply("The round, table by table.", schemas.ProgressSchema)},
)
def get_progress(db: Connection, caller: Caller, tournament_id: str, round: int) -> RoundProgress:
    """See which tables are missing, unconfirmed, disputed or carry warnings.

    In a ladder, this describes the game of that number, as table 1 of a round of its own.
    """
    tournament = access.read_as_staff(db, caller, tournament_id)
    return progress.by_table(db, tournament, round)
