"""Making a scorekeeper's or a director's key."""

import datetime as dt
from zoneinfo import ZoneInfo

from qwixx import limits
from qwixx.accounts import service as accounts
from qwixx.accounts.model import Caller, IssuedKey
from qwixx.database import Connection
from qwixx.database.tables.base import now
from qwixx.languages import gettext
from qwixx.problems import Forbidden, InvalidRequest
from qwixx.tournaments import access
from qwixx.tournaments.model import Tournament

_DEFAULT_LIFE = dt.timedelta(hours=48)


def create_key(
    db: Connection,
    caller: Caller,
    tournament_id: str,
    name: str,
    role: str = "scorekeeper",
    expires_at: dt.datetime | None = None,
) -> IssuedKey:
    tournament = access.lock_open_as_owner(db, caller, tournament_id)
    if role == "director" and not caller.acts_for(tournament.account_id):
        raise Forbidden(
            gettext("Only this tournament's organizer, or an admin, may make a director.")
        )
    latest = now() + dt.timedelta(days=limits.SCOREKEEPER_KEY_DAYS)
    expires_at = expires_at or _default_expiry(tournament, latest)
    if expires_at > latest:
        raise InvalidRequest.at(
            "expires_at",
            gettext("Must be within %(most)s days from now.", most=limits.SCOREKEEPER_KEY_DAYS),
        )
    return accounts.issue_key(
        db,
        caller,
        account_id=tournament.account_id,
        tournament_id=tournament.id,
        director=role == "director",
        name=name,
        expires_at=expires_at,
    )


def _default_expiry(tournament: Tournament, latest: dt.datetime) -> dt.datetime:
    """Count a key's life from the tournament's day, since keys are often made days ahead."""
    day = dt.datetime.combine(tournament.date, dt.time(), ZoneInfo(tournament.time_zone))
    start = min(max(now(), day), latest - _DEFAULT_LIFE)
    return start.astimezone(dt.UTC) + _DEFAULT_LIFE
