"""Which tournaments a caller may see or change."""

from typing import TypeVar

from qwixx.accounts.model import Caller
from qwixx.database import Connection
from qwixx.problems import Forbidden, NotFound, Problem
from qwixx.tournaments import queries
from qwixx.tournaments.model import Gate, Tournament


def tournament_tag(tournament: Gate, caller: Caller) -> str:
    """Changes with anything in the tournament, and with whether this reader sees full names."""
    return f"{tournament.revision}-{'staff' if caller.works_at(tournament) else 'public'}"


T = TypeVar("T", bound=Gate)


class StandingsHidden(Problem):
    """The organizer is keeping this tournament's scores from the public."""

    status, code = 403, "standings_hidden"


class TournamentClosed(Problem):
    """The tournament is closed. Its organizer can reopen it, with a reason."""

    status, code = 409, "tournament_closed"


def to_see(db: Connection, caller: Caller, tournament_id: str) -> Tournament:
    return _visible(caller, queries.get(db, tournament_id), tournament_id)


def to_see_scores(db: Connection, caller: Caller, tournament_id: str) -> Tournament:
    return _with_scores(caller, to_see(db, caller, tournament_id))


def to_poll_scores(db: Connection, caller: Caller, tournament_id: str) -> Gate:
    """The same, for a caller who only asks whether they have changed."""
    gate = queries.gate(db, tournament_id)
    return _with_scores(caller, _visible(caller, gate, tournament_id))


def to_assist(db: Connection, caller: Caller, tournament_id: str) -> Tournament:
    """For what the organizer and the scorekeepers read."""
    return _staffed(caller, _found(queries.get(db, tournament_id), tournament_id))


def to_inspect(db: Connection, caller: Caller, tournament_id: str) -> Tournament:
    """For what only the organizer reads."""
    return _owned(caller, _found(queries.get(db, tournament_id), tournament_id))


def to_manage(db: Connection, caller: Caller, tournament_id: str) -> Tournament:
    """For the few changes that a closed tournament still takes. Locks it."""
    return _owned(caller, _found(queries.lock(db, tournament_id), tournament_id))


def to_change(db: Connection, caller: Caller, tournament_id: str) -> Tournament:
    """For the organizer's changes. Locks the tournament."""
    return still_open(to_manage(db, caller, tournament_id))


def to_keep_score(db: Connection, caller: Caller, tournament_id: str) -> Tournament:
    """For entering results, which scorekeepers may do too. Locks the tournament."""
    return still_open(_staffed(caller, _found(queries.lock(db, tournament_id), tournament_id)))


def still_open(tournament: Tournament) -> Tournament:
    if tournament.state != "open":
        raise TournamentClosed("This tournament is closed. Its organizer can reopen it.")
    return tournament


def _visible(caller: Caller, tournament: T | None, tournament_id: str) -> T:
    if tournament and tournament.visibility == "private" and not caller.works_at(tournament):
        tournament = None
    return _found(tournament, tournament_id)


def _with_scores(caller: Caller, tournament: T) -> T:
    if not tournament.shows_scores_to(caller):
        raise StandingsHidden("The organizer has hidden this tournament's scores for now.")
    return tournament


def _found(tournament: T | None, tournament_id: str) -> T:
    if tournament is None:
        raise NotFound(f"There is no tournament {tournament_id}.")
    return tournament


def _staffed(caller: Caller, tournament: Tournament) -> Tournament:
    if not caller.works_at(tournament):
        raise Forbidden("This key is not for this tournament.")
    return tournament


def _owned(caller: Caller, tournament: Tournament) -> Tournament:
    if not caller.acts_for(tournament.account_id):
        raise Forbidden("Only this tournament's organizer, or an admin, may do this.")
    return tournament
