"""The organizer's desk and the scorekeepers' page: empty shells, whose scripts use the API."""

import hashlib
import json
import re
import sys
from functools import cache
from pathlib import Path
from typing import Any

import segno
from flask import Blueprint, Response, current_app, render_template, send_from_directory

from qwixx.accounts.model import Caller
from qwixx.competition import METRICS
from qwixx.database import Connection
from qwixx.languages import gettext, translate
from qwixx.patches import Patch
from qwixx.privacy import renaming
from qwixx.privacy.access import PlayerErased
from qwixx.rest.routing import Access, Answer, Reply, Routes
from qwixx.rest.schemas import fields
from qwixx.rest.schemas.base import AnswerSchema, RequestSchema
from qwixx.tournaments import access
from qwixx.tournaments.entrants import service as entrants
from qwixx.tournaments.entrants.schemas import EntrantChangeSchema

blueprint = Blueprint("staff", __name__)
routes = Routes("Desk", "For the desk's own scripts, and so no part of the API.")

_STATIC = Path(__file__).parent.parent / "static"
_DAY = 24 * 60 * 60
# Room for the longest host name, and little enough to fit a QR code in any script.
_LONGEST_LINK = 500
_NAMES = ["name", "public_name"]


class _LinkSchema(RequestSchema):
    text = fields.Text(longest=_LONGEST_LINK, required=True)


class _EntrantFormSchema(EntrantChangeSchema):
    name = fields.Name()
    public_name = fields.Name(allow_none=True)


class _DrawingSchema(AnswerSchema):
    svg = fields.Text()


@blueprint.get("/desk")
def desk() -> Response:
    settings = current_app.extensions["settings"]
    metrics = {
        name: {
            "words": translate(metric.words),
            "heading": translate(metric.heading),
            "decimals": metric.decimals,
        }
        for name, metric in METRICS.items()
    }
    data = {
        "data-public-url": settings.public_url,
        "data-metrics": json.dumps(metrics),
        "data-program": _program(),
        "data-demo": "--demo" if settings.demo else None,
    }
    return _shell("desk", gettext("Organizer’s desk"), data)


@blueprint.get("/tournaments/<id:tournament_id>/enter")
def enter(tournament_id: str) -> Response:
    response = _shell("enter", gettext("Enter results"), {"data-tournament": tournament_id})
    # Over plain http, only the browser's cache can open the page while the network is down.
    response.headers["Cache-Control"] = f"private, max-age={_DAY}"
    return response


@blueprint.get("/tournaments/enter-worker.js")
def entry_worker() -> Response:
    """Here, because a service worker can only serve pages below its own folder."""
    return send_from_directory(_STATIC, "js/staff/enter/worker.js")


@blueprint.get("/static/@<stamp>/<path:name>")
def stamped_file(stamp: str, name: str) -> Response:
    """A static file that may be kept for good, as a release that changes it changes its address."""
    return send_from_directory(_STATIC, name, max_age=365 * _DAY if stamp == _stamp() else None)


@routes(
    "POST",
    "/desk/qr",
    access=Access.ANYONE,
    body=_LinkSchema,
    replies={200: Reply("The drawing.", _DrawingSchema)},
    costly=True,
)
def draw_qr_code(body: dict[str, str]) -> Answer:
    """A POST, because a scorekeeper's link holds a key, which must stay out of addresses."""
    drawing = segno.make_qr(body["text"], error="m").svg_data_uri(light="#fff")
    return Answer({"svg": drawing}, headers={"Cache-Control": "no-store"})


@routes(
    "PATCH",
    "/desk/tournaments/<id:tournament_id>/entrants/<id:player_id>",
    access=Access.DIRECTOR,
    body=_EntrantFormSchema,
    example={"name": "Ana", "withdrawn_after": 3},
    replies={204: Reply("All of it is saved.")},
    problems=[access.TournamentClosed, entrants.NumberTaken, PlayerErased],
)
def save_entrant(
    db: Connection, caller: Caller, tournament_id: str, player_id: str, body: dict[str, Any]
) -> None:
    """Change a player's names and their entry together, so that a refusal changes neither."""
    entrants.get(db, access.read_as_owner(db, caller, tournament_id), player_id)
    # The names go first, since that locks all the player's tournaments in the proper order.
    if names := {field: body.pop(field) for field in _NAMES if field in body}:
        renaming.change(db, caller, player_id, Patch(names))
    reason = body.pop("reason", None)
    entrants.change(db, caller, tournament_id, player_id, Patch(body), reason)


def _program() -> str:
    """Name the `qwixx` command as it must be typed. Anyone may read it, so it is no full path."""
    return ".venv/bin/qwixx" if Path(sys.prefix).name == ".venv" else "qwixx"


def _shell(page: str, title: str, data: dict[str, str | None]) -> Response:
    html = render_template("staff/shell.html", page=page, title=title, data=data)
    return Response(re.sub('"/static/(?!@)', f'"/static/@{_stamp()}/', html))


@cache
def _stamp() -> str:
    digest = hashlib.sha256()
    for file in sorted(path for path in _STATIC.rglob("*") if path.is_file()):
        digest.update(file.read_bytes())
    return digest.hexdigest()[:12]
