"""Creating, changing, closing and reopening a tournament."""

from typing import Any
from zoneinfo import ZoneInfo

from qwixx.accounts.audit import service as audit
from qwixx.accounts.model import Caller
from qwixx.database import Connection
from qwixx.database.tables.base import now
from qwixx.problems import Forbidden, InvalidRequest, Problem
from qwixx.tournaments import access, queries
from qwixx.tournaments.leaderboard_updates import service as leaderboard_updates
from qwixx.tournaments.model import Tournament
from qwixx.tournaments.rounds import service as rounds


class TournamentOpen(Problem):
    """Only a closed tournament can be reopened."""

    status, code = 409, "tournament_open"


def create(db: Connection, caller: Caller, settings: dict[str, Any]) -> Tournament:
    """`settings` are those that NewTournamentSchema loads."""
    today = now().astimezone(ZoneInfo(settings["time_zone"])).date()
    tournament = queries.add(db, account_id=caller.account_id, **{"date": today, **settings})
    _check_scoring(tournament)
    audit.record(db, caller, tournament.id, "tournament_created")
    return tournament


def change(
    db: Connection,
    caller: Caller,
    tournament_id: str,
    reason: str | None = None,
    **settings: Any,
) -> Tournament:
    before = access.lock_as_owner(db, caller, tournament_id)
    changes = {name: value for name, value in settings.items() if value != getattr(before, name)}
    if not changes:
        return before
    if "excluded" in changes and caller.role != "admin":
        raise Forbidden("Only an admin may exclude a tournament, or end that.")
    if "excluded" in changes and not reason:
        raise InvalidRequest.at("reason", "Excluding a tournament, or ending that, needs a reason.")
    # A closed tournament can still be renamed, shown or hidden, but its outcome is settled.
    if changes.keys() - {"name", "visibility", "standings_hidden", "excluded"}:
        access.require_open(before)
    if changes.get("rounds"):
        rounds.check_count(db, before, changes["rounds"])
    if changes.keys() & {"layout", "rules"}:
        rounds.pin_played(db, before)
    after = queries.change(db, before.id, **changes)
    _check_scoring(after)
    was = {name: getattr(before, name) for name in changes}
    audit.record(db, caller, before.id, "tournament_changed", reason, before=was, after=changes)
    leaderboard_updates.update_tournament(db, before, after)
    return after


def close(db: Connection, caller: Caller, tournament_id: str) -> Tournament:
    """End the tournament, which also reveals standings that were hidden until the end."""
    before = access.lock_open_as_owner(db, caller, tournament_id)
    audit.record(db, caller, before.id, "tournament_closed")
    return _move(db, before, state="closed", standings_hidden=False)


def reopen(db: Connection, caller: Caller, tournament_id: str, reason: str) -> Tournament:
    before = access.lock_as_owner(db, caller, tournament_id)
    if before.state == "open":
        raise TournamentOpen("This tournament is open already.")
    audit.record(db, caller, before.id, "tournament_reopened", reason)
    return _move(db, before, state="open")


def _move(db: Connection, before: Tournament, **values: Any) -> Tournament:
    after = queries.change(db, before.id, **values)
    leaderboard_updates.update_tournament(db, before, after)
    return after


def _check_scoring(tournament: Tournament) -> None:
    try:
        tournament.ranking()
    except ValueError as error:
        raise InvalidRequest.at("tie_breaks", str(error)) from None
