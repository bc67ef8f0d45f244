"""The archive: one tournament as one document. Every release must go on reading format 1."""

from typing import Any

from marshmallow import ValidationError, post_load, pre_load

from qwixx import limits
from qwixx.archives import model, screening
from qwixx.archives.digests import digest
from qwixx.archives.model import FORMAT
from qwixx.archives.schemas import records
from qwixx.languages import gettext, number
from qwixx.rest.schemas import fields
from qwixx.rest.schemas.base import RequestSchema

_MOST_PLAYERS = 2 * limits.ENTRANTS


def _list_in(unchecked: Any, name: str) -> list[Any]:
    member = unchecked.get(name) if isinstance(unchecked, dict) else None
    return member if isinstance(member, list) else []


class ArchiveSchema(RequestSchema):
    """A whole tournament. Its ids only tie its parts together: a restored one gets new ones."""

    format = fields.Choice("The version of this document's shape.", [FORMAT], required=True)
    id = fields.Id("The tournament's id where it began.", "t", required=True)
    tournament = fields.Nested(records.ArchivedTournamentSchema, required=True)
    rounds = records.list_of(records.ArchivedRoundSchema, most=limits.ROUNDS)
    authors = records.list_of(records.ArchivedAuthorSchema, most=limits.ARCHIVE_AUTHORS)
    players = records.list_of(records.ArchivedPlayerSchema, "All who are named.", _MOST_PLAYERS)
    entrants = records.list_of(records.ArchivedEntrantSchema, most=limits.ENTRANTS)
    keep_apart = fields.List(
        fields.List(fields.Id(), length=(2, 2)), length=(0, limits.KEEP_APART_PAIRS), required=True
    )
    seatings = records.list_of(records.ArchivedSeatingSchema, most=limits.ROUNDS)
    results = records.list_of(records.ArchivedResultSchema, "Void ones too.")
    adjustments = records.list_of(records.ArchivedAdjustmentSchema)
    cuts = records.list_of(records.ArchivedCutSchema, "In order.", limits.ROUNDS)
    roll_offs = records.list_of(records.ArchivedRollOffSchema, "Oldest first.", limits.ENTRANTS)
    audit = records.list_of(records.ArchivedAuditEntrySchema, "Oldest first.")

    def screen(self, text: bytes) -> None:
        screening.check_density(text)

    @pre_load
    def _known_format(self, document: Any, **_: Any) -> Any:
        """Refuse another format by itself, since every other complaint would mislead."""
        if isinstance(document, dict) and document.get("format") != FORMAT:
            message = gettext(
                "Must be %(format)s. This is no archive, or one from a later release.",
                format=FORMAT,
            )
            raise ValidationError(message, "format")
        return document

    @pre_load
    def _limit_former_names(self, document: Any, **_: Any) -> Any:
        """Count them before any is read, as millions would fit and a name is slow to check."""
        players = _list_in(document, "players")[:_MOST_PLAYERS]
        count = sum(len(_list_in(player, "former_names")) for player in players)
        if count > limits.ARCHIVE_FORMER_NAMES:
            message = gettext(
                "Must have at most %(most)s former names in all, not %(given)s.",
                most=number(limits.ARCHIVE_FORMER_NAMES),
                given=number(count),
            )
            raise ValidationError(message, "players")
        return document

    @post_load(pass_original=True)
    def _build(self, parts: dict[str, Any], document: Any, **_: Any) -> model.ReceivedArchive:
        del parts["format"]
        parts["cuts"] = [records.cut_of(stage, **cut) for stage, cut in enumerate(parts["cuts"], 1)]
        return model.ReceivedArchive(model.Archive(**parts), digest(document))
