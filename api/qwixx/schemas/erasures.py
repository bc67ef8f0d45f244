"""The answer to erasing a player."""

from qwixx.schemas import fields
from qwixx.schemas.players import PlayerNameSchema
from qwixx.schemas.profiles import PlayerSchema

MOST_SIMILAR_PLAYERS = 10


class ErasureSchema(PlayerSchema):
    """The erased player, under a placeholder, and where their name may still be."""

    text_may_remain_elsewhere = fields.Boolean(
        "True if the player was part of other organizers' tournaments, and the erasure was not an"
        " admin's. What those organizers wrote is unchanged. Erasing again cannot change it,"
        " because the names are no longer known."
    )
    similar_players = fields.List(
        fields.Nested(PlayerNameSchema),
        f"Up to {MOST_SIMILAR_PLAYERS} players of the same organizer whose names are near, nearest"
        " first. Erase those who are the same person. Empty if the player was erased before.",
    )
