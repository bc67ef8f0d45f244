"""Routes for cuts and roll-offs."""

from typing import Any

from qwixx.accounts.audit.schemas import ReasonQuery
from qwixx.accounts.model import Caller
from qwixx.database import Connection
from qwixx.paging import Page, Window
from qwixx.problems import LimitReached
from qwixx.rest.routing import Access, Reply, Routes
from qwixx.rest.schemas.pagination import PageQuery, page_of
from qwixx.tournaments import access
from qwixx.tournaments.cuts import roll_offs, schemas, selection, service, substitutions
from qwixx.tournaments.cuts.model import (
    CutRequest,
    CutView,
    NumberedRollOff,
    StageChange,
    Substitution,
)
from qwixx.tournaments.rounds import service as rounds
from qwixx.tournaments.seating import planning

routes = Routes("Finals", "Taking the best players into further rounds.")

_CUTS = "/v1/tournaments/<id:tournament_id>/cuts"
_ROLL_OFFS = "/v1/tournaments/<id:tournament_id>/roll-offs"


@routes(
    "POST",
    _CUTS,
    access=Access.DIRECTOR,
    body=schemas.NewCutSchema,
    example={"size": 4, "layout": "mixx-a"},
    replies={201: Reply("The cut. Its first round is seated.", schemas.CutSchema)},
    problems=[
        access.TournamentClosed,
        service.ResultsMissing,
        selection.RollOffNeeded,
        planning.TooFewPlayers,
    ],
    replayable=True,
)
def make_cut(db: Connection, caller: Caller, tournament_id: str, body: CutRequest) -> CutView:
    """Take the top players, the table winners or a chosen few into further rounds.

    Those rounds become the tournament's last, and the first of them is seated in snake order.
    Players who have withdrawn are passed over. The new stage can be cut again.
    """
    return service.cut(db, caller, tournament_id, body)


@routes(
    "GET",
    _CUTS,
    access=Access.PUBLIC,
    query=PageQuery,
    replies={200: Reply("The cuts, in order.", page_of(schemas.CutSchema))},
    problems=[access.StandingsHidden],
)
def list_cuts(
    db: Connection, caller: Caller, tournament_id: str, query: dict[str, Any]
) -> Page[CutView]:
    """List the cuts."""
    tournament = access.read_with_scores(db, caller, tournament_id)
    window: Window = query["window"]
    return window.slice(service.read(db, caller, tournament))


@routes(
    "PATCH",
    f"{_CUTS}/<int:stage>",
    access=Access.DIRECTOR,
    body=schemas.StageChangeSchema,
    example={"scoring": "placement", "ties": "roll-off"},
    replies={200: Reply("The cut.", schemas.CutSchema)},
    problems=[access.TournamentClosed, service.StageFinished],
)
def change_stage(
    db: Connection, caller: Caller, tournament_id: str, stage: int, body: StageChange
) -> CutView:
    """Change how the last stage is ranked. The stages before it stay as they are."""
    return service.change(db, caller, tournament_id, stage, body)


@routes(
    "POST",
    f"{_CUTS}/<int:stage>/substitutions",
    access=Access.DIRECTOR,
    body=schemas.NewSubstitutionSchema,
    example={
        "out": "p_7f2a9c04e1b85d36a0c4",
        "in": "p_c3e6081b5a97f4d2e810",
        "reason": "Went home",
    },
    replies={201: Reply("The cut, with the alternate in it.", schemas.CutSchema)},
    problems=[access.TournamentClosed, service.StageFinished, rounds.RoundHasResults],
    replayable=True,
)
def substitute_player(
    db: Connection, caller: Caller, tournament_id: str, stage: int, body: tuple[Substitution, str]
) -> CutView:
    """Let an alternate take the seed and the seats of someone who has not played in the stage.

    Other tables may have results already.
    """
    return substitutions.substitute(db, caller, tournament_id, stage, *body)


@routes(
    "DELETE",
    f"{_CUTS}/<int:stage>",
    access=Access.DIRECTOR,
    query=ReasonQuery,
    replies={204: Reply("The cut, and the rounds after it, are gone.")},
    problems=[access.TournamentClosed, rounds.RoundHasResults],
)
def undo_cut(
    db: Connection, caller: Caller, tournament_id: str, stage: int, query: dict[str, Any]
) -> None:
    """Take back a cut whose rounds have no results or adjustments."""
    service.undo(db, caller, tournament_id, stage, query["reason"])


@routes(
    "POST",
    _ROLL_OFFS,
    access=Access.DIRECTOR,
    body=schemas.NewRollOffSchema,
    example={"player_ids": ["p_7f2a9c04e1b85d36a0c4", "p_c3e6081b5a97f4d2e810"]},
    replies={201: Reply("The roll-off.", schemas.RollOffSchema)},
    problems=[access.TournamentClosed, roll_offs.NotTied, LimitReached],
    replayable=True,
)
def record_roll_off(
    db: Connection, caller: Caller, tournament_id: str, body: dict[str, Any]
) -> NumberedRollOff:
    """Record how a roll-off ordered players who are level on everything.

    It counts only while they are level. Of several among the same players, the latest counts.
    """
    return roll_offs.record(db, caller, tournament_id, body["player_ids"])


@routes(
    "GET",
    _ROLL_OFFS,
    access=Access.DIRECTOR,
    query=PageQuery,
    replies={200: Reply("Roll-offs, oldest first.", page_of(schemas.RollOffSchema))},
)
def list_roll_offs(
    db: Connection, caller: Caller, tournament_id: str, query: dict[str, Any]
) -> Page[NumberedRollOff]:
    """List the roll-offs."""
    window: Window = query["window"]
    return window.slice(roll_offs.read(db, access.read_as_owner(db, caller, tournament_id)))


@routes(
    "DELETE",
    f"{_ROLL_OFFS}/<int:number>",
    access=Access.DIRECTOR,
    query=ReasonQuery,
    replies={204: Reply("It no longer counts. The audit log keeps it.")},
    problems=[access.TournamentClosed],
)
def remove_roll_off(
    db: Connection, caller: Caller, tournament_id: str, number: int, query: dict[str, Any]
) -> None:
    """Take a roll-off back. A cut that it decided stands."""
    roll_offs.remove(db, caller, tournament_id, number, query["reason"])
