"""Series: an organizer's season, ranked by the final ranks in its tournaments."""

from dataclasses import asdict
from fractions import Fraction
from typing import Any

from qwixx import competition
from qwixx.accounts.audit import service as audit
from qwixx.accounts.model import Caller
from qwixx.database import Connection
from qwixx.leaderboards.series import queries
from qwixx.leaderboards.series.model import Series
from qwixx.paging import Page, Window
from qwixx.players import display_names
from qwixx.problems import Forbidden, InvalidRequest, NotFound
from qwixx.tournaments.model import Tournament
from qwixx.tournaments.standings import queries as standings_queries

Json = dict[str, Any]


def create(db: Connection, caller: Caller, tournament_ids: list[str], **settings: Any) -> Json:
    created = queries.add(db, account_id=caller.account_id, **settings)
    _set_events(db, created, tournament_ids)
    audit.record(db, caller, None, "series_created", series_id=created.id)
    return read(db, caller, created.id)


def change(db: Connection, caller: Caller, series_id: str, settings: Json) -> Json:
    found = queries.get(db, series_id, lock=True)
    if found is None:
        raise _missing(series_id)
    if not caller.acts_for(found.account_id):
        raise Forbidden("Only this series' organizer, or an admin, may do this.")
    if "tournament_ids" in settings:
        _set_events(db, found, settings["tournament_ids"])
    if columns := {name: value for name, value in settings.items() if name != "tournament_ids"}:
        queries.change(db, found.id, **columns)
    if settings:
        audit.record(
            db, caller, None, "series_changed", series_id=found.id, fields=sorted(settings)
        )
    return read(db, caller, found.id)


def _set_events(db: Connection, season: Series, tournament_ids: list[str]) -> None:
    own = queries.owned(db, season.account_id, tournament_ids)
    for index, tournament_id in enumerate(tournament_ids):
        if tournament_id not in own:
            detail = f"The series' organizer has no tournament {tournament_id}."
            raise InvalidRequest.at(("tournament_ids", index), detail)
    queries.set_events(db, season.id, own)


def read(db: Connection, caller: Caller, series_id: str) -> Json:
    """As SeriesSchema dumps it."""
    return _described(db, caller, [_to_see(db, caller, series_id)])[0]


def page(db: Connection, caller: Caller, window: Window, *, mine: bool = False) -> Page[Json]:
    wanted: Json = {"visibility": "public"}
    if mine:
        account_id = caller.scope_of_mine("series")
        wanted = {"account_id": account_id} if account_id else {}
    found = queries.page(db, window, **wanted)
    return Page(_described(db, caller, found.items), found.next)


def standings(
    db: Connection, caller: Caller, series_id: str, window: Window | None = None
) -> Page[Json]:
    """Rows as SeriesStandingSchema dumps them: one page or, without a window, all."""
    season = _to_see(db, caller, series_id)
    events = queries.events_of(db, [season.id])[season.id]
    ranks = standings_queries.ranks_in(db, [event.id for event in events if _counts(caller, event)])
    points = [Fraction(str(each)) for each in season.points]
    ranked = competition.series_standings(ranks, points, season.best)
    found = window.slice(ranked) if window else Page(ranked, None)
    shown = display_names.by_id(db, season, caller, [row.player for row in found.items])

    def item(row: competition.SeriesStanding) -> Json:
        results = [result._asdict() | {"tournament_id": result.event} for result in row.results]
        return row._asdict() | {"player": shown[row.player], "results": results}

    return Page([item(row) for row in found.items], found.next)


def _to_see(db: Connection, caller: Caller, series_id: str) -> Series:
    found = queries.get(db, series_id)
    if found is None or (found.visibility == "private" and not caller.acts_for(found.account_id)):
        raise _missing(series_id)
    return found


def _missing(series_id: str) -> NotFound:
    return NotFound(f"There is no series {series_id}.")


def _described(db: Connection, caller: Caller, seasons: list[Series]) -> list[Json]:
    events = queries.events_of(db, [season.id for season in seasons])

    def listed(season: Series) -> list[Json]:
        return [
            {"id": each.id, "name": each.name, "date": each.date, "counted": _counts(caller, each)}
            for each in events[season.id]
            if each.visibility == "public" or caller.acts_for(each.account_id)
        ]

    return [asdict(season) | {"tournaments": listed(season)} for season in seasons]


def _counts(caller: Caller, tournament: Tournament) -> bool:
    return tournament.state == "closed" and tournament.shows_scores_to(caller)
