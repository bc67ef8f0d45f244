"""The route that takes spreadsheets and BG Stats exports."""

import re
from typing import Any

from flask import request

from qwixx import limits
from qwixx.accounts.model import Caller
from qwixx.database import Connection
from qwixx.database.connections import Database
from qwixx.languages import gettext
from qwixx.problems import UnsupportedMediaType
from qwixx.rest.routing import Access, Answer, Reply, Routes
from qwixx.spreadsheets.imports import report, schemas, service
from qwixx.tournaments import access

routes = Routes("Imports", "Results and entrants from spreadsheets and BG Stats.")

# Windows calls CSV an Excel file, curl calls anything a form, and browsers often have no idea.
_MAY_BE_READABLE = re.compile(
    r"|text/.*|binary/octet-stream"
    r"|application/(.*(csv|excel|spreadsheet|json|zip|download).*|octet-stream|x-www-form-urlencoded)"
)


def _plan(
    database: Database, caller: Caller, tournament_id: str, body: bytes, query: dict[str, Any]
) -> service.ImportPlan | Answer:
    if not _MAY_BE_READABLE.fullmatch(request.mimetype):
        raise UnsupportedMediaType(
            gettext(
                "Send a CSV, .xlsx or JSON file as the body itself, not in a form: with curl, use"
                " %(option)s.",
                option="--data-binary @FILE",
            )
        )
    plan = service.plan(database, caller, tournament_id, body, service.ImportOptions(**query))
    return plan if plan.report.stored else Answer(plan.report, 200)


@routes(
    "POST",
    "/v1/tournaments/<id:tournament_id>/imports",
    access=Access.DIRECTOR,
    query=schemas.ImportQuery,
    # Only one, as generated clients cannot choose among several.
    media_types=["application/octet-stream"],
    body_bytes=limits.IMPORT_BYTES,
    example="round,table,player,total\n1,1,Ana,70\n1,1,Ben,38\n",
    replies={
        201: Reply("The file is stored.", schemas.ImportReportSchema),
        200: Reply(
            "Nothing was stored: a dry run, or nothing was new.", schemas.ImportReportSchema
        ),
    },
    problems=[access.TournamentClosed, report.ImportRefused],
    prepare=_plan,
    lengthy=True,
    replayable=True,
    costly=True,
)
def import_file(db: Connection, caller: Caller, prepared: service.ImportPlan | Answer) -> Answer:
    """Import results, an entrant list or a BG Stats export.

    The body is the file: CSV, .xlsx or JSON, told apart by content, so the file's own media type
    will do as well. Each table is judged like a posted one. A file with any problem stores nothing,
    and importing a file again adds nothing.
    """
    if isinstance(prepared, Answer):
        return prepared
    return Answer(service.store(db, caller, prepared), 201)
