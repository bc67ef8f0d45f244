"""Routes that judge. They need no key and no database, and they remember nothing."""

from typing import Any

from qwixx import rules
from qwixx.judging.schemas import outcomes, requests, steps
from qwixx.judging.schemas.requests import adjudicate_as_asked, judge
from qwixx.rest.routing import Access, Reply, Routes
from qwixx.rest.schemas.base import AnswerSchema

routes = Routes("Judging", "Verdicts on sheets, moves, turns, games and tables.")

_SHEET = {"rows": {"red": [2, 3, 6, 8], "green": [11, 10, 8, 7, 6, 3, 2]}, "penalties": 2}
_DICE = {"white": [4, 1], "red": 2, "yellow": 6, "green": 1, "blue": 6}
_MOVE = {"white": {"row": "red", "number": 5}, "color": {"row": "blue", "number": 10}}
_MOVES = [_MOVE, {"white": {"row": "yellow", "number": 5}}]
_POSITION = {"sheet": {"rows": {"red": [2, 3]}}, "active": True, "dice": _DICE}


def _verdict(schema: type[AnswerSchema]) -> dict[int, Reply]:
    return {200: Reply("The verdict, whether legal or not.", schema)}


@routes(
    "POST",
    "/v1/sheets/score",
    access=Access.ANYONE,
    body=requests.SheetRequestSchema,
    example={"sheet": _SHEET},
    replies=_verdict(outcomes.SheetVerdictSchema),
)
def score_sheet(body: dict[str, Any]) -> rules.SheetVerdict:
    """Score a sheet.

    Says whether legal play could have made it, and checks the player's own arithmetic. An illegal
    sheet is scored as it stands.
    """
    return judge(rules.score_sheet, body)


@routes(
    "POST",
    "/v1/sheets/mark",
    access=Access.ANYONE,
    body=steps.MarkRequestSchema,
    example={"sheet": {"rows": {"red": [2, 3]}}, "cross": {"row": "red", "number": 5}},
    replies=_verdict(steps.MarkVerdictSchema),
)
def mark_sheet(body: dict[str, Any]) -> rules.MarkVerdict:
    """Add a cross or a penalty to a sheet, without dice.

    For a score pad. Of a game's last turn, mark the lock that ends the game last.
    """
    return judge(rules.mark_sheet, body)


@routes(
    "POST",
    "/v1/moves/validate",
    access=Access.ANYONE,
    body=requests.MoveRequestSchema,
    example={**_POSITION, "move": _MOVE},
    replies=_verdict(outcomes.MoveVerdictSchema),
)
def validate_move(body: dict[str, Any]) -> rules.MoveVerdict:
    """Validate one player's move.

    A move is all that the player does in a turn. An active player who crosses nothing takes a
    penalty.
    """
    return judge(rules.validate_move, body)


@routes(
    "POST",
    "/v1/moves/legal",
    access=Access.ANYONE,
    body=requests.LegalMovesRequestSchema,
    example={**_POSITION, "active": False},
    replies=_verdict(outcomes.LegalMovesVerdictSchema),
)
def list_legal_moves(body: dict[str, Any]) -> rules.LegalMovesVerdict:
    """List one player's legal moves.

    A move has `color_first` only where the other order would be illegal or end differently. A
    colored die that the roll leaves out offers no cross. No move is listed that makes a lock in
    `locked_by_others` impossible, or that leaves a choice of row open.
    """
    return judge(rules.legal_moves, body)


@routes(
    "POST",
    "/v1/turns/options",
    access=Access.ANYONE,
    body=steps.TurnOptionsRequestSchema,
    example={"sheets": [{"rows": {"red": [2, 3]}}, {}], "active": 0, "dice": _DICE},
    replies=_verdict(steps.TurnOptionsVerdictSchema),
)
def list_turn_options(body: dict[str, Any]) -> rules.TurnOptionsVerdict:
    """List what everyone at a table may cross next.

    Ask once with the roll, and again with each action that is over. `sheets` stay those from before
    the turn. When all is chosen, `/v1/turns/validate` finishes the turn.
    """
    return judge(rules.turn_options, body)


@routes(
    "POST",
    "/v1/turns/validate",
    access=Access.ANYONE,
    body=requests.TurnRequestSchema,
    example={
        "sheets": [{"rows": {"red": [2, 3]}}, {}],
        "active": 0,
        "dice": _DICE,
        "moves": _MOVES,
    },
    replies=_verdict(outcomes.TurnVerdictSchema),
)
def validate_turn(body: dict[str, Any]) -> rules.TurnVerdict:
    """Validate a whole table's turn.

    The answer's `sheets` and `next_active` are the `sheets` and `active` of the next request.
    """
    return judge(rules.validate_turn, body)


@routes(
    "POST",
    "/v1/games/replay",
    access=Access.ANYONE,
    body=requests.GameRequestSchema,
    example={
        "game": {"players": ["Ana", "Ben"], "first": 0, "turns": [{"dice": _DICE, "moves": _MOVES}]}
    },
    replies=_verdict(outcomes.GameVerdictSchema),
)
def replay_game(body: dict[str, Any]) -> rules.GameVerdict:
    """Replay a game's log.

    It stops at the first illegal turn, and gives the table as it stood before that turn.
    """
    return judge(rules.replay, body)


@routes(
    "POST",
    "/v1/tables/adjudicate",
    access=Access.ANYONE,
    body=requests.TableRequestSchema,
    example={
        "sheets": [
            {"player": "Ana", **_SHEET},
            {"player": "Ben", "rows": {"yellow": [3, 5, 7], "blue": [12, 9, 8]}, "penalties": 4},
        ]
    },
    replies=_verdict(outcomes.TableVerdictSchema),
    costly=True,
)
def adjudicate_table(body: dict[str, Any]) -> rules.TableVerdict:
    """Adjudicate a table's final sheets.

    Scores and places them, and looks for one legal game that ends in them all. `possible` means
    that there is such a game, not that it is the one that was played.
    """
    return judge(adjudicate_as_asked, body)
