"""Game logs: to be replayed, or signed for a stored result."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from marshmallow import ValidationError

from qwixx import limits
from qwixx.judging.schemas.moves import DiceSchema, MoveSchema
from qwixx.judging.schemas.sheets import numbers, variant_name
from qwixx.languages import gettext
from qwixx.rest.schemas import fields
from qwixx.rest.schemas.base import AnswerSchema
from qwixx.rest.schemas.one_pass import Number, OnePassSchema
from qwixx.rules import MAX_PLAYERS, MIN_PLAYERS, Game, Turn


class SignedGame(NamedTuple):
    """A game's log with its players' ids. Where only ids were given, `game.players` is blank."""

    game: Game
    player_ids: list[str] | None


def by_seat(item: Any, description: str, example: Any = None, **options: Any) -> fields.List:
    """A list with one item for each player at a table."""
    length = (MIN_PLAYERS, MAX_PLAYERS)
    return fields.List(item, description, example, length=length, counting="players", **options)


def _players(**options: Any) -> fields.List:
    return by_seat(fields.Name(), "The players' names, by seat.", ["Ana", "Ben"], **options)


def _signed(
    players: Sequence[str] = (), player_ids: Sequence[str] = (), **given: Any
) -> SignedGame:
    if not players and not player_ids:
        raise ValidationError({"players": gettext("Say who played, with players or player_ids.")})
    if players and player_ids and len(players) != len(player_ids):
        message = gettext("Give one id for each of the %(seats)s players.", seats=len(players))
        raise ValidationError({"player_ids": message})
    return SignedGame(Game(players or ("",) * len(player_ids), **given), list(player_ids) or None)


def _game(player_ids: Sequence[str] = (), **given: Any) -> Game:
    return Game(**given)


class TurnSchema(OnePassSchema):
    """One roll, and what every player does with it."""

    build = Turn

    dice = fields.Nested(DiceSchema, required=True)
    moves = by_seat(fields.Nested(MoveSchema), "Every player's move, by seat.", required=True)


class _GameFields:
    players = _players(required=True)
    first = Number(
        "The seat that starts. Left out, it is 0 or as `opening_rolls` say.", 0, optional=True
    )
    opening_rolls = fields.List(
        Number(),
        "The rolls for who starts: one die each, from seat 0 round the table, up to the first 6.",
        [3, 1, 6],
        length=(0, limits.OPENING_ROLLS),
        optional=True,
    )
    lucky_numbers = by_seat(
        numbers(),
        "Each seat's lucky numbers, on a layout that has them.",
        [[6, 11], [5, 8]],
        optional=True,
    )
    variants = by_seat(
        variant_name(),
        "Each seat's variant, on a layout whose sheets differ.",
        ["yellow-down", "blue-up"],
        optional=True,
    )
    turns = fields.List(
        fields.Nested(TurnSchema),
        "The turns in the order of play.",
        [{"dice": {"white": [4, 1]}, "moves": [{"white": {"row": "red", "number": 5}}, {}]}],
        length=(0, limits.TURNS),
        required=True,
    )


class _ResultGameFields(_GameFields):
    players = _players(optional=True)
    player_ids = by_seat(fields.Id(), "The players' ids, by seat.", optional=True)


class GameSchema(_GameFields, OnePassSchema):
    """A log of play. Seats count from 0, and the dice pass from each seat to the next."""

    build = _game

    player_ids = by_seat(
        fields.Id(), "Ignored, so that a stored result's game can be sent as it is.", optional=True
    )


class ResultGameSchema(_ResultGameFields, OnePassSchema):
    """The log of a whole game, with its `players` or `player_ids`."""

    build = _signed


class ResultGameAnswerSchema(_ResultGameFields, AnswerSchema):
    """The stored log of a game."""


class ResultGame(fields.Nested):
    """A field for a result's game log, which loads as `SignedGame`."""

    def __init__(self, description: str = "", **options: Any) -> None:
        super().__init__(ResultGameSchema, description, **options)
