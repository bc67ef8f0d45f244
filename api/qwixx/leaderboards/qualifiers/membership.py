"""Inviting other organizers to a series, and their joining and leaving it."""

import datetime as dt
import secrets
from dataclasses import asdict

from qwixx import limits
from qwixx.accounts import queries as account_queries
from qwixx.accounts import service as accounts
from qwixx.accounts.audit import service as audit
from qwixx.accounts.model import Caller
from qwixx.database import Connection
from qwixx.database.tables.base import now
from qwixx.languages import gettext, pgettext
from qwixx.leaderboards.qualifiers import queries
from qwixx.leaderboards.qualifiers.model import Invitation, IssuedInvitation, Membership
from qwixx.leaderboards.series import queries as series_queries
from qwixx.leaderboards.series import service as series_service
from qwixx.problems import Forbidden, InvalidRequest, LimitReached, NotFound
from qwixx.tournaments import access
from qwixx.tournaments import queries as tournament_queries

INVITATION_LIFE = dt.timedelta(days=90)


def invite(db: Connection, caller: Caller, series_id: str, uses: int) -> IssuedInvitation:
    series = series_service.find_as_owner(db, caller, series_id, lock=True)
    if len(queries.open_invitations(db, series.id)) >= limits.SERIES_TOURNAMENTS:
        raise LimitReached(
            gettext(
                "A series has at most %(most)s open invitations.", most=limits.SERIES_TOURNAMENTS
            )
        )
    secret = f"qwi_{secrets.token_hex(24)}"
    invitation = queries.add_invitation(
        db, series.id, accounts.hash_of(secret), uses, now() + INVITATION_LIFE
    )
    audit.record(db, caller, None, "invitation_created", series_id=series.id, uses=uses)
    return IssuedInvitation(**asdict(invitation), secret=secret)


def open_invitations(db: Connection, caller: Caller, series_id: str) -> list[Invitation]:
    return queries.open_invitations(db, series_service.find_as_owner(db, caller, series_id).id)


def revoke_invitation(db: Connection, caller: Caller, series_id: str, invitation_id: str) -> None:
    series = series_service.find_as_owner(db, caller, series_id, lock=True)
    if not queries.remove_invitation(db, series.id, invitation_id):
        raise NotFound(gettext("This series has no invitation %(id)s.", id=invitation_id))
    audit.record(db, caller, None, "invitation_revoked", series_id=series.id)


def join(
    db: Connection, caller: Caller, tournament_id: str, secret: str, *, dry_run: bool = False
) -> tuple[Membership, bool]:
    """Put a tournament, open or closed, into the series that invites it.

    Also tells whether that is new. A repeat succeeds, and does not use up the invitation.
    """
    tournament = access.lock_as_owner(db, caller, tournament_id)
    secret_hash = accounts.hash_of(secret)
    invitation = queries.invitation_with_hash(db, secret_hash)
    series = series_queries.get(db, invitation.series_id, lock=True) if invitation else None
    # Read again under the lock, whose last holder may have used or revoked the invitation.
    invitation = queries.invitation_with_hash(db, secret_hash)
    if series is None or invitation is None:
        raise _refusal(
            pgettext(
                "said of an invitation",
                "Is not known here. It may be incomplete, or have been revoked.",
            )
        )
    owner = account_queries.names_of(db, [series.account_id])[series.account_id]
    membership = Membership(tournament.id, series.id, series.name, owner)
    members = series_queries.event_ids(db, series.id)
    if tournament.id in members:
        return membership, False
    if not invitation.uses_left:
        raise _refusal(
            pgettext(
                "said of an invitation",
                "Was used already. Ask the series' organizer for a new one.",
            )
        )
    if invitation.expires_at <= now():
        raise _refusal(
            pgettext(
                "said of an invitation", "Has expired. Ask the series' organizer for a new one."
            )
        )
    leaving = series_service.check_room(db, members | {tournament.id})
    if dry_run:
        return membership, False
    queries.use_invitation(db, invitation.id)
    series_queries.remove_events(db, series.id, leaving)
    series_queries.add_events(db, series.id, [tournament.id])
    audit.record(db, caller, tournament.id, "series_joined", series_id=series.id)
    return membership, True


def leave(db: Connection, caller: Caller, tournament_id: str, series_id: str) -> None:
    """Take a tournament out of a series, for the organizer of either.

    The rights to its players that the series' organizer got through it end with that.
    """
    tournament = tournament_queries.lock(db, tournament_id)
    if tournament is None or not tournament.exists_for(caller):
        raise NotFound(gettext("There is no tournament %(id)s.", id=tournament_id))
    series = series_queries.get(db, series_id, lock=True)
    if series and tournament.id not in series_queries.event_ids(db, series.id):
        series = None
    if not any(each and caller.acts_for(each.account_id) for each in (tournament, series)):
        raise Forbidden(
            gettext("Only the tournament's organizer, the series' or an admin may do this.")
        )
    if series is None:
        raise NotFound(gettext("This tournament is in no series %(id)s.", id=series_id))
    series_queries.remove_events(db, series.id, [tournament.id])
    audit.record(db, caller, tournament.id, "series_left", series_id=series.id)


def memberships(db: Connection, caller: Caller, tournament_id: str | None) -> list[Membership]:
    return queries.memberships(db, caller.scope_of_mine(), tournament_id)


def _refusal(detail: str) -> InvalidRequest:
    return InvalidRequest.at("invitation", detail)
