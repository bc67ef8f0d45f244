"""What the judging routes answer: a verdict, and what came of the play."""

from collections.abc import Iterable
from typing import Any, get_args

from qwixx.judging.json_forms import (
    dump_crosses,
    dump_game,
    dump_judged_sheet,
    dump_move,
    dump_repair,
    dump_score,
)
from qwixx.judging.schemas.games import GameSchema
from qwixx.judging.schemas.moves import MoveSchema, forced_crosses
from qwixx.judging.schemas.sheets import SheetSchema
from qwixx.judging.schemas.verdicts import RepairSchema, ScoreSchema, VerdictSchema
from qwixx.rest.schemas import fields
from qwixx.rest.schemas.base import AnswerSchema
from qwixx.rules import (
    Ending,
    GameVerdict,
    LegalMovesVerdict,
    MoveVerdict,
    Reachability,
    Score,
    SheetVerdict,
    TableVerdict,
    TurnVerdict,
)


def _locked(**options: Any) -> fields.List:
    return fields.List(fields.Text(example="green"), "The rows that are now closed.", **options)


def _ended_by(description: str, **options: Any) -> fields.List:
    return fields.List(fields.Choice("An ending.", get_args(Ending)), description, **options)


def _places(**options: Any) -> fields.List:
    description = "Each sheet's place. Equal totals share one, as in 1, 1, 3, 4."
    return fields.List(fields.Integer(), description, **options)


def _next_active() -> fields.Integer:
    return fields.Integer("The seat that rolls next. Null once the game is over.", allow_none=True)


class SheetVerdictSchema(VerdictSchema):
    """Whether legal play could have made a sheet, and its score."""

    score = fields.Nested(ScoreSchema, "Null only if nothing can be counted.", allow_none=True)

    def outcome(self, verdict: SheetVerdict) -> dict[str, Any]:
        return {"score": verdict.score and dump_score(verdict.score)}


class MoveVerdictSchema(VerdictSchema):
    """Whether a move is legal, and the position after it. That is all null if it is not."""

    sheet = fields.Nested(SheetSchema, "With every row and `penalties`.", allow_none=True)
    score = fields.Nested(ScoreSchema, allow_none=True)
    penalty = fields.Boolean("Whether the move costs a penalty.", allow_none=True)
    locked = _locked(allow_none=True)
    game_over = fields.Boolean("As far as this sheet and these locks show.", allow_none=True)
    forced = forced_crosses("The crosses that the move forced, in order.", allow_none=True)

    def outcome(self, verdict: MoveVerdict) -> dict[str, Any]:
        return {
            "sheet": verdict.sheet and dump_judged_sheet(verdict.sheet),
            "score": verdict.score and dump_score(verdict.score),
            "penalty": verdict.penalty,
            "locked": verdict.locked,
            "game_over": verdict.game_over,
            "forced": dump_crosses(verdict.forced),
        }


class LegalMoveSchema(AnswerSchema):
    """A legal move, and what it leads to."""

    move = fields.Nested(MoveSchema)
    penalty = fields.Boolean("Whether it costs a penalty.")
    skipped = fields.Integer("How many free cells it passes over.")
    total = fields.Integer("The sheet's total after it.")
    locks = fields.Boolean("Whether it locks a row.")
    ends_game = fields.Boolean("Whether the game is over after it.")
    lucky = fields.Boolean("Whether its white cross is one that a lucky number offers.")
    forced = forced_crosses("The crosses that it forces, in order.")


class LegalMovesVerdictSchema(VerdictSchema):
    """Whether a position is legal, and the moves that it allows."""

    moves = fields.List(
        fields.Nested(LegalMoveSchema),
        "Each legal move once, the pass first. Empty if the position is illegal or the game over.",
    )

    def outcome(self, verdict: LegalMovesVerdict) -> dict[str, Any]:
        return {
            "moves": [
                each._asdict() | {"move": dump_move(each.move), "forced": dump_crosses(each.forced)}
                for each in verdict.moves
            ]
        }


class TurnVerdictSchema(VerdictSchema):
    """Whether a turn is legal, and the table after it. That is all null if it is not."""

    sheets = fields.List(fields.Nested(SheetSchema), "By seat.", allow_none=True)
    scores = fields.List(fields.Nested(ScoreSchema), "By seat.", allow_none=True)
    locked = _locked(allow_none=True)
    next_active = _next_active()
    game_over = fields.Boolean("Whether this turn ends the game.", allow_none=True)
    ended_by = _ended_by("Empty while the game goes on.", allow_none=True)
    places = _places(allow_none=True)
    forced = fields.List(
        forced_crosses(), "The crosses that were forced, by seat.", allow_none=True
    )

    def outcome(self, verdict: TurnVerdict) -> dict[str, Any]:
        forced = verdict.forced and list(map(dump_crosses, verdict.forced))
        return _table_in_play(verdict) | {"forced": forced}


class GameVerdictSchema(VerdictSchema):
    """Whether a log is legal, and the table after it, or before its first illegal turn."""

    sheets = fields.List(fields.Nested(SheetSchema), "By seat.")
    scores = fields.List(fields.Nested(ScoreSchema), "By seat.")
    locked = _locked()
    next_active = _next_active()
    game_over = fields.Boolean("Whether the game has ended. An unfinished log is still valid.")
    ended_by = _ended_by("Empty while the game goes on.")
    places = _places()
    turns_played = fields.Integer("How many turns were played: all, or up to an illegal one.")

    def outcome(self, verdict: GameVerdict) -> dict[str, Any]:
        standing = {"turns_played": verdict.turns_played}
        return _table_in_play(verdict) | standing


class TableVerdictSchema(VerdictSchema):
    """Whether one legal game can end in these sheets. Lists are in the order of the sheets."""

    scores = fields.List(
        fields.Nested(ScoreSchema, allow_none=True),
        "Null for a sheet on which nothing can be counted. Then `places` is null too.",
    )
    places = _places(allow_none=True)
    ended_by = _ended_by("What the sheets show to have ended the game.")
    reachability = fields.Choice(
        "Whether such a game was found, was ruled out, or neither. An undecided table is valid.",
        get_args(Reachability),
    )
    proof = fields.Nested(
        GameSchema,
        "A legal game that ends in these sheets, if it was asked for and the table is `possible`.",
        allow_none=True,
    )
    proof_seats = fields.List(fields.Integer(), "Each sheet's seat in `proof`.", allow_none=True)
    made_up_sheets = fields.List(
        fields.Integer(),
        "In a `possible` table, the sheets that give only counts, points or a total, counted from"
        " 0. The proof makes up crosses that fit their figures.",
    )
    repairs = fields.List(
        fields.Nested(RepairSchema),
        "For an `impossible` table, up to three single changes that make it possible, the"
        " likeliest first. Nothing is changed.",
    )

    def outcome(self, verdict: TableVerdict) -> dict[str, Any]:
        return {
            "scores": _scores(verdict.scores),
            "places": verdict.places,
            "ended_by": verdict.ended_by,
            "reachability": verdict.reachability,
            "proof": verdict.proof and dump_game(verdict.proof),
            "proof_seats": verdict.proof_seats,
            "made_up_sheets": verdict.made_up_sheets,
            "repairs": list(map(dump_repair, verdict.repairs)),
        }


def _table_in_play(verdict: TurnVerdict | GameVerdict) -> dict[str, Any]:
    return {
        "sheets": verdict.sheets and [dump_judged_sheet(sheet) for sheet in verdict.sheets],
        "scores": verdict.scores and _scores(verdict.scores),
        "locked": verdict.locked,
        "next_active": verdict.next_active,
        "game_over": verdict.game_over,
        "ended_by": verdict.ended_by,
        "places": verdict.places,
    }


def _scores(scores: Iterable[Score | None]) -> list[dict[str, Any] | None]:
    return [score and dump_score(score) for score in scores]
