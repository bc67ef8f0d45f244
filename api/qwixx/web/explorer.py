"""The specification, and Swagger UI on it from files that this server holds."""

from importlib.resources import files

from flask import Blueprint, Response, current_app, send_file

from qwixx import bundled
from qwixx.rest import cors

# The package's own page starts from an inline script, so only its assets are used.
blueprint = Blueprint(
    "explorer",
    __name__,
    static_folder=str(files("flask_swagger_ui") / "dist"),
    static_url_path="/docs/assets",
)

_POLICY = (
    "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline';"
    " base-uri 'none'; frame-ancestors 'none'"
)


@blueprint.get("/openapi.yaml")
def specification() -> Response:
    response = send_file(bundled.path("openapi.yaml"), "application/yaml")
    cors.allow_any_origin(response)
    return response


@blueprint.get("/docs")
@blueprint.get("/docs/")
def page() -> Response:
    response = current_app.send_static_file("docs/index.html")
    response.headers["Content-Security-Policy"] = _POLICY
    return response
