"""The pages for people. They read through the same services as the API."""

import mimetypes

from flask import Blueprint

from qwixx.web.pages import guard

# Windows takes these types from its registry, and a browser runs no module of another type.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/css", ".css")

blueprint = Blueprint("pages", __name__)
blueprint.after_request(guard.secure)
blueprint.register_error_handler(Exception, guard.answer_error)
# An address that matches no route belongs to no blueprint.
blueprint.app_errorhandler(404)(guard.answer_error)
