"""Finding a player, and a player's page."""

from typing import Any, NamedTuple

from flask import render_template, request

from qwixx import limits, names
from qwixx.accounts.model import PUBLIC
from qwixx.database import Connection
from qwixx.leaderboards.careers import service as careers
from qwixx.leaderboards.careers.model import PlayerSheet, Profile, RatingStep
from qwixx.paging import Page, Window
from qwixx.players import service as players
from qwixx.players.display_names import DisplayName
from qwixx.players.schemas import PlayerQuery
from qwixx.rest.schemas import fields
from qwixx.rest.schemas.pagination import PageQuery
from qwixx.tournaments import access
from qwixx.tournaments.leaderboard_updates.metrics import METRICS
from qwixx.tournaments.results import service as results
from qwixx.web.pages import chart, serving, sheets

_RECENT = Window(limits.PAGE_SIZE)
_CHARTED = Window(40)


class _PlayerPageQuery(PageQuery):
    show = fields.Choice("Which list.", ("games", "events"), load_default="games")
    against = fields.Id("The player to show the record against.")


class _BestSheet(NamedTuple):
    """A game, with its result and layout as the JSON that the sheet's template draws."""

    game: PlayerSheet
    result: dict[str, Any]
    layout: dict[str, Any] | None


@serving.reading
def search(db: Connection) -> str:
    query = serving.query(PlayerQuery(), limit="60")
    page = players.search(db, PUBLIC, query["window"], query.get("q", ""))
    return render_template("players.html", page=page, q=request.args.get("q", ""))


@serving.reading
def player(db: Connection, player_id: str) -> str:
    query = serving.query(_PlayerPageQuery(), limit="20")
    profile = careers.profile(db, PUBLIC, player_id)
    listing = careers.events if query["show"] == "events" else careers.games
    steps = careers.ratings(db, PUBLIC, player_id, _CHARTED)
    against = query.get("against")
    return render_template(
        "player.html",
        player=profile.player,
        profile=profile,
        metrics=METRICS,
        show=query["show"],
        page=listing(db, PUBLIC, player_id, query["window"]),
        steps=steps.items,
        chart=chart.of(_ratings_in_order(steps)) if steps.items else None,
        best=_best_sheet(db, profile),
        opponents=_opponents(db, player_id),
        record=careers.head_to_head(db, PUBLIC, player_id, against) if against else None,
    )


def _ratings_in_order(steps: Page[RatingStep]) -> list[int]:
    """List the ratings to chart, starting from the one before the earliest of these steps."""
    earliest = steps.items[-1]
    return [earliest.value - earliest.change, *(s.value for s in reversed(steps.items))]


def _best_sheet(db: Connection, profile: Profile) -> _BestSheet | None:
    """Load the player's best sheet on the layout that they have played most."""
    game = next((each.best_sheet for each in profile.layouts if each.best_sheet), None)
    if game is None:
        return None
    tournament = access.read_with_scores(db, PUBLIC, game.tournament_id)
    (result,) = sheets.public_results(db, tournament, [results.get(db, tournament, game.result_id)])
    return _BestSheet(game, result, sheets.drawing(game.layout))


def _opponents(db: Connection, player_id: str) -> list[DisplayName]:
    """List the opponents in the player's recent games, by name."""
    games = careers.games(db, PUBLIC, player_id, _RECENT).items
    met = {seat.player for game in games for seat in game.opponents}
    return sorted(met, key=lambda other: (names.search_key(other.name), other.id))
