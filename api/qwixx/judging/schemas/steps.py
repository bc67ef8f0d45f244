"""Requests and answers of the routes that take an app through play one step at a time."""

from typing import Any

from qwixx.judging.json_forms import dump_cross, dump_crosses, dump_judged_sheet, dump_score
from qwixx.judging.schemas.games import by_seat
from qwixx.judging.schemas.moves import CrossSchema, DiceSchema, forced_crosses
from qwixx.judging.schemas.requests import JudgingRequestSchema
from qwixx.judging.schemas.sheets import SheetSchema, numbers, row_names
from qwixx.judging.schemas.verdicts import ScoreSchema, VerdictSchema
from qwixx.rest.schemas import fields
from qwixx.rest.schemas.base import AnswerSchema
from qwixx.rest.schemas.one_pass import Map, Number
from qwixx.rules import CrossOption, MarkVerdict, TurnOptionsVerdict


class TurnOptionsRequestSchema(JudgingRequestSchema):
    sheets = by_seat(
        fields.Nested(SheetSchema), "Every sheet before this turn, by seat.", required=True
    )
    active = Number("The seat of the player who rolled, counted from 0.", 0, required=True)
    dice = fields.Nested(DiceSchema, required=True)
    white = by_seat(
        fields.Nested(CrossSchema, allow_none=True),
        "The white action: a cross or null for each seat. Left out, it is still to come.",
    )
    color = fields.Nested(
        CrossSchema, "A color cross made before the white action, where the rules allow that."
    )


class CrossOptionSchema(AnswerSchema):
    """A cross that is open, and what it leads to. It can be sent back as a cross."""

    row = fields.Text(example="red")
    number = fields.Integer(example=5)
    skipped = fields.Integer("How many free cells it passes over.")
    locks = fields.Boolean("Whether it locks a row.")
    ends_game = fields.Boolean("Whether enough rows are locked after it to end the game.")
    total = fields.Integer("The sheet's total after it.")
    lucky = fields.Boolean("Whether it is a cross that a lucky number offers.")
    forced = forced_crosses("The crosses that it forces, in order.")
    swap = fields.Integer("Only if it uses a swap field: which one.", 4, optional=True)
    forced_row = fields.Text(
        "Only if its forced crosses can go in several rows: the one of this option.",
        "red",
        optional=True,
    )


def _dump_option(option: CrossOption) -> dict[str, Any]:
    return dump_cross(option.cross) | {
        "skipped": option.skipped,
        "locks": option.locks,
        "ends_game": option.ends_game,
        "total": option.total,
        "lucky": option.lucky,
        "forced": dump_crosses(option.forced),
    }


class TurnOptionsVerdictSchema(VerdictSchema):
    """Whether a turn is legal so far, and what is open next. That is all null if it is not."""

    white_options = fields.List(
        fields.List(fields.Nested(CrossOptionSchema)),
        "For each seat, the crosses open in the white action. Null once `white` is given.",
        allow_none=True,
    )
    color_options = fields.List(
        fields.Nested(CrossOptionSchema),
        "The crosses open to the active player now. Empty if the color action is used, not yet"
        " allowed, or cut off by the game's end.",
        allow_none=True,
    )
    penalty = fields.Boolean(
        "Whether the active player takes one if nothing more is crossed.", allow_none=True
    )
    sheets = fields.List(
        fields.Nested(SheetSchema), "As they stand so far, with no penalty added.", allow_none=True
    )
    scores = fields.List(fields.Nested(ScoreSchema), "By seat.", allow_none=True)
    locked = fields.List(
        fields.Text(example="green"), "The rows that are closed so far.", allow_none=True
    )
    forced = fields.List(forced_crosses(), "The crosses forced so far, by seat.", allow_none=True)

    def outcome(self, verdict: TurnOptionsVerdict) -> dict[str, Any]:
        white, color = verdict.white_options, verdict.color_options
        return {
            "white_options": white and [list(map(_dump_option, own)) for own in white],
            "color_options": color and list(map(_dump_option, color)),
            "penalty": verdict.penalty,
            "sheets": verdict.sheets and list(map(dump_judged_sheet, verdict.sheets)),
            "scores": verdict.scores and list(map(dump_score, verdict.scores)),
            "locked": verdict.locked,
            "forced": verdict.forced and list(map(dump_crosses, verdict.forced)),
        }


class MarkRequestSchema(JudgingRequestSchema):
    """At most one of `cross` and `penalty`. With neither, the answer describes the sheet."""

    sheet = fields.Nested(SheetSchema, "The sheet before this mark.", required=True)
    locked = row_names("Rows that other players have closed.")
    cross = fields.Nested(CrossSchema, "The cell to cross.")
    penalty = fields.Boolean("Takes a penalty.")


def _cells() -> Map:
    return Map(
        "RowNumbers",
        numbers(),
        "Numbers by row, from left to right.",
        {"red": [11, 12]},
        allow_none=True,
    )


class MarkVerdictSchema(VerdictSchema):
    """Whether a mark is legal, and the sheet after it. That is all null if it is not.

    `open` has the cells that can be crossed next. `lost` has the free ones that were passed over,
    or are in a locked row.
    """

    sheet = fields.Nested(SheetSchema, "With every row and `penalties`.", allow_none=True)
    score = fields.Nested(ScoreSchema, allow_none=True)
    locked = fields.List(
        fields.Text(example="green"), "The rows that are now closed.", allow_none=True
    )
    game_over = fields.Boolean("As far as this sheet and these locks show.", allow_none=True)
    open = _cells()
    lost = _cells()
    forced = forced_crosses("The crosses that this one forced, in order.", allow_none=True)

    def outcome(self, verdict: MarkVerdict) -> dict[str, Any]:
        return {
            "sheet": verdict.sheet and dump_judged_sheet(verdict.sheet),
            "score": verdict.score and dump_score(verdict.score),
            "locked": verdict.locked,
            "game_over": verdict.game_over,
            "open": verdict.open,
            "lost": verdict.lost,
            "forced": dump_crosses(verdict.forced),
        }
