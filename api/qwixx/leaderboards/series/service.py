"""Series: an organizer's season, ranked by the final ranks in its tournaments."""

from dataclasses import asdict
from fractions import Fraction

from qwixx import competition
from qwixx.accounts import service as accounts
from qwixx.accounts.audit import service as audit
from qwixx.accounts.model import Caller
from qwixx.database import Connection
from qwixx.leaderboards.series import queries
from qwixx.leaderboards.series.model import (
    Series,
    SeriesEvent,
    SeriesRow,
    SeriesSettings,
    SeriesView,
)
from qwixx.paging import Page, Window
from qwixx.patches import Patch
from qwixx.players import display_names
from qwixx.problems import Forbidden, InvalidRequest, NotFound
from qwixx.tournaments.model import Tournament
from qwixx.tournaments.standings import queries as standings_queries


def create(db: Connection, caller: Caller, settings: SeriesSettings) -> SeriesView:
    series = queries.add(db, accounts.managed_account(db, caller, None).id, settings)
    _set_events(db, series, settings.tournament_ids)
    audit.record(db, caller, None, "series_created", series_id=series.id)
    return read(db, caller, series.id)


def change(
    db: Connection, caller: Caller, series_id: str, patch: Patch[SeriesSettings]
) -> SeriesView:
    series = queries.get(db, series_id, lock=True)
    if series is None:
        raise _missing(series_id)
    if not caller.acts_for(series.account_id):
        raise Forbidden("Only this series' organizer, or an admin, may do this.")
    before = _settings_of(db, series)
    after = patch.applied_to(before)
    if after.tournament_ids != before.tournament_ids:
        _set_events(db, series, after.tournament_ids)
    queries.change(db, series.id, after)
    if given := sorted(patch.values):
        audit.record(db, caller, None, "series_changed", series_id=series.id, fields=given)
    return read(db, caller, series.id)


def read(db: Connection, caller: Caller, series_id: str) -> SeriesView:
    (view,) = _views(db, caller, [_find_visible(db, caller, series_id)])
    return view


def page(db: Connection, caller: Caller, window: Window, *, mine: bool = False) -> Page[SeriesView]:
    """List the public series or, with `mine`, the caller's own. Newest first."""
    if mine:
        found = queries.page_own(db, caller.scope_of_mine("series"), window)
    else:
        found = queries.page_public(db, window)
    return Page(_views(db, caller, found.items), found.next)


def standings(db: Connection, caller: Caller, series_id: str, window: Window) -> Page[SeriesRow]:
    """Rank the players by the points from the tournaments that count for this reader."""
    series = _find_visible(db, caller, series_id)
    events = queries.events_of(db, [series.id])[series.id]
    ranks = standings_queries.ranks_in(db, [event.id for event in events if _counts(caller, event)])
    points = [Fraction(str(each)) for each in series.points]
    found = window.slice(competition.series_standings(ranks, points, series.best))
    shown = display_names.by_id(db, series, caller, [row.player for row in found.items])
    rows = [
        SeriesRow(row.rank, row.tied, shown[row.player], row.points, row.results)
        for row in found.items
    ]
    return Page(rows, found.next)


def _settings_of(db: Connection, series: Series) -> SeriesSettings:
    tournament_ids = [event.id for event in queries.events_of(db, [series.id])[series.id]]
    return SeriesSettings(
        series.name, series.points, series.visibility, tournament_ids, series.best
    )


def _set_events(db: Connection, series: Series, tournament_ids: list[str]) -> None:
    own = queries.owned_tournaments(db, series.account_id, tournament_ids)
    for index, tournament_id in enumerate(tournament_ids):
        if tournament_id not in own:
            detail = f"The series' organizer has no tournament {tournament_id}."
            raise InvalidRequest.at(("tournament_ids", index), detail)
    queries.set_events(db, series.id, own)


def _find_visible(db: Connection, caller: Caller, series_id: str) -> Series:
    found = queries.get(db, series_id)
    if found is None or (found.visibility == "private" and not caller.acts_for(found.account_id)):
        raise _missing(series_id)
    return found


def _missing(series_id: str) -> NotFound:
    return NotFound(f"There is no series {series_id}.")


def _views(db: Connection, caller: Caller, found: list[Series]) -> list[SeriesView]:
    """Add to each series the tournaments that this reader may see."""
    events = queries.events_of(db, [series.id for series in found])

    def visible_events(series: Series) -> list[SeriesEvent]:
        return [
            SeriesEvent(each.id, each.name, each.date, _counts(caller, each))
            for each in events[series.id]
            if each.visibility == "public" or caller.acts_for(each.account_id)
        ]

    return [SeriesView(**asdict(series), tournaments=visible_events(series)) for series in found]


def _counts(caller: Caller, tournament: Tournament) -> bool:
    return tournament.state == "closed" and tournament.shows_scores_to(caller)
