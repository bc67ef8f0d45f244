"""The roster and an account's log, in requests and answers."""

from typing import Any

from qwixx.accounts.audit.schemas import AuditEntrySchema
from qwixx.players.schemas import ExtendedPlayerSchema, PlayerNameSchema
from qwixx.rest.schemas import fields
from qwixx.rest.schemas.pagination import PageQuery
from qwixx.tournaments.appearances.schemas import LastEventSchema


class RosterQuery(PageQuery):
    q = fields.Name("Parts of a full or public name, in any case and without accents.", "jerome")
    name = fields.Name("A whole name. Lists those whom it would mean in an entry list.", "Ana Kjær")


class RosterRowSchema(ExtendedPlayerSchema):
    """A player, with what tells them from a namesake."""

    last_event = fields.Nested(LastEventSchema, allow_none=True)
    games = fields.Integer("In the tournaments that the caller may see.", 12)


class AccountLogEntrySchema(AuditEntrySchema):
    players = fields.List(
        fields.Nested(PlayerNameSchema),
        "Those in `details` who are the account's own, under their latest names.",
    )

    def get_attribute(self, logged: Any, name: str, default: Any) -> Any:
        if name == "players":
            return logged.players
        return super().get_attribute(logged.entry, name, default)
