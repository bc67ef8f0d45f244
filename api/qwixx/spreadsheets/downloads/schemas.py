"""The options of downloads."""

from qwixx import limits
from qwixx.rest.schemas import fields
from qwixx.rest.schemas.base import QuerySchema
from qwixx.tournaments.standings.schemas import category_field

_ROUNDS = (1, limits.ROUNDS)


class StandingsFileQuery(QuerySchema):
    category = category_field()
    after_round = fields.QueryInteger("As they stood after this round.", within=_ROUNDS)


class RoundFileQuery(QuerySchema):
    round = fields.QueryInteger("For this round alone.", within=_ROUNDS)
