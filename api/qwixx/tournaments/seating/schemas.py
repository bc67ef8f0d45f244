"""Seatings."""

from typing import Any

from marshmallow import ValidationError, post_load

from qwixx import limits
from qwixx.judging.schemas.games import by_seat
from qwixx.languages import gettext
from qwixx.players.schemas import PlayerNameSchema
from qwixx.rest.schemas import fields
from qwixx.rest.schemas.base import AnswerSchema, RequestSchema
from qwixx.rules import MAX_PLAYERS, MIN_PLAYERS
from qwixx.tournaments.seating.model import LARGEST_SEED, METHODS, SeatingRequest
from qwixx.tournaments.unfinished.schemas import warnings_field


def _two_players(description: str = "", **options: Any) -> fields.List:
    return fields.List(fields.Id(), description, length=(2, 2), validate=_differ, **options)


def _differ(player_ids: list[str]) -> None:
    if len(set(player_ids)) < len(player_ids):
        raise ValidationError(gettext("Must be two different players."))


class NewSeatingSchema(RequestSchema):
    method = fields.Choice(
        "The default, `avoid-repeats`, plans all the remaining rounds together and honors the"
        " pairs to keep apart. `standings` puts the leaders together. `near-standings` does so"
        " too, but moves players by up to two tables to avoid repeats. `manual` takes `tables`.",
        METHODS,
    )
    seed = fields.Integer(
        "Repeats an earlier draw or, with `replace`, asks for another.",
        42,
        within=(0, LARGEST_SEED),
    )
    table_size = fields.Integer(
        "The preferred size, if not the tournament's.", 4, within=(MIN_PLAYERS, MAX_PLAYERS)
    )
    tables = fields.List(
        by_seat(fields.Id(), "Player ids, by seat."), "From table 1 on.", length=(1, limits.TABLES)
    )
    replace = fields.Boolean(
        "Seats a round again. `avoid-repeats` then also plans again the later rounds that it"
        " seated for another field, if they have no results."
    )

    @post_load
    def _build(self, body: dict[str, Any], **_: Any) -> SeatingRequest:
        request = SeatingRequest(**{"method": "manual" if "tables" in body else METHODS[0], **body})
        if bool(request.tables) != (request.method == "manual"):
            raise ValidationError(
                gettext("Is needed by the method manual, and only by it."), "tables"
            )
        if request.seed is not None and not request.uses_seed:
            raise ValidationError(
                gettext("The method %(method)s draws no lots.", method=request.method), "seed"
            )
        return request


class SwapSchema(RequestSchema):
    player_ids = _two_players("The two who change seats.", required=True)


class NewKeepApartSchema(RequestSchema):
    pairs = fields.List(
        _two_players(), "Replaces the list.", length=(0, limits.KEEP_APART_PAIRS), required=True
    )


class KeepApartSchema(AnswerSchema):
    pairs = fields.List(fields.List(fields.Id()), "Player ids, two at a time.")


class SeatedTableSchema(AnswerSchema):
    table = fields.Integer()
    players = fields.List(fields.Nested(PlayerNameSchema))


class SeatingSchema(AnswerSchema):
    round = fields.Integer()
    method = fields.Choice("A cut seats its first round by `snake`.", (*METHODS, "snake"))
    seed = fields.Integer("Of the draw, if there was one.", 42, allow_none=True)
    tables = fields.List(fields.Nested(SeatedTableSchema), "Each with its players, by seat.")
    repeats = fields.List(
        fields.Nested(SeatedTableSchema), "Each pair that has met before in this stage.", []
    )
    not_kept_apart = fields.List(
        fields.Nested(SeatedTableSchema),
        "Each pair that should not have met. Only the organizer is told.",
        [],
    )
    unseated = fields.List(
        fields.Nested(PlayerNameSchema), "Who has joined the round since it was seated.", []
    )
    absent = fields.List(
        fields.Nested(PlayerNameSchema), "Who has a seat, but has dropped out of the round.", []
    )
    not_at_fixed_table = fields.List(
        fields.Nested(PlayerNameSchema),
        "Who sits elsewhere than at their `fixed_table`. Only the staff are told.",
        [],
    )
    warnings = warnings_field(
        "What was unfinished. Only the answer that seats by standing has any."
    )
    created_at = fields.Timestamp()
