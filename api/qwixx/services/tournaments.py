"""Creating, changing, closing and reopening a tournament."""

from typing import Any
from zoneinfo import ZoneInfo

import sqlalchemy as sa

from qwixx.problems import Forbidden, InvalidRequest, Problem
from qwixx.services import access, leaderboards, rounds
from qwixx.services.access import Caller
from qwixx.store import tournaments
from qwixx.store.tables.base import now
from qwixx.store.tournaments import Tournament


class TournamentOpen(Problem):
    """Only a closed tournament can be reopened."""

    status, code = 409, "tournament_open"


def create(db: sa.Connection, caller: Caller, settings: dict[str, Any]) -> Tournament:
    """`settings` are those that NewTournamentSchema loads."""
    today = now().astimezone(ZoneInfo(settings["time_zone"])).date()
    tournament = tournaments.add(db, account_id=caller.account_id, **{"date": today, **settings})
    _check_scoring(tournament)
    access.log(db, caller, tournament.id, "tournament_created")
    return tournament


def change(
    db: sa.Connection,
    caller: Caller,
    tournament_id: str,
    reason: str | None = None,
    **settings: Any,
) -> Tournament:
    before = access.to_manage(db, caller, tournament_id)
    changes = {name: value for name, value in settings.items() if value != getattr(before, name)}
    if not changes:
        return before
    if "excluded" in changes and caller.role != "admin":
        raise Forbidden("Only an admin may exclude a tournament, or end that.")
    if "excluded" in changes and not reason:
        raise InvalidRequest.at(
            "/reason", "Excluding a tournament, or ending that, needs a reason."
        )
    # A closed tournament can still be renamed, shown or hidden, but its outcome is settled.
    if changes.keys() - {"name", "visibility", "standings_hidden", "excluded"}:
        access.still_open(before)
    if changes.get("rounds"):
        rounds.check_count(db, before, changes["rounds"])
    if changes.keys() & {"layout", "rules"}:
        rounds.pin_played(db, before)
    after = tournaments.change(db, before.id, **changes)
    _check_scoring(after)
    was = {name: getattr(before, name) for name in changes}
    access.log(db, caller, before.id, "tournament_changed", reason, before=was, after=changes)
    leaderboards.follow(db, before, after)
    return after


def close(db: sa.Connection, caller: Caller, tournament_id: str) -> Tournament:
    """End the tournament, which also reveals standings that were hidden until the end."""
    before = access.to_change(db, caller, tournament_id)
    access.log(db, caller, before.id, "tournament_closed")
    return _move(db, before, state="closed", standings_hidden=False)


def reopen(db: sa.Connection, caller: Caller, tournament_id: str, reason: str) -> Tournament:
    before = access.to_manage(db, caller, tournament_id)
    if before.state == "open":
        raise TournamentOpen("This tournament is open already.")
    access.log(db, caller, before.id, "tournament_reopened", reason)
    return _move(db, before, state="open")


def _move(db: sa.Connection, before: Tournament, **values: Any) -> Tournament:
    after = tournaments.change(db, before.id, **values)
    leaderboards.follow(db, before, after)
    return after


def _check_scoring(tournament: Tournament) -> None:
    try:
        tournament.ranking()
    except ValueError as error:
        raise InvalidRequest.at("/tie_breaks", str(error)) from None
