"""Series: a season, ranked by the final ranks in its tournaments."""

from dataclasses import asdict
from fractions import Fraction

from qwixx import competition, limits
from qwixx.accounts import queries as account_queries
from qwixx.accounts import service as accounts
from qwixx.accounts.audit import service as audit
from qwixx.accounts.model import Caller
from qwixx.database import Connection
from qwixx.languages import gettext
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
from qwixx.players import queries as player_queries
from qwixx.problems import Forbidden, InvalidRequest, LimitReached, NotFound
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
    series = find_as_owner(db, caller, series_id, lock=True)
    before = _settings_of(db, series)
    after = patch.applied_to(before)
    if after.tournament_ids != before.tournament_ids:
        _set_events(db, series, after.tournament_ids)
    queries.change(db, series.id, after)
    if given := sorted(patch.values):
        audit.record(db, caller, None, "series_changed", series_id=series.id, fields=given)
    return read(db, caller, series.id)


def delete(db: Connection, caller: Caller, series_id: str) -> None:
    series = find_as_owner(db, caller, series_id, lock=True)
    queries.delete(db, series.id)
    audit.record(db, caller, None, "series_deleted", series_id=series.id)


def find_as_owner(db: Connection, caller: Caller, series_id: str, *, lock: bool = False) -> Series:
    """Find a series, and refuse anyone but its organizer or an admin."""
    series = queries.get(db, series_id, lock=lock)
    if series is None:
        raise _missing(series_id)
    if not caller.acts_for(series.account_id):
        raise Forbidden(gettext("Only this series' organizer, or an admin, may do this."))
    return series


def check_room(db: Connection, tournament_ids: set[str]) -> list[str]:
    """Refuse too many tournaments for one series. Return the discarded ones that must make room."""
    excess = len(tournament_ids) - limits.SERIES_TOURNAMENTS
    if excess <= 0:
        return []
    leaving = queries.discarded_among(db, tournament_ids, excess)
    if len(leaving) < excess:
        raise LimitReached(
            gettext("A series takes at most %(most)s tournaments.", most=limits.SERIES_TOURNAMENTS)
        )
    return leaving


def read(db: Connection, caller: Caller, series_id: str) -> SeriesView:
    (view,) = _views(db, caller, [_find_visible(db, caller, series_id)])
    return view


def page(db: Connection, caller: Caller, window: Window, *, mine: bool = False) -> Page[SeriesView]:
    """List the public series or, with `mine`, the caller's own. Newest first."""
    if mine:
        found = queries.page_own(db, caller.scope_of_mine(), window)
    else:
        found = queries.page_public(db, window)
    return Page(_views(db, caller, found.items), found.next)


def standings(db: Connection, caller: Caller, series_id: str, window: Window) -> Page[SeriesRow]:
    """Rank the players by the points from the tournaments that count for this reader."""
    series = _find_visible(db, caller, series_id)
    events = queries.events_of(db, [series.id])[series.id]
    counted = {event.id: event for event in events if _counts_for(caller, series, event)}
    table = competition.series_standings(
        standings_queries.ranks_in(db, list(counted)),
        [Fraction(str(each)) for each in series.points],
        series.best,
        by_best_results=series.tie_break == "best-results",
    )
    found = window.slice(table)
    players = player_queries.by_id(db, [row.player for row in found.items])
    rows = []
    for row in found.items:
        # A series gives its organizer no full name that their own tournaments do not.
        played = (counted[result.event] for result in row.results)
        own = next((event for event in played if caller.acts_for(event.account_id)), None)
        shown = display_names.within(own, caller, players[row.player])
        rows.append(SeriesRow(row.rank, row.tied, shown, row.points, row.results))
    return Page(rows, found.next)


def _settings_of(db: Connection, series: Series) -> SeriesSettings:
    tournament_ids = [event.id for event in queries.events_of(db, [series.id])[series.id]]
    return SeriesSettings(
        series.name, series.points, series.visibility, tournament_ids, series.best, series.tie_break
    )


def _set_events(db: Connection, series: Series, tournament_ids: list[str]) -> None:
    """Set which of its organizer's own tournaments a series has. Those of others stay."""
    members = queries.event_ids(db, series.id)
    own = queries.owned_tournaments(db, series.account_id, members.union(tournament_ids))
    for index, tournament_id in enumerate(tournament_ids):
        if tournament_id not in own and tournament_id not in members:
            detail = gettext("The series' organizer has no tournament %(id)s.", id=tournament_id)
            raise InvalidRequest.at(("tournament_ids", index), detail)
    dropped = own.difference(tournament_ids)
    dropped.update(check_room(db, members.union(tournament_ids) - dropped))
    queries.remove_events(db, series.id, dropped)
    queries.add_events(db, series.id, own - members)


def _find_visible(db: Connection, caller: Caller, series_id: str) -> Series:
    found = queries.get(db, series_id)
    if found is None or (found.visibility == "private" and not caller.acts_for(found.account_id)):
        raise _missing(series_id)
    return found


def _missing(series_id: str) -> NotFound:
    return NotFound(gettext("There is no series %(id)s.", id=series_id))


def _views(db: Connection, caller: Caller, found: list[Series]) -> list[SeriesView]:
    """Add to each series the tournaments that this reader may see."""
    events = queries.events_of(db, [series.id for series in found])

    guests = {
        each.account_id
        for series in found
        if caller.acts_for(series.account_id)
        for each in events[series.id]
        if each.account_id != series.account_id
    }
    organizers = account_queries.names_of(db, guests) if guests else {}

    def event(series: Series, each: Tournament) -> SeriesEvent:
        is_guest = caller.acts_for(series.account_id) and each.account_id != series.account_id
        organizer = organizers[each.account_id] if is_guest else None
        counted = _counts_for(caller, series, each)
        return SeriesEvent(each.id, each.name, each.date, counted, organizer)

    def visible_events(series: Series) -> list[SeriesEvent]:
        return [
            event(series, each)
            for each in events[series.id]
            if each.visibility == "public" or _owns_either(caller, series, each)
        ]

    return [SeriesView(**asdict(series), tournaments=visible_events(series)) for series in found]


def _counts_for(reader: Caller, series: Series, tournament: Tournament) -> bool:
    is_seen = tournament.scores_are_public or _owns_either(reader, series, tournament)
    return is_seen and series.counts(tournament)


def _owns_either(reader: Caller, series: Series, tournament: Tournament) -> bool:
    return reader.acts_for(series.account_id) or reader.acts_for(tournament.account_id)
