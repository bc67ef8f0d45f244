"""Routes for cuts and roll-offs."""

from typing import Any

import sqlalchemy as sa

from qwixx.competition import RollOff
from qwixx.schemas import cuts as schemas
from qwixx.schemas.pages import PageQuery, page_of
from qwixx.schemas.tournaments import ReasonQuery
from qwixx.services import access, cuts, planning, rounds
from qwixx.services.access import Caller
from qwixx.web.routing import Access, Reply, Routes

routes = Routes("Finals", "Taking the best players into further rounds.", position=70)

_CUTS = "/v1/tournaments/<id:tournament_id>/cuts"


@routes(
    "POST",
    _CUTS,
    access=Access.ORGANIZER,
    body=schemas.NewCutSchema,
    example={"size": 4, "layout": "mixx-a"},
    replies={201: Reply("The cut. Its first round is seated.", schemas.CutSchema)},
    problems=[
        access.TournamentClosed,
        cuts.ResultsMissing,
        cuts.RollOffNeeded,
        planning.TooFewPlayers,
    ],
    replayable=True,
)
def make_cut(db: sa.Connection, caller: Caller, tournament_id: str, body: schemas.CutOrder) -> Any:
    """Take the top players into further rounds.

    Those rounds become the tournament's last, and the first of them is seated in snake order.
    Players who have withdrawn are passed over. The new stage can be cut again.
    """
    return cuts.read(db, cuts.cut(db, caller, tournament_id, body), in_full=True)[-1]


@routes(
    "GET",
    _CUTS,
    access=Access.PUBLIC,
    query=PageQuery,
    replies={200: Reply("The cuts, in order.", page_of(schemas.CutSchema))},
    problems=[access.StandingsHidden],
)
def list_cuts(db: sa.Connection, caller: Caller, tournament_id: str, query: dict[str, Any]) -> Any:
    """List the cuts."""
    tournament = access.to_see_scores(db, caller, tournament_id)
    return query["window"].slice(cuts.read(db, tournament, in_full=caller.works_at(tournament)))


@routes(
    "DELETE",
    f"{_CUTS}/<int:stage>",
    access=Access.ORGANIZER,
    query=ReasonQuery,
    replies={204: Reply("The cut, and the rounds after it, are gone.")},
    problems=[access.TournamentClosed, rounds.RoundHasResults],
)
def undo_cut(
    db: sa.Connection, caller: Caller, tournament_id: str, stage: int, query: dict[str, Any]
) -> None:
    """Take back a cut whose rounds have no results."""
    cuts.undo(db, caller, tournament_id, stage, query["reason"])


@routes(
    "POST",
    "/v1/tournaments/<id:tournament_id>/roll-offs",
    access=Access.ORGANIZER,
    body=schemas.NewRollOffSchema,
    example={"player_ids": ["p_7f2a9c04e1b85d36a0c4", "p_c3e6081b5a97f4d2e810"]},
    replies={201: Reply("The roll-off.", schemas.RollOffSchema)},
    problems=[access.TournamentClosed, cuts.NotTied],
    replayable=True,
)
def record_roll_off(
    db: sa.Connection, caller: Caller, tournament_id: str, body: dict[str, Any]
) -> RollOff:
    """Record how a roll-off ordered players who are level on everything.

    It counts only while they are level. Recording another among them replaces it.
    """
    return cuts.roll_off(db, caller, tournament_id, body["player_ids"])
