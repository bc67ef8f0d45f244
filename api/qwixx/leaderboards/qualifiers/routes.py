"""Routes for invitations, joining a series, and entering qualifiers in a final."""

from typing import Any

from qwixx.accounts.model import Caller
from qwixx.database import Connection
from qwixx.leaderboards.qualifiers import membership, schemas, service
from qwixx.leaderboards.qualifiers.model import (
    Invitation,
    IssuedInvitation,
    Membership,
    QualifyingOrder,
    QualifyingReport,
)
from qwixx.paging import Page, Window
from qwixx.problems import LimitReached
from qwixx.rest.routing import Access, Answer, Reply, Routes
from qwixx.rest.schemas.pagination import PageQuery, page_of
from qwixx.tournaments import access
from qwixx.tournaments.standings.model import StandingRow
from qwixx.tournaments.standings.schemas import StandingSchema

routes = Routes(
    "Qualifiers", "Several organizers in one series, whose best players meet in a final."
)

_INVITATIONS = "/v1/series/<id:series_id>/invitations"
_TOURNAMENT = "/v1/tournaments/<id:tournament_id>"


@routes(
    "POST",
    _INVITATIONS,
    access=Access.ORGANIZER,
    body=schemas.NewInvitationSchema,
    example={"uses": 1},
    replies={201: Reply("The invitation, with its secret.", schemas.IssuedInvitationSchema)},
    problems=[LimitReached],
)
def create_invitation(
    db: Connection, caller: Caller, series_id: str, body: dict[str, Any]
) -> IssuedInvitation:
    """Invite another organizer to a series.

    Any organizer who has the secret can join with a tournament of their own, for 90 days.
    """
    return membership.invite(db, caller, series_id, body["uses"])


@routes(
    "GET",
    _INVITATIONS,
    access=Access.ORGANIZER,
    query=PageQuery,
    replies={200: Reply("Invitations, newest first.", page_of(schemas.InvitationSchema))},
)
def list_invitations(
    db: Connection, caller: Caller, series_id: str, query: dict[str, Any]
) -> Page[Invitation]:
    """List a series' invitations that still work."""
    window: Window = query["window"]
    return window.slice(membership.open_invitations(db, caller, series_id))


@routes(
    "DELETE",
    f"{_INVITATIONS}/<id:invitation_id>",
    access=Access.ORGANIZER,
    replies={204: Reply("It no longer works. Those who joined with it stay.")},
)
def revoke_invitation(db: Connection, caller: Caller, series_id: str, invitation_id: str) -> None:
    """Revoke an invitation."""
    membership.revoke_invitation(db, caller, series_id, invitation_id)


@routes(
    "POST",
    f"{_TOURNAMENT}/series",
    access=Access.ORGANIZER,
    query=schemas.PreviewQuery,
    body=schemas.JoiningSchema,
    example={"invitation": "qwi_5b0c7d1e94a2f3680b5c4d7e1f92a3b6c8d0e4f7a1b2e91f"},
    replies={
        201: Reply("The tournament has joined.", schemas.MembershipSchema),
        200: Reply("It was in the series already, or this is a dry run.", schemas.MembershipSchema),
    },
    problems=[LimitReached, access.TournamentDiscarded],
)
def join_series(
    db: Connection, caller: Caller, tournament_id: str, query: dict[str, Any], body: dict[str, Any]
) -> Answer:
    """Join a series with a tournament, by invitation.

    The series' organizer then sees the tournament's name and date and, once it is closed, its final
    standings under public names, even if it is private. They can enter its best players, as many as
    they choose, in tournaments of their own, and so see those players' full names. A dry run tells
    whose series it is.
    """
    joined, is_new = membership.join(
        db, caller, tournament_id, body["invitation"], dry_run=query.get("dry_run", False)
    )
    return Answer(joined, 201 if is_new else 200)


@routes(
    "DELETE",
    f"{_TOURNAMENT}/series/<id:series_id>",
    access=Access.ORGANIZER,
    replies={204: Reply("The tournament has left.")},
)
def leave_series(db: Connection, caller: Caller, tournament_id: str, series_id: str) -> None:
    """Take a tournament out of a series.

    The organizer of either may do it. Players who are entered in a final stay there, but the
    series' organizer can enter them nowhere else.
    """
    membership.leave(db, caller, tournament_id, series_id)


@routes(
    "GET",
    "/v1/memberships",
    access=Access.ORGANIZER,
    query=schemas.MembershipQuery,
    replies={200: Reply("Latest tournament first.", page_of(schemas.MembershipSchema))},
)
def list_memberships(db: Connection, caller: Caller, query: dict[str, Any]) -> Page[Membership]:
    """List the other organizers' series that your tournaments have joined."""
    window: Window = query["window"]
    return window.slice(membership.memberships(db, caller, query.get("tournament_id")))


@routes(
    "GET",
    "/v1/series/<id:series_id>/tournaments/<id:tournament_id>/standings",
    access=Access.ORGANIZER,
    query=schemas.FinalStandingsQuery,
    replies={200: Reply("The standings, best first.", page_of(StandingSchema))},
    problems=[service.StandingsNotFinal],
)
def get_qualifier_standings(
    db: Connection, caller: Caller, series_id: str, tournament_id: str, query: dict[str, Any]
) -> Page[StandingRow]:
    """Read the final standings of a tournament in your series.

    Another organizer's players have the names that the public would see.
    """
    return service.final_standings(
        db, caller, series_id, tournament_id, query["window"], with_results=query["results"]
    )


@routes(
    "POST",
    f"{_TOURNAMENT}/qualifiers",
    access=Access.ORGANIZER,
    query=schemas.PreviewQuery,
    body=schemas.QualifyingOrderSchema,
    example={"series_id": "s_7f2a9c04e1b85d36a0c4", "top": 2},
    replies={200: Reply("Who has qualified.", schemas.QualifyingReportSchema)},
    problems=[access.TournamentClosed, LimitReached],
)
def enter_qualifiers(
    db: Connection, caller: Caller, tournament_id: str, query: dict[str, Any], body: dict[str, Any]
) -> QualifyingReport:
    """Enter the best of each closed tournament in your series.

    Someone who has qualified twice keeps the place of the earlier date, and passes the other on.
    A tie across the line is reported, and its places stay free until `player_ids` settles it.
    A repeat adds only who is new, and nobody is ever removed.
    """
    order = QualifyingOrder(**body)
    return service.enter(db, caller, tournament_id, order, dry_run=query.get("dry_run", False))
