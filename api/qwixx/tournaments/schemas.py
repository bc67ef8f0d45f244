"""A tournament and its settings, in requests and answers."""

import datetime as dt
import zoneinfo
from functools import cache
from typing import Any

from marshmallow import ValidationError, post_load, validates
from marshmallow import fields as plain

from qwixx import competition, limits
from qwixx.competition.scoring import check_points
from qwixx.languages import gettext
from qwixx.rest.schemas import fields
from qwixx.rest.schemas.base import AnswerSchema, RequestSchema
from qwixx.rest.schemas.pagination import PageQuery
from qwixx.rules import LAYOUTS, MAX_PLAYERS, MIN_PLAYERS, RULE_SETS
from qwixx.tournaments.model import FORMATS, OTHER_LAYOUT, TournamentSearch, TournamentSettings

_SEATS = (MIN_PLAYERS, MAX_PLAYERS)
_STATES = ("open", "closed")
_EXCLUDED = "Keeps its games out of the ratings and the server's leaderboards."
_DEFAULTS = {
    "time_zone": "UTC",
    "layout": "classic",
    "rules": "relaxed",
    "table_size": 4,
    "scoring": "total-score",
    "visibility": "public",
    "standings_hidden": False,
    "entries_closed": False,
    "rounds": None,
    "format": "rounds",
    "place_points": None,
    "tie_breaks": None,
    "minimum_games": None,
    "best_games": None,
}


def layout_field(**options: Any) -> fields.Choice:
    description = (
        "The layout. `other` is one that is not modelled: it takes totals, and checks nothing."
    )
    return fields.Choice(description, [*LAYOUTS, OTHER_LAYOUT], **options)


def rules_field(**options: Any) -> fields.Choice:
    return fields.Choice("The rule set.", RULE_SETS, **options)


def year_field(description: str) -> fields.QueryInteger:
    return fields.QueryInteger(description, 2026, within=(dt.MINYEAR, dt.MAXYEAR))


class ScoringFields:
    scoring = fields.Choice("What ranks the players.", competition.METHODS)
    place_points = fields.List(
        fields.List(fields.Points(bounded=True), length=_SEATS),
        "Own points by place: a list for each table size that departs from the default.",
        [[6, 4, 2, 0], [6, 3, 0]],
        length=(0, len(competition.DEFAULT_POINTS)),
        allow_none=True,
    )
    tie_breaks = fields.List(
        fields.Choice("A field of the standings.", competition.METRICS),
        "Own order of tie-breaks, in place of the scoring's.",
        ["opponents_points", "total_score"],
        length=(0, len(competition.METRICS)),
        allow_none=True,
    )
    minimum_games = fields.Integer(
        "A player with fewer ranks behind all who have this many.",
        5,
        within=(1, limits.ROUNDS),
        allow_none=True,
    )
    best_games = fields.Integer(
        "Only this many of each player's games count, the best ones.",
        10,
        within=(1, limits.ROUNDS),
        allow_none=True,
    )

    @validates("place_points")
    def _one_list_a_size(self, tables: list[list[float]] | None, **_: Any) -> None:
        if len({len(points) for points in tables or ()}) < len(tables or ()):
            raise ValidationError(gettext("Must have only one list for each table size."))
        for index, points in enumerate(tables or ()):
            try:
                check_points(points)  # type: ignore[arg-type]
            except ValueError as error:
                raise ValidationError({index: [str(error)]}) from None


class _Settings(ScoringFields):
    name = fields.Name(example="Spring Open")
    date = fields.Date("Its first day. By default today, in its time zone.")
    time_zone = fields.Text("An IANA name.", "Europe/Copenhagen", longest=64)
    format = fields.Choice(
        "A `ladder` is a running list of games, without rounds. It cannot be changed later.",
        FORMATS,
    )
    layout = layout_field()
    rules = rules_field()
    rounds = fields.Integer(
        "How many; null is open-ended.", 4, within=(1, limits.ROUNDS), allow_none=True
    )
    table_size = fields.Integer("The preferred size, for seating.", 4, within=_SEATS)
    visibility = fields.Choice("Only its staff see a private one.", ("public", "private"))
    standings_hidden = fields.Boolean("Keeps all its scores from the public. Closing clears it.")
    entries_closed = fields.Boolean("Refuses results that name anyone who is not entered.")


class _CheckedSettings(_Settings, RequestSchema):
    @validates("time_zone")
    def _known_zone(self, name: str, **_: Any) -> None:
        if name not in _time_zones():
            raise ValidationError(gettext("Must be an IANA time zone, such as Europe/Copenhagen."))


class TournamentChangeSchema(_CheckedSettings):
    """Fields left out stay as they are. Rounds with results keep their layout and rule set."""

    excluded = fields.Boolean(f"{_EXCLUDED} Only an admin may change it, and gives a `reason`.")
    reason = fields.Text("Why, for the audit log.", "The results are invented")


class NewTournamentSchema(_CheckedSettings):
    """Only `name` is needed."""

    name = fields.Name(example="Spring Open", required=True)

    def on_bind_field(self, field_name: str, field_obj: plain.Field[Any]) -> None:
        if field_name in _DEFAULTS:
            field_obj.load_default = _DEFAULTS[field_name]

    @post_load
    def _build(self, settings: dict[str, Any], **_: Any) -> Any:
        today = dt.datetime.now(zoneinfo.ZoneInfo(settings["time_zone"])).date()
        return TournamentSettings(**{"date": today, **settings})


class TournamentSchema(_Settings, AnswerSchema):
    id = fields.Id(kind="t")
    account_id = fields.Id("Its organizer.", "a")
    state = fields.Choice("A closed tournament takes no more changes.", _STATES)
    metrics = fields.List(
        fields.Text(),
        "The fields of the standings that rank the players, in the order in which they count.",
        ["total_score", "wins", "best_score"],
    )
    demo = fields.Boolean("Whether its players and games are invented.")
    excluded = fields.Boolean(f"{_EXCLUDED} An admin sets it.")
    discarded = fields.Boolean("If so, only its organizer and admins can read or recover it.")
    created_at = fields.Timestamp()

    def get_attribute(self, tournament: Any, name: str, default: Any) -> Any:
        return getattr(tournament.scoring_settings if name == "metrics" else tournament, name)


class TournamentQuery(PageQuery):
    mine = fields.QueryBoolean(
        "Lists the key's own tournaments, private ones too; an admin's, all."
    )
    discarded = fields.QueryBoolean("Lists the key's own discarded tournaments; an admin's, all.")
    state = fields.Choice("Only those in this state.", _STATES)
    account_id = fields.Id("Only those of this organizer.", "a")
    year = year_field("Only those whose date, or one of whose games, is in this year.")
    q = fields.Text(
        "Parts of the name, in any case and without accents.", "open", longest=limits.NAME_LENGTH
    )

    @post_load
    def _search(self, query: dict[str, Any], **_: Any) -> dict[str, Any]:
        parts = {name: query.pop(name, None) for name in ("state", "account_id", "year")}
        return {"search": TournamentSearch(**parts, words=query.pop("q", "")), **query}


@cache
def _time_zones() -> set[str]:
    return zoneinfo.available_timezones() - {"localtime"}
