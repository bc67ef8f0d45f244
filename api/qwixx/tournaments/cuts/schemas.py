"""Cuts and roll-offs."""

from typing import Any

from marshmallow import ValidationError, post_load, validates

from qwixx import limits
from qwixx.patches import Patch
from qwixx.players.schemas import PlayerNameSchema
from qwixx.rest.schemas import fields
from qwixx.rest.schemas.base import AnswerSchema, RequestSchema
from qwixx.rules import MAX_PLAYERS, MIN_PLAYERS
from qwixx.tournaments.cuts.model import CutRequest
from qwixx.tournaments.results.schemas import NewRulingSchema
from qwixx.tournaments.schemas import layout_field, rules_field

_PLAYERS = (MIN_PLAYERS, limits.ENTRANTS)
_ROUNDS = (1, limits.ROUNDS)


class NewCutSchema(RequestSchema):
    """Without `layout` and `rules`, its rounds keep their own, or else the tournament's."""

    size = fields.Integer("How many players go on.", 4, within=_PLAYERS, required=True)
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
        reason = body.pop("override", {}).get("reason")
        return CutRequest(override=reason, round_rules=Patch(chosen), **body)


class CutSchema(AnswerSchema):
    """A cut stands as it was made. The `now_` lists say how today's results would change it."""

    stage = fields.Integer("The stage that it starts, from 1.")
    first_round = fields.Integer(example=5)
    players = fields.List(fields.Nested(PlayerNameSchema), "Who made it, best seed first.")
    now_in = fields.List(fields.Nested(PlayerNameSchema), "Who missed it, but would not now.", [])
    now_out = fields.List(fields.Nested(PlayerNameSchema), "Who made it, but would not now.", [])
    now_tied = fields.List(fields.Nested(PlayerNameSchema), "Who would now need a roll-off.", [])
    created_at = fields.Timestamp()


class NewRollOffSchema(RequestSchema):
    player_ids = fields.List(
        fields.Id(), "Everyone in the tie, winner first.", length=_PLAYERS, required=True
    )

    @validates("player_ids")
    def _once_each(self, player_ids: list[str], **_: Any) -> None:
        if len(set(player_ids)) < len(player_ids):
            raise ValidationError("Must list each player once.")


class RollOffSchema(AnswerSchema):
    number = fields.Integer("Counts the tournament's roll-offs, from 1.")
    stage = fields.Integer("The stage whose tie it settles; 0 for the opening rounds.", 0)
    player_ids = fields.List(fields.Id(), "Winner first.")
