"""Which tournaments a caller may see or change.

A director passes as the owner here. A route that is not for directors says so by its `Access`.
"""

from typing import TypeVar

from qwixx.accounts.model import Caller
from qwixx.database import Connection
from qwixx.languages import gettext
from qwixx.problems import Forbidden, NotFound, Problem
from qwixx.tournaments import queries
from qwixx.tournaments.model import Tournament, TournamentVisibility


def tournament_tag(tournament: TournamentVisibility, caller: Caller) -> str:
    """Make an ETag that changes with anything in the tournament, and differs for its staff."""
    return f"{tournament.revision}-{'staff' if caller.works_at(tournament) else 'public'}"


T = TypeVar("T", bound=TournamentVisibility)


class StandingsHidden(Problem):
    """The organizer is keeping this tournament's scores from the public."""

    status, code = 403, "standings_hidden"


class TournamentClosed(Problem):
    """The tournament is closed. Its organizer can reopen it, with a reason."""

    status, code = 409, "tournament_closed"


class TournamentDiscarded(Problem):
    """The tournament is discarded, and takes no changes until its organizer recovers it."""

    status, code = 409, "tournament_discarded"


def read(db: Connection, caller: Caller, tournament_id: str) -> Tournament:
    return _require_visible(caller, queries.get(db, tournament_id), tournament_id)


def read_with_scores(db: Connection, caller: Caller, tournament_id: str) -> Tournament:
    return _require_scores(caller, read(db, caller, tournament_id))


def read_as_staff(db: Connection, caller: Caller, tournament_id: str) -> Tournament:
    """Read a tournament for its organizer or one of its scorekeepers."""
    return as_staff(caller, queries.get(db, tournament_id), tournament_id)


def read_as_owner(db: Connection, caller: Caller, tournament_id: str) -> Tournament:
    """Read a tournament for its organizer."""
    return _require_owner(caller, _found(caller, queries.get(db, tournament_id), tournament_id))


def lock_as_owner(db: Connection, caller: Caller, tournament_id: str) -> Tournament:
    """Lock a tournament for one of the few changes that it takes even when closed."""
    tournament = _found(caller, queries.lock(db, tournament_id), tournament_id)
    return _require_not_discarded(_require_owner(caller, tournament))


def lock_to_discard(db: Connection, caller: Caller, tournament_id: str) -> Tournament:
    """Lock a tournament, discarded or not, for its organizer to discard or recover."""
    tournament = _found(caller, queries.lock(db, tournament_id), tournament_id)
    if not caller.acts_for(tournament.account_id):
        raise Forbidden(
            gettext("Only this tournament's organizer, or an admin, may discard or recover it.")
        )
    return tournament


def lock_open_as_owner(db: Connection, caller: Caller, tournament_id: str) -> Tournament:
    """Lock an open tournament for a change by its organizer."""
    return require_open(lock_as_owner(db, caller, tournament_id))


def lock_open_as_staff(db: Connection, caller: Caller, tournament_id: str) -> Tournament:
    """Lock an open tournament for entering a result, which scorekeepers may do too."""
    return require_open(as_staff(caller, queries.lock(db, tournament_id), tournament_id))


def as_staff(caller: Caller, found: Tournament | None, tournament_id: str) -> Tournament:
    """Return a tournament that was looked up, or refuse a caller who does not work at it."""
    tournament = _found(caller, found, tournament_id)
    if not caller.works_at(tournament):
        raise Forbidden(gettext("This key is not for this tournament."))
    return tournament


def require_open(tournament: Tournament) -> Tournament:
    if _require_not_discarded(tournament).state != "open":
        raise TournamentClosed(gettext("This tournament is closed. Its organizer can reopen it."))
    return tournament


def _require_not_discarded(tournament: Tournament) -> Tournament:
    if tournament.discarded:
        raise TournamentDiscarded(gettext("This tournament is discarded. Recover it to change it."))
    return tournament


def _require_visible(caller: Caller, tournament: T | None, tournament_id: str) -> T:
    if tournament and not tournament.is_visible_to(caller):
        tournament = None
    return _found(caller, tournament, tournament_id)


def _require_scores(caller: Caller, tournament: T) -> T:
    if not tournament.shows_scores_to(caller):
        raise StandingsHidden(gettext("The organizer has hidden this tournament's scores for now."))
    return tournament


def _found(caller: Caller, tournament: T | None, tournament_id: str) -> T:
    if tournament is None or not tournament.exists_for(caller):
        raise NotFound(gettext("There is no tournament %(id)s.", id=tournament_id))
    return tournament


def _require_owner(caller: Caller, tournament: Tournament) -> Tournament:
    if not caller.runs(tournament):
        raise Forbidden(
            gettext("Only this tournament's organizer or director, or an admin, may do this.")
        )
    return tournament
