"""Requests to change a player, and the answer to erasing one."""

from qwixx.players.schemas import ExtendedPlayerSchema, PlayerNameSchema
from qwixx.privacy.model import MOST_SIMILAR_PLAYERS
from qwixx.rest.schemas import fields
from qwixx.rest.schemas.base import RequestSchema


class PlayerChangeSchema(RequestSchema):
    """Fields left out stay as they are."""

    name = fields.Name("The full name.", "Ana Kjær")
    public_name = fields.Name(
        "The only name that the public sees. Null shows the full name, which takes an admin once"
        " another organizer has entered the player.",
        "Ana K.",
        allow_none=True,
    )
    shared = fields.Boolean(
        "Lets every organizer enter the player. Only an admin may change it. An admin's false also"
        " ends the rights that other organizers have from a merge or a qualifier."
    )


class MergeSchema(RequestSchema):
    into = fields.Id("The player who remains.", required=True)


class ErasureSchema(ExtendedPlayerSchema):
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
