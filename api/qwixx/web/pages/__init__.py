"""The pages for people. They read through the same services as the API."""

import mimetypes

from flask import Blueprint

from qwixx import languages
from qwixx.web.pages import (
    boards,
    check,
    guard,
    home,
    language_choice,
    organizers,
    players,
    projector,
    staff,
    tournaments,
    wording,
)
from qwixx.web.pages.recent_pages import RecentPages

# Windows takes these types from its registry, and a browser runs no module of another type.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/css", ".css")

blueprint = Blueprint("pages", __name__)
blueprint.record_once(lambda setup: setup.app.extensions.update(recent_pages=RecentPages()))
blueprint.before_request(language_choice.choose)
blueprint.after_request(language_choice.label)
blueprint.after_request(guard.secure)
blueprint.register_error_handler(Exception, guard.answer_error)
# An address that matches no route belongs to no blueprint.
blueprint.app_errorhandler(404)(guard.answer_error)

for each in wording.FILTERS:
    blueprint.add_app_template_filter(wording.at_each_use(each))
blueprint.add_app_template_global(languages.current, "language")
blueprint.add_app_template_global(language_choice.offered, "offered_languages")
blueprint.add_app_template_global(language_choice.address_in)

blueprint.register_blueprint(language_choice.blueprint)
blueprint.register_blueprint(staff.blueprint)

_TOURNAMENT = "/tournaments/<id:tournament_id>"
blueprint.get("/")(home.home)
blueprint.get("/tournaments", strict_slashes=False)(home.to_tournaments)
blueprint.get("/check")(check.check)
blueprint.get(_TOURNAMENT)(tournaments.standings)
blueprint.get(f"{_TOURNAMENT}/rounds/<int:number>")(tournaments.round_)
blueprint.get(f"{_TOURNAMENT}/games")(tournaments.games)
blueprint.get(f"{_TOURNAMENT}/games/<int:number>")(tournaments.game)
blueprint.get(f"{_TOURNAMENT}/results/<id:result_id>")(tournaments.result)
blueprint.get(f"{_TOURNAMENT}/projector")(projector.projector)
blueprint.get("/leaderboards", strict_slashes=False)(boards.to_rating)
blueprint.get("/leaderboards/<metric>")(boards.leaderboard)
blueprint.get("/organizers/<id:account_id>")(organizers.organizer)
blueprint.get("/series")(boards.all_series)
blueprint.get("/series/<id:series_id>")(boards.one_series)
blueprint.get("/players")(players.search)
blueprint.get("/players/<id:player_id>")(players.player)
