"""The query and the answer of restoring an archive."""

from typing import get_args

from qwixx.archives import model
from qwixx.rest.schemas import fields
from qwixx.rest.schemas.base import AnswerSchema, QuerySchema
from qwixx.tournaments.schemas import TournamentSchema


class RestoreQuery(QuerySchema):
    copy = fields.QueryBoolean("Restores it even though this tournament is here in another state.")


class RestoredPlayerSchema(AnswerSchema):
    id = fields.Id("The player's id here.")
    name = fields.Name()
    match = fields.Choice(
        "A `known` player was the organizer's already. A `namesake` is new, as it is not clear"
        " that they are the known player of that name: merge the two if they are.",
        get_args(model.Match),
    )


class RestorationSchema(AnswerSchema):
    """What became of an archive."""

    stored = fields.Boolean("False if the tournament was here already.", True)
    tournament = fields.Nested(TournamentSchema)
    players = fields.List(fields.Nested(RestoredPlayerSchema), "Empty if nothing was stored.")
