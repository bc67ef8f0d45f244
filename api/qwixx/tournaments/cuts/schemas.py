"""Cuts and roll-offs."""

from dataclasses import fields as fields_of
from typing import Any

from marshmallow import ValidationError, post_load

from qwixx import limits
from qwixx.languages import gettext
from qwixx.patches import Patch
from qwixx.players.schemas import PlayerNameSchema
from qwixx.rest.schemas import fields
from qwixx.rest.schemas.base import AnswerSchema, RequestSchema
from qwixx.rules import MAX_PLAYERS, MIN_PLAYERS
from qwixx.tournaments.cuts.model import (
    CUT_METHODS,
    TIES,
    CutRequest,
    CutView,
    StageChange,
    Substitution,
)
from qwixx.tournaments.results.schemas import NewRulingSchema
from qwixx.tournaments.schemas import ScoringFields, layout_field, rules_field
from qwixx.tournaments.scoring import ScoringSettings
from qwixx.tournaments.unfinished.schemas import warnings_field

_PLAYERS = (MIN_PLAYERS, limits.ENTRANTS)
_ROUNDS = (1, limits.ROUNDS)
_SCORING = [field.name for field in fields_of(ScoringSettings)]
_TIES = (
    "What parts players who finish the stage level on everything. The default is their order in"
    " the stage before. With `roll-off`, they share a rank until one is recorded."
)


def _once_each(player_ids: list[str]) -> None:
    if len(set(player_ids)) < len(player_ids):
        raise ValidationError(gettext("Must list each player once."))


def _take_stage_change(body: dict[str, Any]) -> StageChange:
    scoring = {name: body.pop(name) for name in _SCORING if name in body}
    return StageChange(Patch(scoring), body.pop("ties", None))


class StageChangeSchema(ScoringFields, RequestSchema):
    """Fields left out stay as they are, but another `scoring` brings its usual tie-breaks."""

    ties = fields.Choice(_TIES, TIES)

    @post_load
    def _build(self, body: dict[str, Any], **_: Any) -> StageChange:
        return _take_stage_change(body)


class NewCutSchema(ScoringFields, RequestSchema):
    """Without `layout` and `rules`, its rounds keep their own, or else the tournament's.

    The scoring fields are for the new stage alone. Without any, it follows the tournament's
    `scoring`, `place_points` and `tie_breaks`.
    """

    method = fields.Choice(
        "The default, `standings`, takes the top `size`. `table-winners` takes the winners of the"
        " last round, and fills up to any `size` by standing. `manual` takes `player_ids`.",
        CUT_METHODS,
    )
    size = fields.Integer("How many players go on. `standings` needs it.", 4, within=_PLAYERS)
    player_ids = fields.List(
        fields.Id(), "For `manual`, best seed first.", length=_PLAYERS, validate=_once_each
    )
    reason = fields.Text("For the audit log. `manual` needs it.", "As the rules of the event say")
    ties = fields.Choice(_TIES, TIES)
    rounds = fields.Integer("How many rounds they play.", within=_ROUNDS, load_default=1)
    after_round = fields.Integer(
        "By default the tournament's last round or, if it is open-ended, the last one in use.",
        4,
        within=_ROUNDS,
    )
    layout = layout_field()
    rules = rules_field()
    table_size = fields.Integer(
        "For the first round, if not the tournament's.", 4, within=(MIN_PLAYERS, MAX_PLAYERS)
    )
    override = fields.Nested(NewRulingSchema, "Cuts although results are missing.")

    @post_load
    def _build(self, body: dict[str, Any], **_: Any) -> CutRequest:
        chosen: dict[str, str] = {
            name: body.pop(name) for name in ("layout", "rules") if name in body
        }
        override = body.pop("override", {}).get("reason")
        request = CutRequest(Patch(chosen), _take_stage_change(body), override=override, **body)
        is_manual = request.method == "manual"
        if bool(request.player_ids) != is_manual:
            raise ValidationError(
                gettext("Is needed by the method manual, and only by it."), "player_ids"
            )
        if is_manual and not request.reason:
            raise ValidationError(gettext("A cut by hand needs a reason."), "reason")
        if is_manual and request.size not in (None, len(request.player_ids)):
            raise ValidationError(
                gettext("Must be the number of player_ids, or be left out."), "size"
            )
        if request.method == "standings" and request.size is None:
            raise ValidationError(gettext("This field is required."), "size")
        return request


class NewSubstitutionSchema(RequestSchema):
    out_id = fields.Id(
        "Who has no game in the stage, and leaves it.", data_key="out", required=True
    )
    in_id = fields.Id("Who takes over, from the stage before.", data_key="in", required=True)
    reason = fields.Text("For the audit log.", "Did not come back from lunch", required=True)

    @post_load
    def _build(self, body: dict[str, str], **_: Any) -> tuple[Substitution, str]:
        return Substitution(body["out_id"], body["in_id"]), body["reason"]


class SubstitutionSchema(AnswerSchema):
    leaving = fields.Nested(PlayerNameSchema, "Who made the cut.", data_key="out")
    joining = fields.Nested(PlayerNameSchema, "Who has their place now.", data_key="in")


class StageScoringSchema(ScoringFields, AnswerSchema):
    metrics = fields.List(
        fields.Text(), "What ranks the stage, in order.", ["total_score", "wins", "best_score"]
    )


class CutSchema(StageScoringSchema):
    """A cut stands as it was made. The `now_` lists say how today's results would change it.

    The scoring fields are those of the stage that it starts.
    """

    stage = fields.Integer("The stage that it starts, from 1.")
    first_round = fields.Integer(example=5)
    players = fields.List(fields.Nested(PlayerNameSchema), "Who made it, best seed first.")
    now_in = fields.List(fields.Nested(PlayerNameSchema), "Who missed it, but would not now.", [])
    now_out = fields.List(fields.Nested(PlayerNameSchema), "Who made it, but would not now.", [])
    now_tied = fields.List(fields.Nested(PlayerNameSchema), "Who would now need a roll-off.", [])
    method = fields.Choice("How the players were chosen.", CUT_METHODS)
    ties = fields.Choice(_TIES, TIES)
    scoring_before = fields.Nested(StageScoringSchema, "What ranks the stage that it ended.")
    substitutions = fields.List(fields.Nested(SubstitutionSchema), example=[])
    warnings = warnings_field("What was unfinished. Only the answer that makes the cut has any.")
    created_at = fields.Timestamp()

    def get_attribute(self, cut: CutView, name: str, default: Any) -> Any:
        return getattr(cut.settings if name in (*_SCORING, "metrics") else cut, name)


class NewRollOffSchema(RequestSchema):
    player_ids = fields.List(
        fields.Id(),
        "Everyone in the tie, winner first.",
        length=_PLAYERS,
        validate=_once_each,
        required=True,
    )


class RollOffSchema(AnswerSchema):
    number = fields.Integer("Counts the tournament's roll-offs, from 1.")
    stage = fields.Integer("The stage whose tie it settles; 0 for the opening rounds.", 0)
    player_ids = fields.List(fields.Id(), "Winner first.")
