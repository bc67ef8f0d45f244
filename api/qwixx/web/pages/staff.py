"""The organizer's desk and the scorekeepers' page: empty shells, whose scripts use the API."""

import hashlib
import json
from functools import cache
from pathlib import Path

import segno
from flask import Blueprint, Response, current_app, render_template, send_from_directory

from qwixx.competition import METRICS
from qwixx.rest.routing import Access, Answer, Reply, Routes
from qwixx.rest.schemas import fields
from qwixx.rest.schemas.base import AnswerSchema, RequestSchema

blueprint = Blueprint("staff", __name__)
routes = Routes("Desk", "For the desk's own scripts, and so no part of the API.")

_STATIC = Path(__file__).parent.parent / "static"
_DAY = 24 * 60 * 60
# Room for the longest host name, and little enough to fit a QR code in any script.
_LONGEST_LINK = 500


class _LinkSchema(RequestSchema):
    text = fields.Text(longest=_LONGEST_LINK, required=True)


class _DrawingSchema(AnswerSchema):
    svg = fields.Text()


@blueprint.get("/desk")
def desk() -> Response:
    public_url = current_app.extensions["settings"].public_url
    metrics = {name: {"words": m.words, "decimals": m.decimals} for name, m in METRICS.items()}
    data = {"data-public-url": public_url, "data-metrics": json.dumps(metrics)}
    return _shell("desk", "Organizer’s desk", data)


@blueprint.get("/tournaments/<id:tournament_id>/enter")
def enter(tournament_id: str) -> Response:
    response = _shell("enter", "Enter results", {"data-tournament": tournament_id})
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


def _shell(page: str, title: str, data: dict[str, str | None]) -> Response:
    html = render_template("staff/shell.html", page=page, title=title, data=data)
    return Response(html.replace('"/static/', f'"/static/@{_stamp()}/'))


@cache
def _stamp() -> str:
    digest = hashlib.sha256()
    for file in sorted(path for path in _STATIC.rglob("*") if path.is_file()):
        digest.update(file.read_bytes())
    return digest.hexdigest()[:12]
