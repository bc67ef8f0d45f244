"""Making a scorekeeper's key."""

import datetime as dt
from zoneinfo import ZoneInfo

from qwixx import limits
from qwixx.accounts import service as accounts
from qwixx.accounts.model import Caller, IssuedKey
from qwixx.database import Connection
from qwixx.database.tables.base import now
from qwixx.problems import InvalidRequest
from qwixx.tournaments import access

SCOREKEEPER_KEY_LIFE = dt.timedelta(hours=48)


def create_scorekeeper_key(
    db: Connection,
    caller: Caller,
    tournament_id: str,
    name: str,
    expires_at: dt.datetime | None = None,
) -> IssuedKey:
    tournament = access.lock_open_as_owner(db, caller, tournament_id)
    # Keys are often made days ahead, and then have to last through the tournament's day.
    day = dt.datetime.combine(tournament.date, dt.time(), ZoneInfo(tournament.time_zone))
    latest = now() + dt.timedelta(days=limits.SCOREKEEPER_KEY_DAYS)
    if expires_at is None:
        start = min(max(now(), day), latest - SCOREKEEPER_KEY_LIFE)
        expires_at = start.astimezone(dt.UTC) + SCOREKEEPER_KEY_LIFE
    if expires_at > latest:
        raise InvalidRequest.at(
            "expires_at", f"Must be within {limits.SCOREKEEPER_KEY_DAYS} days from now."
        )
    reach = {"account_id": tournament.account_id, "tournament_id": tournament.id}
    return accounts.issue_key(db, caller, name=name, expires_at=expires_at, **reach)
