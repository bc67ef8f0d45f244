"""What the judging routes are asked. Each request loads as the arguments of a rules function."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from qwixx.judging import searches
from qwixx.judging.findings import invalid_request
from qwixx.judging.schemas.games import GameSchema, by_seat
from qwixx.judging.schemas.moves import DiceSchema, LockedByOthersSchema, MoveSchema
from qwixx.judging.schemas.sheets import FinalSheetSchema, SheetSchema, row_names
from qwixx.rest.schemas import fields
from qwixx.rest.schemas.one_pass import Number, OnePassSchema
from qwixx.rules import (
    CLASSIC,
    LAYOUTS,
    RELAXED,
    RULE_SETS,
    MalformedError,
    TableVerdict,
)
from qwixx.rules.proofs.adjudication import adjudicate_table
from qwixx.rules.proofs.objections import FinalTable

V = TypeVar("V")


def judge(referee: Callable[..., V], request: Mapping[str, Any]) -> V:
    """Call a rules function with a loaded request. Raise InvalidRequest if it is malformed."""
    try:
        return referee(**request)
    except MalformedError as error:
        raise invalid_request(error) from None


def adjudicate_as_asked(
    *, proof: bool = False, ended_early: bool = False, **given: Any
) -> TableVerdict:
    """Adjudicate a table, and include the proof only on request, because it is long."""
    table = FinalTable(ended_early=ended_early, **given)
    verdict = searches.run(partial(adjudicate_table, *table), with_key=False)
    if not verdict.valid:
        return replace(verdict, repairs=searches.repairs(table, with_key=False))
    return verdict if proof else replace(verdict, proof=None, proof_seats=None)


def _arguments(layout: str, rules: str, **arguments: Any) -> dict[str, Any]:
    arguments["layout"] = LAYOUTS[layout]
    arguments["rules"] = RULE_SETS[rules]
    return arguments


class JudgingRequestSchema(OnePassSchema):
    build = _arguments

    layout = fields.Choice("The layout.", LAYOUTS, load_default=CLASSIC.id)
    rules = fields.Choice("The rule set.", RULE_SETS, load_default=RELAXED.id)


class SheetRequestSchema(JudgingRequestSchema):
    sheet = fields.Nested(FinalSheetSchema, "Finished or not.", required=True)


class LegalMovesRequestSchema(JudgingRequestSchema):
    sheet = fields.Nested(SheetSchema, "The player's sheet before this turn.", required=True)
    active = fields.Boolean("Whether this player rolled the dice.", True, required=True)
    dice = fields.Nested(DiceSchema, required=True)
    locked = row_names("Rows closed before this turn. The sheet's own locks may be left out.")
    locked_by_others = fields.Nested(LockedByOthersSchema)


class MoveRequestSchema(LegalMovesRequestSchema):
    move = fields.Nested(MoveSchema, required=True)


class TurnRequestSchema(JudgingRequestSchema):
    sheets = by_seat(
        fields.Nested(SheetSchema), "Every sheet before this turn, by seat.", required=True
    )
    active = Number("The seat of the player who rolled, counted from 0.", 0, required=True)
    dice = fields.Nested(DiceSchema, required=True)
    moves = by_seat(fields.Nested(MoveSchema), "Every player's move, by seat.", required=True)


class GameRequestSchema(JudgingRequestSchema):
    game = fields.Nested(GameSchema, "Finished or not.", required=True)
    sheets = by_seat(
        fields.Nested(FinalSheetSchema),
        "Sheets to compare with the outcome: by name where they bear a player's, otherwise by"
        " seat.",
    )


class TableRequestSchema(JudgingRequestSchema):
    sheets = by_seat(
        fields.Nested(FinalSheetSchema), "The table's final sheets, in any order.", required=True
    )
    ended_early = fields.Boolean("The game was stopped, so it need not have reached an ending.")
    proof = fields.Boolean("Asks for the game that shows the table to be possible.")
