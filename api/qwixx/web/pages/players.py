"""Finding a player, and a player's page."""

from flask import render_template, request

from qwixx import limits, names
from qwixx.accounts.model import PUBLIC
from qwixx.database import Connection
from qwixx.leaderboards.careers import service as careers
from qwixx.paging import Page, Window
from qwixx.players import service as players
from qwixx.players.display_names import DisplayName
from qwixx.players.schemas import PlayerQuery
from qwixx.rest.schemas import fields
from qwixx.rest.schemas.pagination import PageQuery
from qwixx.tournaments import access
from qwixx.tournaments.results import service as results
from qwixx.tournaments.results.stored_json import Json
from qwixx.web.pages import chart, serving, sheets

_RECENT = Window(limits.PAGE_SIZE)
_CHARTED = Window(40)


class _Query(PageQuery):
    show = fields.Choice("Which list.", ("games", "events"), load_default="games")
    against = fields.Id("The player to show the record against.")


@serving.reading
def search(db: Connection) -> str:
    query = serving.query(PlayerQuery(), limit="60")
    page = players.search(db, PUBLIC, query["window"], query.get("q", ""))
    return render_template("players.html", page=page, q=request.args.get("q", ""))


@serving.reading
def player(db: Connection, player_id: str) -> str:
    query = serving.query(_Query(), limit="20")
    profile = careers.read(db, PUBLIC, player_id)
    listing = careers.events if query["show"] == "events" else careers.games
    steps = careers.ratings(db, PUBLIC, player_id, _CHARTED)
    against = query.get("against")
    return render_template(
        "player.html",
        player=profile,
        show=query["show"],
        page=listing(db, PUBLIC, player_id, query["window"]),
        steps=steps.items,
        chart=chart.of(_ratings_in_order(steps)) if steps.items else None,
        best=_best_sheet(db, profile),
        opponents=_opponents(db, player_id),
        record=careers.record(db, PUBLIC, player_id, against) if against else None,
    )


def _ratings_in_order(steps: Page[Json]) -> list[int]:
    """From the rating that the player had before the earliest of these tournaments."""
    earliest = steps.items[-1]
    return [earliest["value"] - earliest["change"], *(s["value"] for s in reversed(steps.items))]


def _best_sheet(db: Connection, profile: Json) -> Json | None:
    """On the layout that the player has played most."""
    game = next((each["best_sheet"] for each in profile["layouts"] if each["best_sheet"]), None)
    if game is None:
        return None
    tournament = access.read_with_scores(db, PUBLIC, game.tournament_id)
    (result,) = sheets.public_results(db, tournament, [results.get(db, tournament, game.result_id)])
    return {"game": game, "result": result, "layout": sheets.drawing(game.layout)}


def _opponents(db: Connection, player_id: str) -> list[DisplayName]:
    games = careers.games(db, PUBLIC, player_id, _RECENT).items
    met = {seat["player"] for game in games for seat in game["opponents"]}
    return sorted(met, key=lambda other: (names.search_key(other.name), other.id))
