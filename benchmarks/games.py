"""Requests made from simulated games of four players."""

from collections.abc import Iterator
from itertools import count
from typing import Any

from benchmarks.load import Request
from qwixx.judging.json_forms import dump_dice, dump_game, dump_move, dump_sheet
from qwixx.rules import CLASSIC, Game, Sheet, replay
from qwixx.rules.simulation import simulate

SEATS, TURNS = 4, 25


def whole_game() -> Game:
    games = (simulate(seed, players=SEATS) for seed in count())
    return next(game for game in games if len(game.turns) == TURNS)


def replay_request() -> Request:
    return Request("POST", "/v1/games/replay", {"game": dump_game(whole_game())})


def move_requests() -> list[Request]:
    """The active player's move in each turn of that game: the others' moves are less work."""
    return [Request("POST", "/v1/moves/validate", body) for body in _moves(whole_game())]


def _moves(game: Game) -> Iterator[dict[str, Any]]:
    for played, (dice, moves) in enumerate(game.turns):
        before = replay(game._replace(turns=game.turns[:played]))
        assert before.next_active is not None
        yield {
            "sheet": _unnamed(before.sheets[before.next_active]),
            "active": True,
            "dice": dump_dice(dice),
            "locked": list(before.locked),
            "move": dump_move(moves[before.next_active]),
        }


def option_requests() -> list[Request]:
    """Both steps of each turn of that game: after the roll, and after the white action."""
    game, bodies = whole_game(), []
    for played, (dice, moves) in enumerate(game.turns):
        before = replay(game._replace(turns=game.turns[:played]))
        sheets = [_unnamed(sheet) for sheet in before.sheets]
        roll = {"sheets": sheets, "active": before.next_active, "dice": dump_dice(dice)}
        bodies += [roll, roll | {"white": [dump_move(move).get("white") for move in moves]}]
    return [Request("POST", "/v1/turns/options", body) for body in bodies]


def final_sheets(seed: int) -> list[dict[str, Any]]:
    """Every cross of a finished game, without names."""
    return [_unnamed(sheet) for sheet in replay(simulate(seed, players=SEATS)).sheets]


def _unnamed(sheet: Sheet) -> dict[str, Any]:
    return dump_sheet(sheet._replace(player=None), CLASSIC)
