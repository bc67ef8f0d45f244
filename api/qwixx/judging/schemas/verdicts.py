"""Scores and findings, and what every verdict has."""

from typing import Any, ClassVar, get_args

from marshmallow import fields as plain

from qwixx.judging import json_forms
from qwixx.judging.findings import CUT_CHANGED, NOT_CHECKED
from qwixx.rest.schemas import fields
from qwixx.rest.schemas.base import AnswerSchema
from qwixx.rest.schemas.one_pass import Map
from qwixx.rules import LAYOUTS, RULE_SETS, Code, Evidence
from qwixx.rules.repairs import RepairKind


def _explain_codes() -> str:
    violations = [f"- `{code}`: {code.explanation}" for code in Code if not code.is_warning]
    warnings = [f"- `{code}`: {code.explanation}" for code in Code if code.is_warning]
    warnings.append(
        f"- `{NOT_CHECKED}`: A stored result is on the layout `other`, so its totals are taken"
        " on trust."
    )
    warnings.append(
        f"- `{CUT_CHANGED}`: A correction or voiding changes who would have made a cut. The cut"
        " stands."
    )
    lead = "A stable name for what was found. More may be added."
    return "\n".join([lead, "", "Violations:", "", *violations, "", "Warnings:", "", *warnings])


def _sheet_message(example: str) -> fields.Text:
    return fields.Text(
        "Only where `message` starts with the number of a table's sheet: the rest of it, to show"
        " beside that sheet or after its player's name.",
        example,
        optional=True,
    )


class FindingSchema(AnswerSchema):
    """A violation or a warning."""

    code = fields.Text(_explain_codes(), "not_left_to_right")
    message = fields.Text(
        "A sentence for the players. Its wording may change.",
        "Red 6 cannot be crossed: red 7, further right, already is.",
    )
    sheet_message = _sheet_message("Red 6 cannot be crossed: red 7, further right, already is.")
    pointer = fields.Text("An RFC 6901 pointer to the cause in the request.", "/move/white")
    details = Map(
        "FindingDetails",
        plain.Raw(),
        "The facts in the message, for an app that words it in its own language.",
        {"row": "red", "number": 6},
    )


class RepairSchema(AnswerSchema):
    """One change after which an impossible table is proven possible. It is only a guess."""

    kind = fields.Choice("What would change. More may be added.", get_args(RepairKind))
    message = fields.Text(
        "Sentences for whoever has the paper. Their wording may change.",
        "Sheet 2: Perhaps red 12 and its lock were left out.",
    )
    sheet_message = _sheet_message("Perhaps red 12 and its lock were left out.")
    pointer = fields.Text(
        "An RFC 6901 pointer to what would change in the request, which may have left it out.",
        "/sheets/1/rows/red",
    )
    sheet = fields.Integer("The sheet, counted from 0. Null for the rule set.", 1, allow_none=True)
    row = fields.Text("The row of a cross, lock, count or points.", "red", allow_none=True)
    number = fields.Integer(
        "The number to cross or to take out. Null for a lock if only its symbol goes.",
        12,
        allow_none=True,
    )
    value = fields.Integer("The row's new count or points.", allow_none=True)
    rules = fields.Text("The id of the other rule set.", "relaxed", allow_none=True)
    agrees_with_total = fields.Boolean("Whether the sheet then has the total in its `claimed`.")


class RowScoreSchema(AnswerSchema):
    """One color's score."""

    crosses = fields.Integer("What it is scored on, its lock and bonus crosses included.", 4)
    points = fields.Integer(example=10)


class ScoreSchema(AnswerSchema):
    """A sheet's score, from its crosses as they stand. What the evidence hides is null."""

    example: ClassVar[dict[str, Any]] = {
        "rows": {
            "red": {"crosses": 4, "points": 10},
            "yellow": {"crosses": 0, "points": 0},
            "green": {"crosses": 8, "points": 36},
            "blue": {"crosses": 0, "points": 0},
        },
        "penalty_points": -10,
        "total": 36,
        "evidence": "rows",
    }

    rows = Map(
        "RowScores",
        fields.Nested(RowScoreSchema),
        "The score of each color, by row name.",
        {"red": {"crosses": 4, "points": 10}},
        allow_none=True,
    )
    penalty_points = fields.Integer("Zero or less.", -10, allow_none=True)
    extras = Map(
        "ScoreLines",
        fields.Integer(),
        "The points of each further score line. Only on a layout that has `score_lines`, and not"
        " beside a bare total.",
        {"steps": 36},
        optional=True,
    )
    total = fields.Integer(example=36)
    evidence = fields.Choice("What the score was worked out from.", get_args(Evidence))


class VerdictSchema(AnswerSchema):
    """The base of every verdict's schema.

    The fields only document a verdict. `dump` writes one in a single pass, which is quicker.
    """

    valid = fields.Boolean("Whether no rule is broken. Warnings do not count.", True)
    layout = fields.Choice("The layout that was judged on.", LAYOUTS)
    rules = fields.Choice("The rule set that was judged by.", RULE_SETS)
    violations = fields.List(fields.Nested(FindingSchema), "Every broken rule.")
    warnings = fields.List(fields.Nested(FindingSchema), "What is legal, but worth a look.")

    def dump(self, obj: Any, *, many: bool | None = None) -> dict[str, Any]:
        return json_forms.dump_verdict(obj) | self.outcome(obj)

    def outcome(self, verdict: Any) -> dict[str, Any]:
        """The fields that this kind of verdict adds."""
        raise NotImplementedError
