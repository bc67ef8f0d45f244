"""Creating, changing, closing and reopening a tournament."""

from dataclasses import replace

from qwixx import patches
from qwixx.accounts.audit import service as audit
from qwixx.accounts.model import Caller
from qwixx.database import Connection
from qwixx.languages import gettext
from qwixx.paging import Page, Window
from qwixx.patches import Patch
from qwixx.problems import Forbidden, InvalidRequest, Problem
from qwixx.tournaments import access, queries
from qwixx.tournaments.cuts import stages
from qwixx.tournaments.leaderboard_updates import service as leaderboard_updates
from qwixx.tournaments.model import Tournament, TournamentSearch, TournamentSettings
from qwixx.tournaments.results.queries import results as result_queries
from qwixx.tournaments.rounds import service as rounds
from qwixx.tournaments.unfinished import service as unfinished
from qwixx.tournaments.unfinished.model import ClosedTournament


class TournamentOpen(Problem):
    """Only a closed tournament can be reopened."""

    status, code = 409, "tournament_open"


# A closed tournament can still be renamed, shown or hidden, but its outcome is settled.
_CHANGEABLE_WHEN_CLOSED = {"name", "visibility", "standings_hidden", "excluded"}


def create(
    db: Connection, caller: Caller, settings: TournamentSettings, *, demo: bool = False
) -> Tournament:
    check_settings(settings)
    tournament = queries.add(db, caller.account_id or "", settings, demo=demo)
    audit.record(db, caller, tournament.id, "tournament_created")
    return tournament


def page(
    db: Connection,
    caller: Caller,
    window: Window,
    search: TournamentSearch,
    *,
    mine: bool = False,
    discarded: bool = False,
) -> Page[Tournament]:
    """List the public tournaments, the caller's own, or those that the caller can recover."""
    if discarded:
        account_id = caller.scope_of_mine()
        return queries.page(db, window, search, account_id=account_id, discarded=True)
    if not mine:
        return queries.page(db, window, search, public=True)
    if caller.tournament_id:
        return queries.page(db, window, search, tournament_id=caller.tournament_id)
    return queries.page(db, window, search, account_id=caller.scope_of_mine())


def change(
    db: Connection,
    caller: Caller,
    tournament_id: str,
    patch: Patch[Tournament],
    reason: str | None = None,
) -> Tournament:
    before = access.lock_as_owner(db, caller, tournament_id)
    after = patch.applied_to(before)
    if after == before:
        return before
    if after.excluded != before.excluded:
        _check_may_exclude(caller, reason)
    if not _CHANGEABLE_WHEN_CLOSED.issuperset(patches.changed_fields(before, after)):
        access.require_open(before)
    _check_format_holds(db, before, after)
    check_settings(after)
    if after.rounds != before.rounds:
        rounds.check_none_in_use_after(db, before, after.last_round, "rounds")
        rounds.forget_dropped(db, before, after)
    if (after.layout, after.rules) != (before.layout, before.rules) and not before.is_ladder:
        rounds.pin_played(db, before)
    if after.scoring_settings != before.scoring_settings:
        stages.pin_finished(db, before)
    changes = patches.differences(before, after)
    audit.record(db, caller, before.id, "tournament_changed", reason, **changes)
    return _save(db, before, after)


def close(db: Connection, caller: Caller, tournament_id: str) -> ClosedTournament:
    """End the tournament, which also reveals standings that were hidden until the end."""
    before = access.lock_open_as_owner(db, caller, tournament_id)
    audit.record(db, caller, before.id, "tournament_closed")
    warnings = unfinished.before_closing(db, caller, before)
    after = _save(db, before, replace(before, state="closed", standings_hidden=False))
    return ClosedTournament(after, warnings)


def reopen(db: Connection, caller: Caller, tournament_id: str, reason: str) -> Tournament:
    before = access.lock_as_owner(db, caller, tournament_id)
    if before.state == "open":
        raise TournamentOpen(gettext("This tournament is open already."))
    audit.record(db, caller, before.id, "tournament_reopened", reason)
    return _save(db, before, replace(before, state="open"))


def check_settings(settings: TournamentSettings) -> None:
    """Refuse settings that are each valid, but do not go together."""
    if settings.is_ladder and settings.rounds:
        raise InvalidRequest.at("rounds", gettext("A ladder has no rounds."))
    settings.scoring_settings.check()


def _check_format_holds(db: Connection, before: Tournament, after: Tournament) -> None:
    if after.format != before.format:
        raise InvalidRequest.at(
            "format", gettext("The format cannot be changed. Make a new tournament.")
        )
    moved = before.is_ladder and after.time_zone != before.time_zone
    if moved and result_queries.last_round(db, before.id):
        detail = gettext(
            "This ladder's games are dated in its time zone, so that cannot be changed now."
        )
        raise InvalidRequest.at("time_zone", detail)


def _check_may_exclude(caller: Caller, reason: str | None) -> None:
    if caller.role != "admin":
        raise Forbidden(gettext("Only an admin may exclude a tournament, or end that."))
    if not reason:
        raise InvalidRequest.at(
            "reason", gettext("Excluding a tournament, or ending that, needs a reason.")
        )


def _save(db: Connection, before: Tournament, after: Tournament) -> Tournament:
    queries.save(db, after)
    leaderboard_updates.update_tournament(db, before, after)
    return after
