"""The request for a scorekeeper's or a director's key."""

from qwixx.accounts.model import TOURNAMENT_ROLES
from qwixx.accounts.schemas import EXPIRY_RULE
from qwixx.rest.schemas import fields
from qwixx.rest.schemas.base import RequestSchema


class NewScorekeeperKeySchema(RequestSchema):
    name = fields.Name("Who holds the key. Histories show it.", "Front desk", required=True)
    role = fields.Choice("What the key may do.", TOURNAMENT_ROLES, load_default="scorekeeper")
    expires_at = fields.Timestamp(
        "By default 48 hours from now, or from the start of the tournament's day if that is later."
        f" {EXPIRY_RULE}"
    )
