"""Routes that move a whole tournament between instances."""

from typing import Any

import orjson
from flask import Response

from qwixx import limits
from qwixx.accounts.model import Caller
from qwixx.archives import document, packing, restoring
from qwixx.archives.model import FORMAT, ReceivedArchive, Restoration
from qwixx.archives.schemas.archive import ArchiveSchema
from qwixx.archives.schemas.restoration import RestorationSchema, RestoreQuery
from qwixx.database import Connection
from qwixx.database.connections import Database
from qwixx.rest.attachments import attachment
from qwixx.rest.responses import JSON
from qwixx.rest.routing import Access, Answer, Reply, Routes
from qwixx.tournaments import access
from qwixx.tournaments.results import evidence

routes = Routes("Archives", "A whole tournament as one document, to keep or move.")

_EXAMPLE = {
    "format": FORMAT,
    "id": "t_7f2a9c04e1b85d36a0c4",
    "tournament": {
        "name": "Spring Open",
        "date": "2026-03-14",
        "state": "open",
        "created_at": "2026-03-14T09:30:00Z",
    },
    "players": [{"id": "p_7f2a9c04e1b85d36a0c4", "name": "Ana"}],
    "entrants": [{"player_id": "p_7f2a9c04e1b85d36a0c4", "number": 1}],
    **{name: [] for name in ("rounds", "authors", "keep_apart", "seatings", "results")},
    **{name: [] for name in ("adjustments", "cuts", "roll_offs", "audit")},
}


@routes(
    "GET",
    "/v1/tournaments/<id:tournament_id>/archive",
    access=Access.DIRECTOR,
    replies={
        200: Reply("An `Archive`.", headers=["Content-Disposition"], media_types=[JSON]),
    },
    costly=True,
)
def download_archive(db: Connection, caller: Caller, tournament_id: str) -> Response:
    """Download the whole tournament.

    The archive has full names and all history, but no secret.
    """
    tournament = access.read_as_owner(db, caller, tournament_id)
    content = orjson.dumps(document.dump(packing.pack(db, tournament)))
    return attachment(content, JSON, tournament.name, "archive.json")


def _judge(
    database: Database, caller: Caller, body: ReceivedArchive
) -> restoring.JudgedArchive | Answer:
    if same := restoring.find_here(database, caller, body):
        return _answer(Restoration(False, same))
    return restoring.judge(body)


def _answer(restoration: Restoration) -> Answer:
    address = f"/v1/tournaments/{restoration.tournament.id}"
    return Answer(restoration, 201 if restoration.stored else 200, {"Location": address})


@routes(
    "POST",
    "/v1/archives",
    access=Access.ORGANIZER,
    query=RestoreQuery,
    body=ArchiveSchema,
    body_bytes=limits.ARCHIVE_BYTES,
    example=_EXAMPLE,
    replies={
        201: Reply("The tournament is restored.", RestorationSchema, ["Location"]),
        200: Reply("It was here already.", RestorationSchema, ["Location"]),
    },
    problems=[restoring.ArchiveConflict, evidence.IllegalResult],
    prepare=_judge,
    lengthy=True,
    replayable=True,
    costly=True,
)
def restore_archive(
    db: Connection,
    caller: Caller,
    prepared: restoring.JudgedArchive | Answer,
    query: dict[str, Any],
) -> Answer:
    """Restore a tournament from its archive.

    It becomes the caller's, and every result is judged again. A player is matched to one of the
    caller's own where the name leaves no doubt. Restoring the same archive again adds nothing.
    """
    if isinstance(prepared, Answer):
        return prepared
    return _answer(restoring.restore(db, caller, prepared, **query))
